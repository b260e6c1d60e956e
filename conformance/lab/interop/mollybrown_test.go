//go:build interop && linux

package interop

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

const molly = "gemini://localhost"

// startMollyBrown serves the capsule. zones is the body of its CertificateZones table.
func startMollyBrown(t *testing.T, certificate *fake.Certificate, zones string) {
	root := publish(t, capsule())
	config := fmt.Appendf(nil, `
Hostname = "localhost"
CertPath = %q
KeyPath = %q
DocBase = %q
AccessLog = "/dev/null"
ErrorLog = "/dev/stderr"
CGIPaths = [%q]

[PermRedirects]
"^/old$" = "/moved"

[TempRedirects]
"^/moved$" = "/gemlog"
"^/ping$" = "/pong"
"^/pong$" = "/ping"
"^/leak$" = "/private/diary.txt"

[CertificateZones]
%s
`, save(t, certificate.PEM()), save(t, certificate.KeyPEM()), root, root+"/cgi-bin", zones)
	launch(t, "localhost:1965", exec.Command("molly-brown", "-c", save(t, config)))
}

func TestMollyBrown(t *testing.T) {
	certificate := newCertificate()
	startMollyBrown(t, certificate, "")
	s := site{origin: molly, missing: model.CodePermanentError}
	checkGeminiFetch(t, s, certificate)
	checkSmolnetTools(t, s)

	check(t, "fetch reports a redirect", func(h host) {
		h.Expect(ask[model.GeminiRedirect](h, "gemini_fetch", call.Arguments{URL: molly + "/old"})).To(
			And(HaveField("NewURL", molly+"/moved"), HaveField("Permanent", true)))
		h.Expect(ask[model.GeminiRedirect](h, "gemini_fetch", call.Arguments{URL: molly + "/moved"})).To(
			And(HaveField("NewURL", molly+"/gemlog"), HaveField("Permanent", false)))
	})

	check(t, "read follows three redirects", func(h host) {
		page := h.read(molly + "/old")
		h.Expect(page).To(And(HaveField("URL", molly+"/gemlog/"), HaveField("Title", "Gemlog")))
		h.Expect(page.Redirects).To(HaveExactElements(molly+"/old", molly+"/moved", molly+"/gemlog"))
	})

	check(t, "read follows no loop, and no redirect past robots.txt", func(h host) {
		h.Expect(h.failure("smolnet_read", molly+"/ping").Code).To(Equal(model.CodeInvalidRedirect))
		h.Expect(h.failure("smolnet_read", molly+"/leak").Code).To(Equal(model.CodeBlockedByRobots))
	})

	check(t, "fetch Latin-1 gemtext", func(h host) {
		page := ask[model.GeminiGemtext](h, "gemini_fetch", call.Arguments{URL: molly + "/latin1.gmi"})
		h.Expect(page.Document.Lines).To(ConsistOf(HaveField("Content", "# Café")))
		h.Expect(page.Warnings).To(ConsistOf(model.WarningCharsetAssumed))
	})

	check(t, "fetch under a name that it does not serve", func(h host) {
		h.Expect(h.failure("gemini_fetch", "gemini://127.0.0.1/")).To(
			And(HaveField("Code", model.CodePermanentError), HaveField("Status", 53)))
	})

	check(t, "answer a prompt", func(h host) {
		lookup := molly + "/cgi-bin/lookup"
		h.Expect(ask[model.GeminiInput](h, "gemini_fetch", call.Arguments{URL: lookup}).Prompt).To(Equal("Which seed?"))
		answer := ask[model.GeminiSuccess](h, "gemini_fetch", call.Arguments{URL: lookup, Input: "fève & pea"})
		h.Expect(answer.Content).To(Equal("Found: f%C3%A8ve%20%26%20pea\n"))
	})

	check(t, "feed from a gemlog", func(h host) {
		h.Expect(h.feed(molly + "/gemlog")).To(HaveExactElements(
			"2026-04-12 Late frost "+molly+"/gemlog/frost.gmi",
			"2026-03-01 First sowing "+molly+"/gemlog/sowing.gmi",
		))
	})

	check(t, "feed from Atom", func(h host) {
		h.Expect(h.feed(molly + "/gemlog/atom.xml")).To(HaveExactElements(
			And(HavePrefix("2026-04-12"), HaveSuffix(" Late frost "+molly+"/gemlog/frost.gmi")),
			And(HavePrefix("2026-03-01"), HaveSuffix(" First sowing "+molly+"/gemlog/sowing.gmi")),
		))
	})
}

func TestMollyBrownCertificateZones(t *testing.T) {
	member, stranger := newHost(t), newHost(t)
	identify := func(path string) string {
		created := ask[model.IdentityUpdate](member, "gemini_client_cert_update", call.Arguments{Action: "create", URL: molly + path})
		return strings.TrimPrefix(*created.Fingerprint, "sha256:")
	}
	admitted := identify("/members/")
	identify("/keepers/")
	startMollyBrown(t, newCertificate(), fmt.Sprintf("'^/members/' = [%[1]q]\n'^/keepers/' = [%[1]q]", admitted))

	stranger.Expect(ask[model.GeminiCertificate](stranger, "gemini_fetch", call.Arguments{URL: molly + "/members/"}).Status).To(Equal(60))
	member.Expect(member.read(molly + "/members/").Title).To(Equal("Members"))
	member.Expect(ask[model.Challenge](member, "smolnet_read", call.Arguments{URL: molly + "/keepers/"}).Status).To(Equal(61))

	whoami := molly + "/cgi-bin/whoami"
	member.Expect(member.read(whoami).Text).To(HaveValue(Equal("nobody")), "outside every scope")
	created := identify("/cgi-bin/")
	member.Expect(member.read(whoami).Text).To(HaveValue(Equal(created)), "inside a new scope")
}
