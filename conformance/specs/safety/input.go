package safety

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The secrecy of input", Extended, Source(DocsSecurity), func() {
	DescribeTable("A query typed into a URL is not echoed by any tool, even when the URL is refused.",
		ID("gemini/query/typed-never-echoed"),
		func(template string) {
			capsule := Gemini.Start()
			capsule.Reads(Client, "/control")
			url := AimedAt(capsule.Server, template)
			for _, tool := range []string{"gemini_fetch", "gopher_fetch", "smolnet_read", "smolnet_search"} {
				Expect(Client.Call(tool, Args{"url": url})).NotTo(Reveal(Secret))
			}
			for _, tool := range []string{"gemini_batch_fetch", "gopher_batch_fetch", "smolnet_feed"} {
				Expect(Client.Call(tool, Args{"urls": []string{url}})).NotTo(Reveal(Secret))
			}
		},
		Entry("valid", "gemini://{address}/a?"+Secret),
		Entry("too long", "gemini://{address}/a?"+strings.Repeat(Secret, 60)),
		Entry("space", "gemini://{address}/a b?"+Secret),
		Entry("line break", "gemini://{address}/a?"+Secret+"\n"),
		Entry("user name", "gemini://user@{address}/?"+Secret),
		Entry("bad port", "gemini://127.0.0.1:99999/?"+Secret),
		Entry("bad host", "gemini://[?"+Secret),
		Entry("no host", "gemini:?"+Secret),
	)

	DescribeTable("An input of the wrong type is refused without being repeated.",
		ID("gemini/query/mistyped-never-echoed"),
		func(tool string) {
			Gemini.Works()
			result := Client.Call(tool, Args{"url": StartCapsule().URL("/"), "input": []string{Secret}})
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(FailWith("INVALID_REQUEST"))
		},
		EntryDescription("%v"),
		Entry(nil, "gemini_fetch"),
		Entry(nil, "smolnet_read"),
	)

	It("A redirect to a bare fragment neither reveals the input nor sends it again.",
		ID("gemini/query/redirect-to-fragment"), func() {
			Gemini.Works()
			capsule := Gemini.Start()
			capsule.Otherwise(func(request fake.Request) fake.Script {
				if request.Query == "" {
					return fake.Script{fake.Send(PlainHeader + "Welcome")}
				}
				return fake.Script{fake.Send("30 #top\r\n")}
			})
			result := capsule.Fetch(Client, "/a", SecretInput)
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(Have(Fields{"kind": "redirect", "new_url": capsule.URL("/a#top")}))
			result = capsule.Read(Client, "/a", SecretInput)
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(Have(PageOf("Welcome")))
			sent := capsule.URL("/a?" + Secret + "\r\n")
			Expect(capsule).To(HaveReceived(sent, sent, capsule.URL("/a\r\n")))
		})

	OnEach(TakingInput, func(s *Site) {
		It("The links of a reply keep their own queries, and none inherits the input.",
			ID("read/links-after-input"), func() {
				s.PublishListing("/a", "Done", Link("#top", "Top"), Link("?page=2", "Next"))
				result := s.Read(Client, "/a", SecretInput)
				Expect(result).NotTo(Reveal(Secret))
				Expect(result).To(Have(Fields{
					"url":  s.URL("/a"),
					"text": ContainSubstring("=> " + s.URL("/a?page=2") + " Next"),
				}))
			})

		It("No failure of smolnet_read repeats the input.", ID("read/failure-after-input"), func() {
			s.Serve("/junk", "junk\r\n")
			s.On("/reset", fake.Reset())
			result := s.Read(Client, "/junk", SecretInput)
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(FailWith("PROTOCOL_ERROR"))
			result = s.Read(Client, "/reset", SecretInput)
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(FailWith("FETCH_ERROR", "TLS_ERROR"))
		})
	})
})
