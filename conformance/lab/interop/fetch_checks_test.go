//go:build interop && linux

package interop

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// checkGopherFetch holds what must be true of the hole on every Gopher server.
func checkGopherFetch(t *testing.T, s site) {
	check(t, "fetch a menu and follow it", func(h host) {
		menu := ask[model.GopherMenu](h, "gopher_fetch", call.Arguments{URL: s.origin})
		h.Expect(menu.Items).To(ContainElements(
			And(HaveField("Type", "i"), HaveField("Title", "The seed library"), HaveField("NextURL", "")),
			And(HaveField("Type", "7"), HaveField("NextURL", HaveSuffix("/7/cgi-bin/lookup"))),
		))
		var link model.GopherMenuItem
		h.Expect(menu.Items).To(ContainElement(HaveField("Title", "About"), &link))
		h.Expect(ask[model.GopherText](h, "gopher_fetch", call.Arguments{URL: link.NextURL}).Text).To(Equal(about))
	})

	check(t, "fetch a long text window by window", func(h host) {
		h.Expect(readWindows(func(offset int) (string, *int) {
			window := ask[model.GopherText](h, "gopher_fetch", call.Arguments{URL: s.url("0", "/almanac.txt"), Offset: offset})
			return window.Text, window.NextOffset
		})).To(Equal(almanac))
	})

	check(t, "fetch Latin-1", func(h host) {
		text := ask[model.GopherText](h, "gopher_fetch", call.Arguments{URL: s.url("0", "/latin1.txt")})
		h.Expect(text).To(And(HaveField("Text", latin1), HaveField("Charset", "latin-1")))
		h.Expect(text.Warnings).To(ConsistOf(model.WarningCharsetAssumed))
	})

	check(t, "fetch a binary", func(h host) {
		binary := ask[model.GopherBinary](h, "gopher_fetch", call.Arguments{URL: s.url("I", "/picture.png")})
		h.Expect(binary).To(And(HaveField("Bytes", len(picture)), HaveField("MIMEType", HaveValue(Equal("image/png")))))
	})

	check(t, "fetch a missing page as text, menu and binary", func(h host) {
		for itemType, path := range map[string]string{"0": "/absent.txt", "1": "/absent/", "9": "/absent.zip"} {
			refusal := h.failure("gopher_fetch", s.url(itemType, path))
			h.Expect(refusal.Code).To(Equal(model.CodeServerError), path)
			h.Expect(refusal.Meta).To(HaveValue(MatchRegexp("not found|does not exist")), path)
		}
	})

	check(t, "fetch a batch", func(h host) {
		batch := ask[model.GopherBatch](h, "gopher_batch_fetch", call.Arguments{URLs: []string{s.url("0", "/private/diary.txt"), s.url("0", "/about.txt")}})
		h.Expect(batch.Result).To(HaveExactElements(HaveField("Error.Code", model.CodeBlockedByRobots), HaveField("Text", about)))
	})
}

// checkGeminiFetch holds what must be true of the common files on every Gemini server.
func checkGeminiFetch(t *testing.T, s site, certificate *fake.Certificate) {
	check(t, "fetch gemtext and pin the certificate", func(h host) {
		page := ask[model.GeminiGemtext](h, "gemini_fetch", call.Arguments{URL: s.origin + "/"})
		h.Expect(page.Document.Links).To(ContainElement(model.GemtextLink{URL: s.origin + "/about.txt", Text: new("About")}))
		h.Expect(page.RequestInfo.TOFUWarning.Get()).NotTo(BeEmpty())
		pins := ask[model.TrustList](h, "gemini_trust_list", call.Arguments{})
		h.Expect(pins.Entries).To(ConsistOf(HaveField("Fingerprint", certificate.Fingerprint())))
	})

	check(t, "fetch a long text window by window", func(h host) {
		h.Expect(readWindows(func(offset int) (string, *int) {
			window := ask[model.GeminiSuccess](h, "gemini_fetch", call.Arguments{URL: s.origin + "/almanac.txt", Offset: offset})
			return window.Content, window.NextOffset
		})).To(Equal(almanac))
	})

	check(t, "fetch a binary", func(h host) {
		binary := ask[model.GeminiBinary](h, "gemini_fetch", call.Arguments{URL: s.origin + "/picture.png"})
		h.Expect(binary).To(And(HaveField("Size", len(picture)), HaveField("MIMEType.Subtype", "png")))
	})

	check(t, "fetch a batch", func(h host) {
		batch := ask[model.GeminiBatch](h, "gemini_batch_fetch", call.Arguments{URLs: []string{
			s.origin + "/absent.txt", s.origin + "/private/diary.txt", s.origin + "/about.txt"}})
		h.Expect(batch.Result).To(HaveExactElements(
			And(HaveField("Error.Code", model.CodePermanentError), HaveField("Error.Status", 51)),
			HaveField("Error.Code", model.CodeBlockedByRobots),
			HaveField("Content", about),
		))
	})
}

func readWindows(window func(offset int) (text string, next *int)) string {
	var whole strings.Builder
	for offset := new(0); offset != nil; {
		var text string
		text, offset = window(*offset)
		whole.WriteString(text)
	}
	return whole.String()
}
