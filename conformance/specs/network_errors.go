package specs

import (
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	onBoth(core, "error/refused", pythonServer, "A refused connection is FETCH_ERROR, with no status and no server text.", func(t *T, s *site) {
		s.works(t)
		s = s.dead(t)
		s.fetch(t.Session, "/a").Fails("FETCH_ERROR").Has(Fields{
			"error.message": words, "error.status": absent, "error.meta": absent, "cached": absent,
			"request_info.url": s.textURL("/a"), "request_info.timestamp": justNow,
		})
	})

	onBoth(core, "error/no-such-host", pythonServer, "A name that does not resolve is DNS_ERROR.", func(t *T, s *site) {
		s.fetchURL(t.Session, s.URLAt(unresolvable, "/")).Fails("DNS_ERROR")
		s.works(t)
	})

	onBoth(core, "error/reset", pythonServer, "A reply that a reset cuts short is an error, not a shorter text.", func(t *T, s *site) {
		s.On("/a", fake.Send(s.header+"The first half"), fake.Delay(50*time.Millisecond), fake.Reset())
		s.fetch(t.Session, "/a").Fails("FETCH_ERROR", "TLS_ERROR")
		t.Asked(s.Server, "/a")
	})
}
