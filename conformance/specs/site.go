package specs

import "github.com/gophermcp/gopher-mcp/conformance/fake"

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

// dead is a site that has stopped listening, on a port that no other program is given meanwhile.
func (p protocol) dead(t *T) *site {
	s := p.start(t, fake.Config{Port: t.SparePort()})
	s.Close()
	return s
}

// gemtextSite is a capsule with body at /page.
func gemtextSite(t *T, body string) *site {
	capsule := gemini.start(t)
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
	result := s.fetch(session, path, args...)
	result.Has(s.text(path))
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
	result := s.read(session, path, args...)
	result.Has(pageOf(s.wirePath(path)))
	return result
}
