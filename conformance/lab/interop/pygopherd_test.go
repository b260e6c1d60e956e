//go:build interop && linux

package interop

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// pygopherd tells its four protocols apart on one port.
const pygopherdPort = 7070

var (
	pygopherdAddress = fmt.Sprint("127.0.0.1:", pygopherdPort)
	pygopherdGopher  = site{origin: "gopher://" + pygopherdAddress, gopher: true, missing: model.CodeServerError}
	pygopherdGophers = site{origin: "gophers://" + pygopherdAddress, gopher: true, missing: model.CodeServerError}
	pygopherdGemini  = site{origin: "gemini://" + pygopherdAddress, missing: model.CodePermanentError}
	pygopherdSpartan = site{origin: "spartan://" + pygopherdAddress, missing: model.CodePermanentError}
)

// startPygopherd serves the hole under Debian's configuration, changed only where it must be.
func startPygopherd(t *testing.T, certificate *fake.Certificate) *process.Process {
	stock, err := os.ReadFile(filepath.Join(*cachePath, "debian/etc/pygopherd/pygopherd.conf"))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	config := regexp.MustCompile(`(?m)^(port|root|pidfile|usechroot|enable_tls|mimetypes) = .*$`).ReplaceAllString(string(stock), "")
	config = strings.NewReplacer("\nlogmethod = syslog", "\nlogmethod = none", "\n[pygopherd]", fmt.Sprintf(`
[pygopherd]
interface = 127.0.0.1
servername = 127.0.0.1
port = %d
root = %s
usechroot = no
mimetypes = %s
enable_tls = yes
tls_certfile = %s
tls_keyfile = %s`,
		pygopherdPort, publish(t, hole()), save(t, []byte("image/png png\n")), save(t, certificate.PEM()), save(t, certificate.KeyPEM()),
	)).Replace(config)
	return launch(t, pygopherdAddress, exec.Command("pygopherd", save(t, []byte(config))))
}

func TestPygopherd(t *testing.T) {
	certificate := newCertificate()
	startPygopherd(t, certificate)

	for _, s := range []site{pygopherdGopher, pygopherdGophers, pygopherdGemini, pygopherdSpartan} {
		scheme, _, _ := strings.Cut(s.origin, ":")
		t.Run(scheme, func(t *testing.T) {
			checkSmolnetTools(t, s)
			checkPhlog(t, s)
		})
	}
	t.Run("gopher_fetch", func(t *testing.T) { checkGopherFetch(t, pygopherdGopher) })
	t.Run("gemini_fetch", func(t *testing.T) { checkGeminiFetch(t, pygopherdGemini, certificate) })

	check(t, "TLS that ends without close_notify", func(h host) {
		text := ask[model.GeminiSuccess](h, "gemini_fetch", call.Arguments{URL: pygopherdGemini.origin + "/about.txt"})
		h.Expect(text.Content).To(Equal(about))
		h.Expect(text.Warnings).To(ConsistOf(model.WarningNoCloseNotify))
	})
}

func TestPygopherdWithANewCertificate(t *testing.T) {
	h := newHost(t)
	first := startPygopherd(t, newCertificate())
	h.Expect(h.read(pygopherdGophers.url("1", "/")).TOFUWarning).NotTo(BeEmpty())
	first.Kill()

	replacement := newCertificate()
	startPygopherd(t, replacement)
	for tool, url := range map[string]string{
		"smolnet_read": pygopherdGophers.url("0", "/about.txt"),
		"gemini_fetch": pygopherdGemini.url("0", "/about.txt"),
	} {
		h.Expect(h.failure(tool, url)).To(And(
			HaveField("Code", model.CodeCertificateChanged),
			HaveField("PresentedFingerprint", HaveSuffix(replacement.Fingerprint())),
		))
	}
}
