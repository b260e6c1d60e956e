package kit

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// A Protocol lets one spec body check a rule that Gopher and Gemini share.
type Protocol struct {
	Name fake.Protocol
	// prefix begins the names of its settings.
	prefix string
	// TextType goes before the path in the URL of a text, and header before its body.
	TextType, Header string
	// TextKind is the result for that body, and the fields are where it holds what.
	TextKind, TextField, CharsetField, SizeField string
}

var (
	Gopher = Protocol{Name: fake.Gopher, prefix: "GOPHER_", TextType: "/0",
		TextKind: "text", TextField: "text", CharsetField: "charset", SizeField: "bytes"}
	Gemini = Protocol{Name: fake.Gemini, prefix: "GEMINI_", Header: PlainHeader,
		TextKind: "success", TextField: "content", CharsetField: "mime_type.charset", SizeField: "size"}
)

// The protocols that have no fetch tool of their own.
var (
	Gophers = Protocol{Name: fake.Gophers, prefix: "GOPHER_", TextType: "/0"}
	Spartan = Protocol{Name: fake.Spartan, prefix: "GOPHER_", Header: "2 text/plain\r\n"}
	Nex     = Protocol{Name: fake.Nex, prefix: "GOPHER_"}
	Finger  = Protocol{Name: fake.Finger, prefix: "GOPHER_"}

	EveryProtocol = []Protocol{Gemini, Gopher, Gophers, Spartan, Nex, Finger}
	// LinkedProtocols have pages that link to others.
	LinkedProtocols = []Protocol{Gemini, Gopher, Gophers, Spartan, Nex}
)

// TakingInput are the protocols whose input may be a secret, or may act.
var TakingInput = []Protocol{Gemini, Spartan}

// OnEach declares specs once for each of protocols, with its scheme before their IDs.
// Before each spec, s becomes a new site. While the specs are declared it has only its protocol.
func OnEach(protocols []Protocol, specs func(s *Site)) {
	GinkgoHelper()
	for _, p := range protocols {
		Context("on "+string(p.Name), ID(string(p.Name)), func() {
			s := &Site{Protocol: p}
			BeforeEach(func() { *s = *p.Start() })
			specs(s)
		})
	}
}

// OnBoth is [OnEach] for the two protocols that have fetch tools.
func OnBoth(specs func(s *Site)) {
	GinkgoHelper()
	OnEach([]Protocol{Gopher, Gemini}, specs)
}

func (p Protocol) FetchTool() string { return string(p.Name) + "_fetch" }

func (p Protocol) BatchTool() string { return string(p.Name) + "_batch_fetch" }

// Setting is one of the protocol's own settings.
func (p Protocol) Setting(name string, value any) Settings {
	return Settings{p.prefix + name: fmt.Sprint(value)}
}

// FetchURL calls the protocol's fetch tool.
func (p Protocol) FetchURL(session *Session, url string, args ...Args) Result {
	return session.Call(p.FetchTool(), append(args, Args{"url": url})...)
}

// Text expects a text result with body.
func (p Protocol) Text(body string) Fields {
	return Fields{"kind": p.TextKind, p.TextField: body}
}

// WirePath is the request that a URL's path becomes.
func (p Protocol) WirePath(path string) string {
	if p.Name == fake.Finger {
		return strings.TrimPrefix(path, "/")
	}
	return path
}

// Works is the control of a spec that expects an error: the target can fetch when nothing is wrong.
func (p Protocol) Works() {
	p.Start().Reads(Client, "/control")
}
