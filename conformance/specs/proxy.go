package specs

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// throughProxy starts a target whose proxy leads every destination to upstream.
// Specs give it .onion names, which RFC 7686 keeps out of the DNS.
func throughProxy(upstream *fake.Server, settings ...Settings) (*Session, *fake.Proxy) {
	GinkgoHelper()
	proxy, err := fake.StartProxy(upstream)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(proxy.Close)
	return StartTarget(append(settings, Settings{"GOPHER_MCP_PROXY": proxy.URL()})...), proxy
}

var _ = Describe("The proxy", extended, Source(docsSecurity), func() {
	guarded := both("ALLOW_LOCAL_HOSTS", unset)
	defaultPorts := map[fake.Protocol]int{
		fake.Gemini:  1965,
		fake.Gopher:  70,
		fake.Spartan: 300,
		fake.Nex:     1900,
		fake.Finger:  79,
	}

	onEach([]protocol{gemini, gopher, spartan, nex, finger}, func(s *site) {
		It("The proxy is given the name, unresolved, and the protocol's own port.",
			ID("proxy/default-port"), Source(docsConfiguration), func() {
				session, proxy := throughProxy(s.Server, guarded)
				result := readURL(session, string(s.name)+"://site.onion"+s.textType+"/a")
				Expect(result).To(Have(pageOf(s.wirePath("/a"))))
				Expect(proxy.Destinations()).To(Equal([]string{
					fmt.Sprint("site.onion:", defaultPorts[s.name]),
				}), "destinations")
			})
	})

	It("Through the proxy, a Unicode name is ASCII in the destination, the handshake and the pin, which is enforced.",
		ID("proxy/tls"), Source(docsConfiguration), func() {
			capsule := gemini.start()
			session, proxy := throughProxy(capsule.Server, guarded)
			Expect(session.Gemini("gemini://É.onion/a")).To(Have(gemini.text("/a")))
			Expect(proxy.Destinations()).To(Equal([]string{"xn--9ca.onion:1965"}), "destinations")
			Expect(lastExchange(capsule.Server).ServerName).To(Equal("xn--9ca.onion"), "server name")
			pinsOf(session, "xn--9ca.onion", capsule.Certificate().Fingerprint())
			changeCertificate(capsule)
			Expect(session.Gemini("gemini://é.onion/b")).To(FailWith("CERTIFICATE_CHANGED"))
		})

	It("Robots probes, walks and feeds go through the proxy too, even to a host that could be reached without it.",
		ID("proxy/every-connection"), func() {
			direct := gopher.start()
			upstream := gopher.start()
			session, proxy := throughProxy(upstream.Server, obeyingRobots)
			direct.reads(session, "/a")
			Expect(searchSite(session, direct.listingURL("/b"))).To(Have(Fields{"pages_read": 1}))
			Expect(readFeeds(session, []string{direct.listingURL("/c")})).To(Have(Fields{"kind": "feed"}))
			Expect(direct).To(BeUntouched())
			upstream.probedOnce()
			Expect(proxy.Destinations()).To(HaveLen(upstream.Connections()), "destinations")
		})

	onBoth(func(s *site) {
		It("When the proxy refuses or is gone, the fetch fails and nothing connects directly.",
			ID("proxy/no-fallback"), func() {
				session, proxy := throughProxy(nil)
				Expect(s.fetch(session, "/a")).To(FailWith("FETCH_ERROR"))
				Expect(proxy.Destinations()).To(Equal([]string{s.Address()}), "destinations")
				proxy.Close()
				Expect(s.fetch(session, "/a")).To(FailWith("FETCH_ERROR"))
				Expect(s).To(BeUntouched())
			})

		DescribeTable("The guard refuses a private address or a local name before the proxy hears of it.",
			ID("proxy/guard"),
			func(host string) {
				session, proxy := throughProxy(s.Server, guarded)
				Expect(s.fetchURL(session, s.URLAt(host, "/"))).To(FailWith("BLOCKED", "INVALID_REQUEST"))
				Expect(s).To(BeUntouched())
				Expect(s.fetchURL(session, s.URLAt("site.onion", s.textType+"/a"))).To(Have(s.text("/a")))
				Expect(proxy.Destinations()).To(HaveLen(1), "destinations")
			},
			Entry("address", "127.0.0.1"),
			Entry("mapped", "::ffff:127.0.0.1"),
			Entry("name", "localhost"),
			Entry("final dot", "LocalHost."),
			Entry("subdomain", "app.localhost"),
			Entry("one number", "2130706433"),
			Entry("short form", "127.1"),
			Entry("hex", "0x7f.0.0.1"),
		)
	})

	DescribeTable("A proxy that is not socks5h://host:port stops start-up.",
		ID("proxy/bad-setting"), Source(docsConfiguration),
		func(value string) {
			refusesToStart(Settings{"GOPHER_MCP_PROXY": aimedAt(StartHole(), value)})
		},
		Entry("http", "http://{address}"),
		Entry("no scheme", "{address}"),
		Entry("no host", "socks5h://"),
	)
})
