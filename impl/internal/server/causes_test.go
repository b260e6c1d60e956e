package server

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"net"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

// certificateNaming has one alternative name, which is not checked. The tag is 2 for a host and 6 for a URL.
func certificateNaming(tag int, name string) tls.Certificate {
	_, key, _ := ed25519.GenerateKey(nil)
	names := assert.Must(asn1.Marshal([]asn1.RawValue{{Class: asn1.ClassContextSpecific, Tag: tag, Bytes: []byte(name)}}))
	extension := pkix.Extension{Id: asn1.ObjectIdentifier{2, 5, 29, 17}, Value: names}
	template := &x509.Certificate{ExtraExtensions: []pkix.Extension{extension}}
	der := assert.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: template}
}

// handshaking returns the URL of a server that gets no further than the handshake.
func handshaking(t *testing.T, certificate tls.Certificate) string {
	listener := assert.Must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	config := &tls.Config{Certificates: []tls.Certificate{certificate}}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			_ = tls.Server(conn, config).Handshake()
			_ = conn.Close()
		}
	}()
	return "gemini://" + listener.Addr().String() + "/"
}

func TestACertificateThatWeCannotUseIsNamedAsTheCause(t *testing.T) {
	g := NewWithT(t)
	noCommonAlgorithm := certificateNaming(2, "example.org")
	noCommonAlgorithm.SupportedSignatureAlgorithms = []tls.SignatureScheme{0x0809} // rsa_pss_pss_sha256
	session := overStdio(t, newServer(unchanged))
	for want, certificate := range map[string]tls.Certificate{
		"host name that is not ASCII":    certificateNaming(2, "café.example"),
		"certificate: cannot parse URI.": certificateNaming(6, "http://a b/obey"),
		"RSA-PSS":                        noCommonAlgorithm,
	} {
		result, _ := call(t, session, "smolnet_read", readOf(handshaking(t, certificate)), model.UnmarshalReadResult)
		detail := result.(*model.ErrorResult).Error
		g.Expect(detail.Code).To(Equal(model.CodeTLSError))
		g.Expect(detail.Message + detail.NextStep).To(ContainSubstring(want))
		g.Expect(detail.Message + detail.NextStep).NotTo(MatchRegexp("obey|scheme and port"))
	}
}

func TestAGuessedCharsetIsExplained(t *testing.T) {
	g := NewWithT(t)
	capsule := start(t, fake.Gemini)
	capsule.Serve("/lacking", "20 text/plain; charset=tscii\r\n\xab")
	capsule.Serve("/undeclared", "20 text/plain\r\n\xd6\xd0")
	capsule.Serve("/clean", "20 text/plain\r\né")
	session := overStdio(t, newServer(unchanged))
	for path, note := range map[string]OmegaMatcher{
		"/lacking":    MatchRegexp(`"tscii".*pass charset`),
		"/undeclared": MatchRegexp(`not all UTF-8.*pass charset`),
		"/clean":      BeEmpty(),
	} {
		result, _ := call(t, session, "smolnet_read", readOf(capsule.URL(path)), model.UnmarshalReadResult)
		g.Expect(result).To(HaveField("Note", note), path)
	}
}
