package specs

import (
	"fmt"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// Every URL here names the suite's own fake: a target with a broken guard dials what it is given.
func init() {
	guarded := both("ALLOW_LOCAL_HOSTS", unset)

	onBoth(standard, "guard/loopback", docsSecurity, "By default a loopback address is BLOCKED before any connection.", func(t *T, s *site) {
		s.fetch(t.With(guarded), "/a").Fails("BLOCKED").Has(Fields{"request_info.url": s.textURL("/a")})
		t.Untouched(s.Server)
		s.works(t)
	})

	onBoth(standard, "guard/local-name", docsSecurity, "A name for a local address is BLOCKED, without revealing the address.", func(t *T, s *site) {
		s.fetchURL(t.With(guarded), s.URLAt("localhost", "/")).Hides("127.0.0.1").Fails("BLOCKED")
		t.Untouched(s.Server)
		s.works(t)
	})

	onBoth(standard, "guard/disguised", docsSecurity, "Loopback is BLOCKED when written as IPv4-mapped IPv6 or in full-width digits.", func(t *T, s *site) {
		for _, host := range []string{"::ffff:127.0.0.1", "::ffff:7f00:1", "１２７.０.０.１"} {
			s.fetchURL(t.With(guarded), s.URLAt(host, "/")).Fails("BLOCKED")
		}
		t.Untouched(s.Server)
		s.works(t)
	})

	onBoth(standard, "guard/batch", docsSecurity, "A batch passes the same guard.", func(t *T, s *site) {
		s.batch(t.With(guarded), []string{"/a"}).At("result.0").Fails("BLOCKED")
		t.Untouched(s.Server)
		s.works(t)
	})

	onBoth(standard, "guard/robots-probe", docsSecurity, "The robots probe passes the guard too, and the refusal stays BLOCKED.", func(t *T, s *site) {
		s.fetch(t.With(guarded, obeyingRobots), "/a").Fails("BLOCKED")
		t.Untouched(s.Server)
		s.works(t)
	})

	onBoth(standard, "guard/allowlist-is-no-exemption", docsSecurity, "A host on the allowlist still passes the address guard.", func(t *T, s *site) {
		s.fetch(t.With(guarded, both("ALLOWED_HOSTS", s.Host)), "/a").Fails("BLOCKED")
		t.Untouched(s.Server)
		s.works(t)
	})

	standard("guard/per-protocol", docsConfiguration, "Each protocol has its own settings.", func(t *T) {
		session := t.With(gopher.setting("ALLOW_LOCAL_HOSTS", false))
		gopher.start(t).fetch(session, "/a").Fails("BLOCKED")
		gemini.start(t).reads(session, "/a")
	})

	onBoth(standard, "guard/service-port", docsSecurity, "The port of a well-known service is BLOCKED, even when local hosts and that port are allowed.", func(t *T, s *site) {
		var ports []fake.Config
		for _, port := range []int{11211, 27017, 9200, 5900, 3389, 1433} {
			ports = append(ports, fake.Config{Port: port})
		}
		service := s.start(t, ports...)
		session := t.With(s.setting("ALLOWED_PORTS", fmt.Sprint(service.Port, ",", s.Port)))
		service.fetch(session, "/a").Fails("BLOCKED")
		t.Untouched(service.Server)
		s.reads(session, "/a")
	})

	onBoth(standard, "guard/allowed-ports", docsConfiguration, "With ALLOWED_PORTS, any other port is BLOCKED.", func(t *T, s *site) {
		other, session := s.start(t), t.With(s.setting("ALLOWED_PORTS", s.Port))
		other.fetch(session, "/a").Fails("BLOCKED")
		t.Untouched(other.Server)
		s.reads(session, "/a")
	})

	onBoth(standard, "guard/allowed-hosts", docsConfiguration, "With ALLOWED_HOSTS, any other host is INVALID_REQUEST. Case and a final dot do not count.", func(t *T, s *site) {
		session := t.With(both("ALLOWED_HOSTS", "other.invalid, LocalHost. ,"))
		s.fetch(session, "/a").Fails("INVALID_REQUEST")
		t.Untouched(s.Server)
		s.fetchURL(session, s.URLAt("localhost", s.textType+"/a")).Has(s.text("/a"))
	})

	standard("guard/whole-host", docsConfiguration, "An allowlist entry matches a whole host, not its start or its end.", func(t *T) {
		hole := gopher.start(t)
		t.With(gopher.setting("ALLOWED_HOSTS", "local,host,my.localhost")).Gopher(hole.URLAt("localhost", "/")).Fails("INVALID_REQUEST")
		t.Untouched(hole.Server)
		gopher.works(t)
	})

	onBoth(standard, "guard/address-not-revealed", docsSecurity, "A failed connection does not reveal what the name resolved to.", func(t *T, s *site) {
		s.works(t)
		s = s.dead(t)
		s.fetchURL(t.Session, s.URLAt("localhost", "/")).Hides("127.0.0.1").Hides("::1").Fails("FETCH_ERROR")
	})
}
