package cli

import (
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

func TestMain(m *testing.M) {
	run := func() { os.Exit(Run(context.Background(), os.Args[1:], "1.2.3")) }
	testscript.Main(m, map[string]func(){"gopher-mcp": run})
}

// Each script gets a home, and a hole at $HOLE and a capsule at $CAPSULE that it stocks itself.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("XDG_DATA_HOME", env.WorkDir)
			for name, protocol := range map[string]fake.Protocol{"HOLE": fake.Gopher, "CAPSULE": fake.Gemini} {
				site, err := fake.Start(fake.Config{Protocol: protocol})
				if err != nil {
					return err
				}
				env.Defer(site.Close)
				env.Values[name] = site
				env.Setenv(name, site.URL(""))
				env.Setenv(name+"_FIELDS", strings.Replace(site.Address(), ":", "\t", 1))
				env.Setenv(strings.ToUpper(string(protocol))+"_ALLOW_LOCAL_HOSTS", "true")
				env.Setenv(strings.ToUpper(string(protocol))+"_REQUESTS_PER_MINUTE", "0")
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"serve":        serve,
			"serve-zip":    serveZip,
			"write":        write,
			"replace-key":  replaceKey,
			"presented":    presented,
			"keypair":      keypair,
			"drop-key-ids": dropKeyIDs,
		},
	})
}

func unquote(ts *testscript.TestScript, escaped string) string {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(os.Expand(escaped, ts.Getenv), "\t", `\t`) + `"`)
	ts.Check(err)
	return text
}

func capsule(ts *testscript.TestScript) *fake.Server { return ts.Value("CAPSULE").(*fake.Server) }

// serve SITE PATH REPLY [reset|drip], where the reply has Go's escapes.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	script := fake.Script{fake.Send(unquote(ts, args[2]))}
	switch args[len(args)-1] {
	case "reset":
		script = append(script, fake.Delay(50*time.Millisecond), fake.Reset())
	case "drip":
		script = fake.Script{fake.Drip(unquote(ts, args[2]), 100*time.Millisecond)}
	}
	ts.Value(args[0]).(*fake.Server).On(args[1], script...)
}

// serve-zip PATH NAME BODY has the capsule serve an archive with one member.
func serveZip(ts *testscript.TestScript, _ bool, args []string) {
	capsule(ts).Serve(args[0], "20 application/zip\r\n"+file.Zip(file.Member{Name: args[1], Body: args[2]}))
}

// write FILE CONTENT, likewise.
func write(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(unquote(ts, args[1])), 0o600))
}

func replaceKey(ts *testscript.TestScript, _ bool, _ []string) {
	capsule(ts).Present(fake.NewCertificate(fake.Template{}))
}

func dropKeyIDs(ts *testscript.TestScript, _ bool, _ []string) {
	const registry = "gopher-mcp/certs/registry.json"
	without := regexp.MustCompile(`,\s*"key_id": "\w+"`).ReplaceAllString(ts.ReadFile(registry), "")
	if strings.Contains(without, "key_id") {
		ts.Fatalf("key_id remains in %s", without)
	}
	ts.Check(os.WriteFile(ts.MkAbs(registry), []byte(without), 0o600))
}

// presented FILE checks that the capsule's latest visitor showed that certificate.
func presented(ts *testscript.TestScript, negated bool, args []string) {
	block, _ := pem.Decode([]byte(ts.ReadFile(args[0])))
	exchanges := capsule(ts).Exchanges()
	if shown := exchanges[len(exchanges)-1].ClientCertificate; (string(shown) == string(block.Bytes)) == negated {
		ts.Fatalf("the capsule was shown %x", sha256.Sum256(shown))
	}
}

// rsaKey is made once, since that is slow.
var rsaKey = sync.OnceValue(func() *rsa.PrivateKey { return assert.Must(rsa.GenerateKey(rand.Reader, 2048)) })

// keypair NAME writes NAME.crt and NAME.key. The name is an algorithm and a key format, such as rsa-pkcs1.
func keypair(ts *testscript.TestScript, _ bool, args []string) {
	algorithm, format, _ := strings.Cut(args[0], "-")
	var key crypto.Signer
	switch algorithm {
	case "rsa":
		key = rsaKey()
	case "ecdsa":
		key = assert.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	default:
		_, key, _ = ed25519.GenerateKey(rand.Reader)
	}
	encoded := toPEM("PRIVATE KEY", assert.Must(x509.MarshalPKCS8PrivateKey(key)))
	switch format {
	case "pkcs1":
		encoded = toPEM("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(key.(*rsa.PrivateKey)))
	case "sec1": // openssl ecparam puts the curve first
		encoded = fmt.Appendf(nil, "%s%s",
			toPEM("EC PARAMETERS", []byte("\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07")),
			toPEM("EC PRIVATE KEY", assert.Must(x509.MarshalECPrivateKey(key.(*ecdsa.PrivateKey)))))
	}
	template := &x509.Certificate{
		Subject:  pkix.Name{CommonName: "reader"},
		NotAfter: time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC),
	}
	certificate := toPEM("CERTIFICATE", assert.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]+".key"), encoded, 0o600))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]+".crt"), certificate, 0o600))
}

func toPEM(kind string, der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})
}
