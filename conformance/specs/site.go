package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// A site is a fake that answers every path with that path as plain text, unless scripted otherwise.
type site struct {
	*fake.Server
	protocol
}

func (p protocol) start(configs ...fake.Config) *site {
	if configs == nil {
		configs = []fake.Config{{}}
	}
	for i := range configs {
		configs[i].Protocol = p.name
	}
	s := &site{Server: StartFake(configs...), protocol: p}
	s.Otherwise(func(request fake.Request) fake.Script { return fake.Script{fake.Send(p.header + request.Path)} })
	return s
}

// dead is a site that has stopped listening, on a port that no other program is given meanwhile.
func (p protocol) dead() *site {
	s := p.start(fake.Config{Port: SparePort()})
	s.Close()
	return s
}

// gemtextSite is a capsule with body at /page.
func gemtextSite(body string) *site {
	capsule := gemini.start()
	capsule.Serve("/page", gemtextHeader+body)
	return capsule
}

func (s *site) serveText(path, body string) {
	s.Serve(path, s.header+body)
}

// publish serves body as plain text.
func (s *site) publish(path, body string) {
	s.serveText(s.wirePath(path), body)
}

// redirects answers path with the protocol's redirect to location.
func (s *site) redirects(path, location string) {
	s.Serve(path, s.name.Redirect(location))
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
	GinkgoHelper()
	result := s.fetch(session, path, args...)
	Expect(result).To(Have(s.text(path)))
	return result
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
	GinkgoHelper()
	result := s.read(session, path, args...)
	Expect(result).To(Have(pageOf(s.wirePath(path))))
	return result
}
