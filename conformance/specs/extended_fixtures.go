package specs

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// The protocols that have no fetch tool of their own.
var (
	gophers = protocol{name: fake.Gophers, prefix: "GOPHER_", textType: "/0"}
	spartan = protocol{name: fake.Spartan, prefix: "GOPHER_", header: "2 text/plain\r\n"}
	nex     = protocol{name: fake.Nex, prefix: "GOPHER_"}
	finger  = protocol{name: fake.Finger, prefix: "GOPHER_"}

	everyProtocol = []protocol{gemini, gopher, gophers, spartan, nex, finger}
	// linkedProtocols have pages that link to others.
	linkedProtocols = []protocol{gemini, gopher, gophers, spartan, nex}
)

var (
	// fullWindows restores the sizes that the base profile shrinks.
	fullWindows  = target.Merge(both("MAX_RENDERED_CHARS", unset), Settings{"GOPHER_MAX_MENU_ITEMS": unset})
	withoutCache = both("CACHE_ENABLED", "false")
)

// onEach registers an extended spec for each of protocols, with its scheme before the ID.
func onEach(protocols []protocol, id, source, rule string, body func(*T, *site)) {
	for _, p := range protocols {
		extended(string(p.name)+"/"+id, source, rule, func(t *T) { body(t, p.start(t)) })
	}
}

// wirePath is the request that a URL's path becomes.
func (p protocol) wirePath(path string) string {
	if p.name == fake.Finger {
		return strings.TrimPrefix(path, "/")
	}
	return path
}

// publish serves body as plain text.
func (s *site) publish(path, body string) {
	s.serveText(s.wirePath(path), body)
}

// A listedLink is a line of a listing. Its path is that of another listing.
type listedLink struct{ path, label string }

// publishListing serves the protocol's own kind of page with links: gemtext, a menu or a directory.
func (s *site) publishListing(path, prose string, links ...listedLink) {
	s.Serve(path, s.listing(prose, links...))
}

func (s *site) listing(prose string, links ...listedLink) string {
	var lines []string
	if s.textType == "" {
		for _, link := range links {
			lines = append(lines, "=> "+link.path+" "+link.label+"\n")
		}
		return strings.Replace(s.header, "plain", "gemini", 1) + prose + "\n" + strings.Join(lines, "")
	}
	for line := range strings.SplitSeq(prose, "\n") {
		lines = append(lines, "i"+line+"\t\tnull.invalid\t1")
	}
	for _, link := range links {
		lines = append(lines, itemOn(s.Server, "1"+link.label, link.path))
	}
	return menuOf(lines...)
}

func (s *site) listingURL(path string) string {
	return s.URL(strings.Replace(s.textType, "0", "1", 1) + path)
}

// linksTo makes a link to each of paths, all with one label.
func linksTo(paths ...string) []listedLink {
	links := make([]listedLink, len(paths))
	for i, path := range paths {
		links[i] = listedLink{path, "Link"}
	}
	return links
}

// readURL calls smolnet_read.
func readURL(session *Session, url string, args ...Args) Result {
	return session.Call("smolnet_read", append(args, Args{"url": url})...)
}

func (s *site) read(session *Session, path string, args ...Args) Result {
	return readURL(session, s.textURL(path), args...)
}

// readsPage asserts that smolnet_read returns an unscripted path.
func (s *site) readsPage(session *Session, path string, args ...Args) Result {
	result := s.read(session, path, args...)
	result.Has(pageOf(s.wirePath(path)))
	return result
}

// pageOf expects a page with text, which may gain a last line end.
func pageOf(text string) Fields {
	return Fields{"kind": "page", "text": OneOf{text, text + "\n"}}
}

// gemtextSite is a capsule with body at /page.
func gemtextSite(t *T, body string) *site {
	capsule := gemini.start(t)
	capsule.Serve("/page", gemtextHeader+body)
	return capsule
}

// fits asserts the size of a result's compact JSON.
func fits(t *T, result Result, limit int) Result {
	var compact bytes.Buffer
	gomega.Expect(json.Compact(&compact, result.Reply.Structured)).To(gomega.Succeed())
	observed(t, "bytes of JSON", compact.Len(), between(1, float64(limit)))
	return result
}

func warningOf(code string) Fields {
	return Fields{"warnings": []string{code}}
}

// inAnyOrder expects an array of exactly these strings.
func inAnyOrder(texts ...string) harness.Predicate {
	return harness.That("in any order: "+strings.Join(texts, " "), func(array []any) bool {
		actual := make([]string, len(array))
		for i, member := range array {
			actual[i], _ = member.(string)
		}
		return slices.Equal(slices.Sorted(slices.Values(actual)), slices.Sorted(slices.Values(texts)))
	})
}

// awaitRequests waits until server has had count requests.
func awaitRequests(t *T, server *fake.Server, count int) {
	gomega.Eventually(t.Context(), server.Requests).Should(gomega.HaveLen(count))
}

// eachOf makes an action of each item, for [harness.T.Together].
func eachOf(items []string, action func(item string)) []func() {
	actions := make([]func(), len(items))
	for i, item := range items {
		actions[i] = func() { action(item) }
	}
	return actions
}

// fillerLines is hard-wrapped prose of about size bytes, which matches no phrase that a spec looks for.
func fillerLines(size int) string {
	const line = "The quiet harbour fills with small boats as the tide turns at dusk.\n"
	return strings.Repeat(line, size/len(line))
}

// including expects an array with text among its members.
func including(text string) harness.Predicate {
	return harness.That("an array that includes "+text, func(array []any) bool { return slices.Contains(array, any(text)) })
}

// partsOf is [windowsOf] for the tools that omit next_offset at the end.
func partsOf(t *T, call func(Args) Result) []Result {
	parts := []Result{call(from(0))}
	for offset := 0; !parts[len(parts)-1].Is(Fields{"next_offset": absent}); {
		observed(t, "parts so far", len(parts), between(1, 1000))
		offset = parts[len(parts)-1].Has(Fields{"next_offset": between(float64(offset+1), 1e9)}).Int("next_offset")
		parts = append(parts, call(from(offset)))
	}
	return parts
}
