package fetching

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("URLs as people write them", Extended, Source(DocsFetching), func() {
	OnBoth(func(s *Site) {
		DescribeTable("Every tool opens a URL in quotes or brackets.",
			ID("url/wrapped"),
			func(before, after string) {
				wrapped := func(url string) string { return before + url + after }
				text := wrapped(s.TextURL("/a"))
				Expect(s.FetchURL(Client, text)).To(Have(s.Text("/a")))
				Expect(ReadURL(Client, text)).To(Have(PageOf("/a")))
				Expect(Client.Call(s.BatchTool(), Args{"urls": []string{text}})).
					To(Have(Fields{"result.0.kind": s.TextKind}))

				s.PublishListing("/log/", "Tea", LinksTo()...)
				listing := wrapped(s.ListingURL("/log/"))
				Expect(Client.Call("smolnet_search", Args{"url": listing})).NotTo(Reveal("INVALID_REQUEST"))
				Expect(Client.Call("smolnet_feed", Args{"urls": []string{listing}})).NotTo(Reveal("INVALID_REQUEST"))
			},
			Entry("backticks", "`", "`"),
			Entry("angle brackets", "<", ">"),
			Entry("quotes", `"`, `"`),
		)
	})

	OnEach(TakingInput, func(s *Site) {
		It("What RFC 3986 forbids in a path is escaped before it is sent, and nothing else is.",
			ID("url/forbidden-characters"), Source("RFC 3986"), func() {
				s.Read(Client, "/a^|[]{}\\\"<>`%z%2F~!$&'()*+,;=:@")
				const sent = "/a%5E%7C%5B%5D%7B%7D%5C%22%3C%3E%60%25z%2F~!$&'()*+,;=:@"
				Expect(LastExchange(s.Server).Raw).To(ContainSubstring(sent))
			})
	})

	DescribeTable("A web gateway's URL is refused, and the next step gives the native URL.",
		ID("url/gateway"),
		func(gateway, native string) {
			for _, result := range []Result{ReadURL(Client, gateway), Client.Gemini(gateway), Client.Gopher(gateway)} {
				Expect(result).To(FailWith("INVALID_REQUEST"))
				Expect(result).To(Have(Fields{"error.next_step": HaveSuffix(native)}))
			}
			Gemini.Works()
		},
		Entry("portal", "https://portal.mozz.us/gemini/site.invalid/a", "gemini://site.invalid/a"),
		Entry("floodgap",
			"https://gopher.floodgap.com/gopher/gw?a=gopher%3A%2F%2Fsite.invalid", "gopher://site.invalid"),
	)

	It("A URL that is given as a host is refused, and not repeated.",
		ID("url/as-host"), Source(DocsSecurity), func() {
			const url = "gemini://site.invalid/login?hunter2"
			for tool, args := range map[string]Args{
				"gemini_trust_list":       {"host": url},
				"gemini_client_cert_list": {"host": url},
				"gemini_trust_update":     {"host": url, "action": "remove", "fingerprint": "00"},
			} {
				result := Client.Call(tool, args)
				Expect(result).To(FailWith("INVALID_REQUEST"), tool)
				Expect(result).NotTo(Reveal("hunter2"), tool)
			}
			Gemini.Works()
		})
})
