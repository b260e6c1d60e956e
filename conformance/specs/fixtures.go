package specs

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

const (
	windowChars = target.WindowChars
	windowItems = target.WindowItems

	gemtextHeader = "20 text/gemini\r\n"
	plainHeader   = "20 text/plain\r\n"

	pngFile = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x06\x00\x00\x00"
	// secret stands for a password. It needs no escaping, so it looks the same wherever it leaks.
	secret = "correct-horse-battery"
)

var (
	refresh = Args{"refresh": true}

	// unresolvable is too long to fit in a DNS query, so its lookup fails without one being sent.
	unresolvable = strings.Repeat(strings.Repeat("x", 60)+".", 5) + "invalid"
)

// uniqueHost names a host for the store tools, which never contact it.
func uniqueHost() string {
	return strings.ToLower(rand.Text()) + ".invalid"
}

// menuOf is a Gopher menu with its terminator.
func menuOf(lines ...string) string {
	return strings.Join(append(lines, "."), "\r\n") + "\r\n"
}

// itemOn is a menu line that points at hole. The title begins with the item type.
func itemOn(hole *fake.Server, title, selector string) string {
	return fmt.Sprintf("%s\t%s\t%s\t%d", title, selector, hole.Host, hole.Port)
}

// numbered fills format with each number from first up to, and without, end.
func numbered(format string, first, end int) []string {
	var texts []string
	for i := first; i < end; i++ {
		texts = append(texts, fmt.Sprintf(format, i))
	}
	return texts
}

// gopherReply fetches an item of one type from a new hole that answers with reply.
func gopherReply(t *T, itemType, reply string, args ...Args) Result {
	hole := t.Hole()
	hole.Serve("/item", reply)
	result := t.Gopher(hole.URL("/"+itemType+"/item"), args...)
	t.Asked(hole, "/item")
	return result
}

// geminiReply fetches a page from a new capsule that answers with reply.
func geminiReply(t *T, reply string, args ...Args) Result {
	capsule := t.Capsule()
	capsule.Serve("/page", reply)
	result := t.Gemini(capsule.URL("/page"), args...)
	t.Asked(capsule, "/page")
	return result
}

// gemtextLines is the parsed lines of a gemtext body.
func gemtextLines(t *T, body string) Value {
	return geminiReply(t, gemtextHeader+body).Has(Fields{"kind": "gemtext"}).At("document.lines")
}

// A protocol lets one spec body check a rule that Gopher and Gemini share.
type protocol struct {
	name fake.Protocol
	// prefix begins the names of its settings.
	prefix string
	// textType goes before the path in the URL of a text, and header before its body.
	textType, header string
	// textKind is the result for that body, and the fields are where it holds what.
	textKind, textField, charsetField, sizeField string
}

var (
	gopher = protocol{name: fake.Gopher, prefix: "GOPHER_", textType: "/0",
		textKind: "text", textField: "text", charsetField: "charset", sizeField: "bytes"}
	gemini = protocol{name: fake.Gemini, prefix: "GEMINI_", header: plainHeader,
		textKind: "success", textField: "content", charsetField: "mime_type.charset", sizeField: "size"}
)

// onBoth registers a spec twice, with gopher/ and gemini/ before its ID.
func onBoth(level func(id, source, rule string, body func(*T)), id, source, rule string, body func(*T, *site)) {
	for _, p := range []protocol{gopher, gemini} {
		level(string(p.name)+"/"+id, source, rule, func(t *T) { body(t, p.start(t)) })
	}
}

// A site is a fake that answers every path with that path as plain text, unless scripted otherwise.
type site struct {
	*fake.Server
	protocol
}

func (p protocol) start(t *T, configs ...fake.Config) *site {
	if configs == nil {
		configs = []fake.Config{{}}
	}
	for i := range configs {
		configs[i].Protocol = p.name
	}
	s := &site{Server: t.Fake(configs...), protocol: p}
	s.Otherwise(func(request fake.Request) fake.Script { return fake.Script{fake.Send(p.header + request.Path)} })
	return s
}

func (p protocol) fetchTool() string { return string(p.name) + "_fetch" }
func (p protocol) batchTool() string { return string(p.name) + "_batch_fetch" }

// setting is one of the protocol's own settings.
func (p protocol) setting(name string, value any) Settings {
	return Settings{p.prefix + name: fmt.Sprint(value)}
}

// fetchURL calls the protocol's fetch tool.
func (p protocol) fetchURL(session *Session, url string, args ...Args) Result {
	return session.Call(p.fetchTool(), append(args, Args{"url": url})...)
}

// text expects a text result with body.
func (p protocol) text(body string) Fields {
	return Fields{"kind": p.textKind, p.textField: body}
}

func (s *site) serveText(path, body string) {
	s.Serve(path, s.header+body)
}

// meet holds back the reply to each of paths until all have been requested.
// It proves that requests overlap, without a clock.
func (s *site) meet(paths ...string) {
	everyone := make(chan struct{})
	release := sync.OnceFunc(func() { close(everyone) })
	s.Otherwise(func(request fake.Request) fake.Script {
		if !slices.ContainsFunc(paths, func(path string) bool { return !slices.Contains(s.Paths(), path) }) {
			release()
		}
		return fake.Script{fake.Await(everyone), fake.Send(s.header + request.Path)}
	})
}

// slow delays every unscripted reply, so that requests which may overlap do.
func (s *site) slow() {
	s.Otherwise(func(request fake.Request) fake.Script {
		return fake.Script{fake.Delay(50 * time.Millisecond), fake.Send(s.header + request.Path)}
	})
}

func (s *site) textURL(path string) string {
	return s.URL(s.textType + path)
}

func (s *site) fetch(session *Session, path string, args ...Args) Result {
	return s.fetchURL(session, s.textURL(path), args...)
}

func (s *site) batch(session *Session, paths []string, args ...Args) Result {
	urls := make([]string, len(paths))
	for i, path := range paths {
		urls[i] = s.textURL(path)
	}
	return session.Call(s.batchTool(), append(args, Args{"urls": urls})...)
}

// reads asserts that an unscripted path comes back as text.
func (s *site) reads(session *Session, path string, args ...Args) Result {
	result := s.fetch(session, path, args...)
	result.Has(s.text(path))
	return result
}

// works is the control of a spec that expects an error: the target can fetch when nothing is wrong.
func (p protocol) works(t *T) {
	p.start(t).reads(t.Session, "/control")
}
