package specs

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// Every URL here names the suite's own fake: a target with a broken guard dials what it is given.
var _ = Describe("The guard", standard, Section("standard/network.md#local-addresses"), func() {
	guarded := both("ALLOW_LOCAL_HOSTS", unset)

	onBoth(func(s *site) {
		It("By default a loopback address is BLOCKED before any connection.", ID("guard/loopback"), func() {
			result := s.fetch(WithSettings(guarded), "/a")
			Expect(result).To(FailWith("BLOCKED"))
			Expect(result).To(Have(Fields{"request_info.url": s.textURL("/a")}))
			Expect(s).To(BeUntouched())
			s.works()
		})

		It("A name for a local address is BLOCKED, without revealing the address.", ID("guard/local-name"), func() {
			result := s.fetchURL(WithSettings(guarded), s.URLAt("localhost", "/"))
			Expect(result).NotTo(Reveal("127.0.0.1"))
			Expect(result).To(FailWith("BLOCKED"))
			Expect(s).To(BeUntouched())
			s.works()
		})

		DescribeTable("Loopback is BLOCKED when written as IPv4-mapped IPv6 or in full-width digits.",
			ID("guard/disguised"),
			func(host string) {
				Expect(s.fetchURL(WithSettings(guarded), s.URLAt(host, "/"))).To(FailWith("BLOCKED"))
				Expect(s).To(BeUntouched())
				s.works()
			},
			Entry("mapped", "::ffff:127.0.0.1"),
			Entry("mapped in hex", "::ffff:7f00:1"),
			Entry("full-width", "１２７.０.０.１"),
		)

		It("A batch passes the same guard.", ID("guard/batch"), func() {
			Expect(s.batch(WithSettings(guarded), []string{"/a"}).At("result.0")).To(FailWith("BLOCKED"))
			Expect(s).To(BeUntouched())
			s.works()
		})

		It("The robots probe passes the guard too, and the refusal stays BLOCKED.", ID("guard/robots-probe"), func() {
			Expect(s.fetch(WithSettings(guarded, obeyingRobots), "/a")).To(FailWith("BLOCKED"))
			Expect(s).To(BeUntouched())
			s.works()
		})

		It("A host on the allowlist still passes the address guard.",
			ID("guard/allowlist-is-no-exemption"), Section("standard/network.md#hosts-and-ports"), func() {
				Expect(s.fetch(WithSettings(guarded, both("ALLOWED_HOSTS", s.Host)), "/a")).To(FailWith("BLOCKED"))
				Expect(s).To(BeUntouched())
				s.works()
			})

		It("The port of a well-known service is BLOCKED, even when local hosts and that port are allowed.",
			ID("guard/service-port"), Section("standard/network.md#hosts-and-ports"), func() {
				var ports []fake.Config
				for _, port := range []int{11211, 27017, 9200, 5900, 3389, 1433} {
					ports = append(ports, fake.Config{Port: port})
				}
				service := s.start(ports...)
				session := WithSettings(s.setting("ALLOWED_PORTS", fmt.Sprint(service.Port, ",", s.Port)))
				Expect(service.fetch(session, "/a")).To(FailWith("BLOCKED"))
				Expect(service).To(BeUntouched())
				s.reads(session, "/a")
			})

		It("With ALLOWED_PORTS, any other port is BLOCKED.",
			ID("guard/allowed-ports"), Section("standard/network.md#hosts-and-ports"), func() {
				other := s.start()
				session := WithSettings(s.setting("ALLOWED_PORTS", s.Port))
				Expect(other.fetch(session, "/a")).To(FailWith("BLOCKED"))
				Expect(other).To(BeUntouched())
				s.reads(session, "/a")
			})

		It("With ALLOWED_HOSTS, any other host is INVALID_REQUEST. Case and a final dot do not count.",
			ID("guard/allowed-hosts"), Section("standard/network.md#hosts-and-ports"), func() {
				session := WithSettings(both("ALLOWED_HOSTS", "other.invalid, LocalHost. ,"))
				Expect(s.fetch(session, "/a")).To(FailWith("INVALID_REQUEST"))
				Expect(s).To(BeUntouched())
				Expect(s.fetchURL(session, s.URLAt("localhost", s.textType+"/a"))).To(Have(s.text("/a")))
			})

		It("A failed connection does not reveal what the name resolved to.", ID("guard/address-not-revealed"), func() {
			s.works()
			dead := s.dead()
			result := dead.fetchURL(client, dead.URLAt("localhost", "/"))
			Expect(result).NotTo(Reveal("127.0.0.1"))
			Expect(result).NotTo(Reveal("::1"))
			Expect(result).To(FailWith("FETCH_ERROR"))
		})
	})

	It("Each protocol has its own settings.", ID("guard/per-protocol"), func() {
		session := WithSettings(gopher.setting("ALLOW_LOCAL_HOSTS", false))
		Expect(gopher.start().fetch(session, "/a")).To(FailWith("BLOCKED"))
		gemini.start().reads(session, "/a")
	})

	It("An allowlist entry matches a whole host, not its start or its end.",
		ID("guard/whole-host"), Section("standard/network.md#hosts-and-ports"), func() {
			hole := gopher.start()
			result := WithSettings(gopher.setting("ALLOWED_HOSTS", "local,host,my.localhost")).Gopher(hole.URLAt(
				"localhost",
				"/",
			))
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(hole).To(BeUntouched())
			gopher.works()
		})
})
