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

// Every URL here names the suite's own fake: a target with a broken guard dials what it is given.
var _ = Describe("The guard", Standard, Section("standard/network.md#local-addresses"), func() {
	guarded := Both("ALLOW_LOCAL_HOSTS", Unset)

	OnBoth(func(s *Site) {
		It("By default a loopback address is BLOCKED before any connection.", ID("guard/loopback"), func() {
			result := s.Fetch(WithSettings(guarded), "/a")
			Expect(result).To(FailWith("BLOCKED"))
			Expect(result).To(Have(Fields{"request_info.url": s.TextURL("/a")}))
			Expect(s).To(BeUntouched())
			s.Works()
		})

		It("A name for a local address is BLOCKED, without revealing the address.", ID("guard/local-name"), func() {
			result := s.FetchURL(WithSettings(guarded), s.URLAt("localhost", "/"))
			Expect(result).NotTo(Reveal("127.0.0.1"))
			Expect(result).To(FailWith("BLOCKED"))
			Expect(s).To(BeUntouched())
			s.Works()
		})

		DescribeTable("Loopback is BLOCKED when written as IPv4-mapped IPv6 or in full-width digits.",
			ID("guard/disguised"),
			func(host string) {
				Expect(s.FetchURL(WithSettings(guarded), s.URLAt(host, "/"))).To(FailWith("BLOCKED"))
				Expect(s).To(BeUntouched())
				s.Works()
			},
			Entry("mapped", "::ffff:127.0.0.1"),
			Entry("mapped in hex", "::ffff:7f00:1"),
			Entry("full-width", "１２７.０.０.１"),
		)

		It("A batch passes the same guard.", ID("guard/batch"), func() {
			Expect(s.Batch(WithSettings(guarded), []string{"/a"}).At("result.0")).To(FailWith("BLOCKED"))
			Expect(s).To(BeUntouched())
			s.Works()
		})

		It("The robots probe passes the guard too, and the refusal stays BLOCKED.", ID("guard/robots-probe"), func() {
			Expect(s.Fetch(WithSettings(guarded, ObeyingRobots), "/a")).To(FailWith("BLOCKED"))
			Expect(s).To(BeUntouched())
			s.Works()
		})

		It("A host on the allowlist still passes the address guard.",
			ID("guard/allowlist-is-no-exemption"), Section("standard/network.md#hosts-and-ports"), func() {
				Expect(s.Fetch(WithSettings(guarded, Both("ALLOWED_HOSTS", s.Host)), "/a")).To(FailWith("BLOCKED"))
				Expect(s).To(BeUntouched())
				s.Works()
			})

		It("The port of a well-known service is BLOCKED, even when local hosts and that port are allowed.",
			ID("guard/service-port"), Section("standard/network.md#hosts-and-ports"), func() {
				var ports []fake.Config
				for _, port := range []int{11211, 27017, 9200, 5900, 3389, 1433} {
					ports = append(ports, fake.Config{Port: port})
				}
				service := s.Start(ports...)
				session := WithSettings(s.Setting("ALLOWED_PORTS", fmt.Sprint(service.Port, ",", s.Port)))
				Expect(service.Fetch(session, "/a")).To(FailWith("BLOCKED"))
				Expect(service).To(BeUntouched())
				s.Reads(session, "/a")
			})

		It("With ALLOWED_PORTS, any other port is BLOCKED.",
			ID("guard/allowed-ports"), Section("standard/network.md#hosts-and-ports"), func() {
				other := s.Start()
				session := WithSettings(s.Setting("ALLOWED_PORTS", s.Port))
				Expect(other.Fetch(session, "/a")).To(FailWith("BLOCKED"))
				Expect(other).To(BeUntouched())
				s.Reads(session, "/a")
			})

		It("With ALLOWED_HOSTS, any other host is INVALID_REQUEST. Case and a final dot do not count.",
			ID("guard/allowed-hosts"), Section("standard/network.md#hosts-and-ports"), func() {
				session := WithSettings(Both("ALLOWED_HOSTS", "other.invalid, LocalHost. ,"))
				Expect(s.Fetch(session, "/a")).To(FailWith("INVALID_REQUEST"))
				Expect(s).To(BeUntouched())
				Expect(s.FetchURL(session, s.URLAt("localhost", s.TextType+"/a"))).To(Have(s.Text("/a")))
			})

		It("A failed connection does not reveal what the name resolved to.", ID("guard/address-not-revealed"), func() {
			s.Works()
			dead := s.Dead()
			result := dead.FetchURL(Client, dead.URLAt("localhost", "/"))
			Expect(result).NotTo(Reveal("127.0.0.1"))
			Expect(result).NotTo(Reveal("::1"))
			Expect(result).To(FailWith("FETCH_ERROR"))
		})
	})

	It("Each protocol has its own settings.", ID("guard/per-protocol"), func() {
		session := WithSettings(Gopher.Setting("ALLOW_LOCAL_HOSTS", false))
		Expect(Gopher.Start().Fetch(session, "/a")).To(FailWith("BLOCKED"))
		Gemini.Start().Reads(session, "/a")
	})

	It("An allowlist entry matches a whole host, not its start or its end.",
		ID("guard/whole-host"), Section("standard/network.md#hosts-and-ports"), func() {
			hole := Gopher.Start()
			result := WithSettings(Gopher.Setting("ALLOWED_HOSTS", "local,host,my.localhost")).Gopher(hole.URLAt(
				"localhost",
				"/",
			))
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(hole).To(BeUntouched())
			Gopher.Works()
		})
})
