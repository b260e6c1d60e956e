package kit

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// A Site is a fake that answers every path with that path as plain text, unless scripted otherwise.
type Site struct {
	*fake.Server
	Protocol
}

func (p Protocol) Start(configs ...fake.Config) *Site {
	if configs == nil {
		configs = []fake.Config{{}}
	}
	for i := range configs {
		configs[i].Protocol = p.Name
	}
	s := &Site{Server: StartFake(configs...), Protocol: p}
	s.Otherwise(func(request fake.Request) fake.Script { return fake.Script{fake.Send(p.Header + request.Path)} })
	return s
}

// Dead is a site that has stopped listening, on a port that no other program is given meanwhile.
func (p Protocol) Dead() *Site {
	s := p.Start(fake.Config{Port: SparePort()})
	s.Close()
	return s
}

// GemtextSite is a capsule with body at /page.
func GemtextSite(body string) *Site {
	capsule := Gemini.Start()
	capsule.Serve("/page", GemtextHeader+body)
	return capsule
}

func (s *Site) ServeText(path, body string) {
	s.Serve(path, s.Header+body)
}

// Publish serves body as plain text.
func (s *Site) Publish(path, body string) {
	s.ServeText(s.WirePath(path), body)
}

// Redirects answers path with the protocol's redirect to location.
func (s *Site) Redirects(path, location string) {
	s.Serve(path, s.Name.Redirect(location))
}

func (s *Site) TextURL(path string) string {
	return s.URL(s.TextType + path)
}

func (s *Site) Fetch(session *Session, path string, args ...Args) Result {
	return s.FetchURL(session, s.TextURL(path), args...)
}

func (s *Site) Batch(session *Session, paths []string, args ...Args) Result {
	urls := make([]string, len(paths))
	for i, path := range paths {
		urls[i] = s.TextURL(path)
	}
	return session.Call(s.BatchTool(), append(args, Args{"urls": urls})...)
}

// Reads asserts that an unscripted path comes back as text.
func (s *Site) Reads(session *Session, path string, args ...Args) Result {
	GinkgoHelper()
	result := s.Fetch(session, path, args...)
	Expect(result).To(Have(s.Text(path)))
	return result
}

// ReadURL calls smolnet_read.
func ReadURL(session *Session, url string, args ...Args) Result {
	return session.Call("smolnet_read", append(args, Args{"url": url})...)
}

func (s *Site) Read(session *Session, path string, args ...Args) Result {
	return ReadURL(session, s.TextURL(path), args...)
}

// ReadsPage asserts that smolnet_read returns an unscripted path.
func (s *Site) ReadsPage(session *Session, path string, args ...Args) Result {
	GinkgoHelper()
	result := s.Read(session, path, args...)
	Expect(result).To(Have(PageOf(s.WirePath(path))))
	return result
}
