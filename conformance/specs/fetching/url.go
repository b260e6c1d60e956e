package fetching

import (
	"fmt"
	"net"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("URLs", Core, Section("core/calls.md#urls"), func() {
	OnBoth(func(s *Site) {
		It("The scheme may be in any case.", ID("url/scheme-case"), func() {
			scheme, rest, _ := strings.Cut(s.TextURL("/Page"), ":")
			result := s.FetchURL(Client, strings.ToUpper(scheme)+":"+rest)
			Expect(result).To(Have(s.Text("/Page")))
		})

		It("request_info has the scheme in lower case.",
			ID("url/scheme-echo"), Section("core/calls.md#request-info"), func() {
				scheme, rest, _ := strings.Cut(s.TextURL("/Page"), ":")
				result := s.FetchURL(Client, strings.ToUpper(scheme)+":"+rest)
				Expect(result).To(Have(s.Text("/Page"), Fields{"request_info.url": s.TextURL("/Page")}))
			})

		DescribeTable("A URL of another scheme is INVALID_REQUEST, and is echoed.",
			ID("url/other-scheme"),
			func(scheme string) {
				url := scheme + s.Address() + "/"
				result := s.FetchURL(Client, url)
				Expect(result).To(FailWith("INVALID_REQUEST"))
				Expect(result).To(Have(Fields{"error.message": Words, "request_info.url": url}))
				Expect(s).To(BeUntouched())
				s.Works()
			},
			Entry("the other tool", map[Protocol]string{Gopher: "gemini://", Gemini: "gopher://"}[s.Protocol]),
			Entry("https", "https://"),
			Entry("none", ""),
		)

		It("A URL without a host is INVALID_REQUEST.", ID("url/no-host"), func() {
			Expect(s.FetchURL(Client, fmt.Sprintf("%s://:%d/", s.Name, s.Port))).To(FailWith("INVALID_REQUEST"))
			Expect(s).To(BeUntouched())
			s.Works()
		})

		DescribeTable("A port outside 1 to 65535 is INVALID_REQUEST.",
			ID("url/bad-port"),
			func(spell func(port int) string) {
				result := s.FetchURL(Client, fmt.Sprintf("%s://%s:%s/", s.Name, s.Host, spell(s.Port)))
				Expect(result).To(FailWith("INVALID_REQUEST"))
				Expect(s).To(BeUntouched())
				s.Works()
			},
			Entry("wraps around", func(port int) string { return fmt.Sprint(port + 65536) }),
			Entry("with a letter", func(port int) string { return fmt.Sprint(port, "x") }),
			Entry("zero", func(int) string { return "0" }),
		)

		It("A host name is lowercased and resolved.",
			ID("url/host-name"), func() {
				result := s.FetchURL(Client, s.URLAt("LocalHost", s.TextType+"/a"))
				Expect(result).To(Have(s.Text("/a"), Fields{"request_info.host": "localhost"}))
			})

		DescribeTable("Each address of a name is tried until one answers.",
			ID("url/every-address"),
			func(address string) {
				if known, _ := net.LookupHost("localhost"); !slices.Contains(known, address) {
					Skip("needs a machine on which localhost is both 127.0.0.1 and ::1")
				}
				// The port is spare, so nothing listens on it at the other address.
				only := s.Start(fake.Config{Host: address, Port: SparePort()})
				Expect(only.FetchURL(Client, only.URLAt("localhost", s.TextType+"/a"))).To(Have(s.Text("/a")))
			},
			Entry("IPv4", "127.0.0.1"),
			Entry("IPv6", "::1"),
		)

		It("A bracketed IPv6 address is a host.", ID("url/ipv6"), func() {
			ipv6 := s.Start(fake.Config{Host: "::1"})
			Expect(ipv6.Reads(Client, "/a")).To(Have(Fields{
				"request_info.host": "::1",
				"request_info.url":  ipv6.TextURL("/a"),
			}))
		})
	})
})
