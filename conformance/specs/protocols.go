package specs

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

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

// takingInput are the protocols whose input may be a secret, or may act.
var takingInput = []protocol{gemini, spartan}

// onEach declares specs once for each of protocols, with its scheme before their IDs.
// Before each spec, s becomes a new site. While the specs are declared it has only its protocol.
func onEach(protocols []protocol, specs func(s *site)) {
	GinkgoHelper()
	for _, p := range protocols {
		Context("on "+string(p.name), ID(string(p.name)), func() {
			s := &site{protocol: p}
			BeforeEach(func() { *s = *p.start() })
			specs(s)
		})
	}
}

// onBoth is [onEach] for the two protocols that have fetch tools.
func onBoth(specs func(s *site)) {
	GinkgoHelper()
	onEach([]protocol{gopher, gemini}, specs)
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

// wirePath is the request that a URL's path becomes.
func (p protocol) wirePath(path string) string {
	if p.name == fake.Finger {
		return strings.TrimPrefix(path, "/")
	}
	return path
}

// works is the control of a spec that expects an error: the target can fetch when nothing is wrong.
func (p protocol) works() {
	p.start().reads(client, "/control")
}
