package specs

import (
	"fmt"

	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// throughProxy starts a target whose proxy leads every destination to upstream.
// Specs give it .onion names, which RFC 7686 keeps out of the DNS.
func throughProxy(t *T, upstream *fake.Server, settings ...Settings) (*Session, *fake.Proxy) {
	proxy, err := fake.StartProxy(upstream)
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(proxy.Close)
	return t.Start(append(settings, Settings{"GOPHER_MCP_PROXY": proxy.URL()})...), proxy
}

func init() {
	guarded := both("ALLOW_LOCAL_HOSTS", unset)

	for _, known := range []struct {
		protocol protocol
		port     int
	}{{gemini, 1965}, {gopher, 70}, {spartan, 300}, {nex, 1900}, {finger, 79}} {
		onEach([]protocol{known.protocol}, "proxy/default-port", docsConfiguration, "The proxy is given the name, unresolved, and the protocol's own port.", func(t *T, s *site) {
			session, proxy := throughProxy(t, s.Server, guarded)
			readURL(session, string(s.name)+"://site.onion"+s.textType+"/a").Has(pageOf(s.wirePath("/a")))
			observed(t, "destinations", proxy.Destinations(), []string{fmt.Sprint("site.onion:", known.port)})
		})
	}

	extended("proxy/tls", docsConfiguration, "Through the proxy, a Unicode name is ASCII in the destination, the handshake and the pin, which is enforced.", func(t *T) {
		capsule := gemini.start(t)
		session, proxy := throughProxy(t, capsule.Server, guarded)
		session.Gemini("gemini://É.onion/a").Has(gemini.text("/a"))
		observed(t, "destinations", proxy.Destinations(), []string{"xn--9ca.onion:1965"})
		observed(t, "server name", lastExchange(capsule.Server).ServerName, "xn--9ca.onion")
		pinsOf(session, "xn--9ca.onion", capsule.Certificate().Fingerprint())
		changeCertificate(capsule)
		session.Gemini("gemini://é.onion/b").Fails("CERTIFICATE_CHANGED")
	})

	extended("proxy/every-connection", docsSecurity, "Robots probes, walks and feeds go through the proxy too, even to a host that could be reached without it.", func(t *T) {
		direct, upstream := gopher.start(t), gopher.start(t)
		session, proxy := throughProxy(t, upstream.Server, obeyingRobots)
		direct.reads(session, "/a")
		searchSite(session, direct.listingURL("/b")).Has(Fields{"pages_read": 1})
		readFeeds(session, []string{direct.listingURL("/c")}).Has(Fields{"kind": "feed"})
		t.Untouched(direct.Server)
		upstream.probedOnce(t)
		observed(t, "destinations", proxy.Destinations(), ofLength(upstream.Connections()))
	})

	onBoth(extended, "proxy/no-fallback", docsSecurity, "When the proxy refuses or is gone, the fetch fails and nothing connects directly.", func(t *T, s *site) {
		session, proxy := throughProxy(t, nil)
		s.fetch(session, "/a").Fails("FETCH_ERROR")
		observed(t, "destinations", proxy.Destinations(), []string{s.Address()})
		proxy.Close()
		s.fetch(session, "/a").Fails("FETCH_ERROR")
		t.Untouched(s.Server)
	})

	onBoth(extended, "proxy/guard", docsSecurity, "The guard refuses a private address or a local name before the proxy hears of it.", func(t *T, s *site) {
		session, proxy := throughProxy(t, s.Server, guarded)
		for _, host := range []string{s.Host, "::ffff:127.0.0.1", "localhost", "LocalHost.", "app.localhost", "2130706433", "127.1", "0x7f.0.0.1"} {
			s.fetchURL(session, s.URLAt(host, "/")).Fails("BLOCKED", "INVALID_REQUEST")
		}
		t.Untouched(s.Server)
		s.fetchURL(session, s.URLAt("site.onion", s.textType+"/a")).Has(s.text("/a"))
		observed(t, "destinations", proxy.Destinations(), ofLength(1))
	})

	extended("proxy/bad-setting", docsConfiguration, "A proxy that is not socks5h://host:port stops start-up.", func(t *T) {
		address := t.Hole().Address()
		for _, value := range []string{"http://" + address, address, "socks5h://"} {
			refusesToStart(t, Settings{"GOPHER_MCP_PROXY": value})
		}
	})
}
