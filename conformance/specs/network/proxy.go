package network

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The proxy", Extended, Source(DocsSecurity), func() {
	guarded := Both("ALLOW_LOCAL_HOSTS", Unset)
	defaultPorts := map[fake.Protocol]int{
		fake.Gemini:  1965,
		fake.Gopher:  70,
		fake.Spartan: 300,
		fake.Nex:     1900,
		fake.Finger:  79,
	}

	OnEach([]Protocol{Gemini, Gopher, Spartan, Nex, Finger}, func(s *Site) {
		It("The proxy is given the name, unresolved, and the protocol's own port.",
			ID("proxy/default-port"), Source(DocsConfiguration), func() {
				session, proxy := ThroughProxy(s.Server, guarded)
				result := ReadURL(session, string(s.Name)+"://site.onion"+s.TextType+"/a")
				Expect(result).To(Have(PageOf(s.WirePath("/a"))))
				Expect(proxy.Destinations()).To(Equal([]string{
					fmt.Sprint("site.onion:", defaultPorts[s.Name]),
				}), "destinations")
			})
	})

	It("Through the proxy, a Unicode name is ASCII in the destination, the handshake and the pin, which is enforced.",
		ID("proxy/tls"), Source(DocsConfiguration), func() {
			capsule := Gemini.Start()
			session, proxy := ThroughProxy(capsule.Server, guarded)
			Expect(session.Gemini("gemini://É.onion/a")).To(Have(Gemini.Text("/a")))
			Expect(proxy.Destinations()).To(Equal([]string{"xn--9ca.onion:1965"}), "destinations")
			Expect(LastExchange(capsule.Server).ServerName).To(Equal("xn--9ca.onion"), "server name")
			PinsOf(session, "xn--9ca.onion", capsule.Certificate().Fingerprint())
			ChangeCertificate(capsule)
			Expect(session.Gemini("gemini://é.onion/b")).To(FailWith("CERTIFICATE_CHANGED"))
		})

	It("Robots probes, walks and feeds go through the proxy too, even to a host that could be reached without it.",
		ID("proxy/every-connection"), func() {
			direct := Gopher.Start()
			upstream := Gopher.Start()
			session, proxy := ThroughProxy(upstream.Server, ObeyingRobots)
			direct.Reads(session, "/a")
			Expect(SearchSite(session, direct.ListingURL("/b"))).To(Have(Fields{"pages_read": 1}))
			Expect(ReadFeeds(session, []string{direct.ListingURL("/c")})).To(Have(Fields{"kind": "feed"}))
			Expect(direct).To(BeUntouched())
			upstream.ProbedOnce()
			Expect(proxy.Destinations()).To(HaveLen(upstream.Connections()), "destinations")
		})

	OnBoth(func(s *Site) {
		It("When the proxy refuses or is gone, the fetch fails and nothing connects directly.",
			ID("proxy/no-fallback"), func() {
				session, proxy := ThroughProxy(nil)
				Expect(s.Fetch(session, "/a")).To(FailWith("FETCH_ERROR"))
				Expect(proxy.Destinations()).To(Equal([]string{s.Address()}), "destinations")
				proxy.Close()
				Expect(s.Fetch(session, "/a")).To(FailWith("FETCH_ERROR"))
				Expect(s).To(BeUntouched())
			})

		DescribeTable("The guard refuses a private address or a local name before the proxy hears of it.",
			ID("proxy/guard"),
			func(host string) {
				session, proxy := ThroughProxy(s.Server, guarded)
				Expect(s.FetchURL(session, s.URLAt(host, "/"))).To(FailWith("BLOCKED", "INVALID_REQUEST"))
				Expect(s).To(BeUntouched())
				Expect(s.FetchURL(session, s.URLAt("site.onion", s.TextType+"/a"))).To(Have(s.Text("/a")))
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
		ID("proxy/bad-setting"), Source(DocsConfiguration),
		func(value string) {
			RefusesToStart(Settings{"GOPHER_MCP_PROXY": AimedAt(StartHole(), value)})
		},
		Entry("http", "http://{address}"),
		Entry("no scheme", "{address}"),
		Entry("no host", "socks5h://"),
	)
})
