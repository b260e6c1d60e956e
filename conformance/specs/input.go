package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var secretInput = Args{"input": secret}

var _ = Describe("The secrecy of input", extended, Source(docsSecurity), func() {
	DescribeTable("A query typed into a URL is not echoed by any tool, even when the URL is refused.",
		ID("gemini/query/typed-never-echoed"),
		func(template string) {
			capsule := gemini.start()
			capsule.reads(client, "/control")
			url := aimedAt(capsule.Server, template)
			for _, tool := range []string{"gemini_fetch", "gopher_fetch", "smolnet_read", "smolnet_search"} {
				Expect(client.Call(tool, Args{"url": url})).NotTo(Reveal(secret))
			}
			for _, tool := range []string{"gemini_batch_fetch", "gopher_batch_fetch", "smolnet_feed"} {
				Expect(client.Call(tool, Args{"urls": []string{url}})).NotTo(Reveal(secret))
			}
		},
		Entry("valid", "gemini://{address}/a?"+secret),
		Entry("too long", "gemini://{address}/a?"+strings.Repeat(secret, 60)),
		Entry("space", "gemini://{address}/a b?"+secret),
		Entry("line break", "gemini://{address}/a?"+secret+"\n"),
		Entry("user name", "gemini://user@{address}/?"+secret),
		Entry("bad port", "gemini://127.0.0.1:99999/?"+secret),
		Entry("bad host", "gemini://[?"+secret),
		Entry("no host", "gemini:?"+secret),
	)

	DescribeTable("An input of the wrong type is refused without being repeated.",
		ID("gemini/query/mistyped-never-echoed"),
		func(tool string) {
			gemini.works()
			result := client.Call(tool, Args{"url": StartCapsule().URL("/"), "input": []string{secret}})
			Expect(result).NotTo(Reveal(secret))
			Expect(result).To(FailWith("INVALID_REQUEST"))
		},
		EntryDescription("%v"),
		Entry(nil, "gemini_fetch"),
		Entry(nil, "smolnet_read"),
	)

	It("A redirect to a bare fragment neither reveals the input nor sends it again.",
		ID("gemini/query/redirect-to-fragment"), func() {
			gemini.works()
			capsule := gemini.start()
			capsule.Otherwise(func(request fake.Request) fake.Script {
				if request.Query == "" {
					return fake.Script{fake.Send(plainHeader + "Welcome")}
				}
				return fake.Script{fake.Send("30 #top\r\n")}
			})
			result := capsule.fetch(client, "/a", secretInput)
			Expect(result).NotTo(Reveal(secret))
			Expect(result).To(Have(Fields{"kind": "redirect", "new_url": capsule.URL("/a#top")}))
			result = capsule.read(client, "/a", secretInput)
			Expect(result).NotTo(Reveal(secret))
			Expect(result).To(Have(pageOf("Welcome")))
			sent := capsule.URL("/a?" + secret + "\r\n")
			Expect(capsule).To(HaveReceived(sent, sent, capsule.URL("/a\r\n")))
		})

	onEach(takingInput, func(s *site) {
		It("The links of a reply keep their own queries, and none inherits the input.",
			ID("read/links-after-input"), func() {
				s.publishListing("/a", "Done", listedLink{"#top", "Top"}, listedLink{"?page=2", "Next"})
				result := s.read(client, "/a", secretInput)
				Expect(result).NotTo(Reveal(secret))
				Expect(result).To(Have(Fields{
					"url":  s.URL("/a"),
					"text": ContainSubstring("=> " + s.URL("/a?page=2") + " Next"),
				}))
			})

		It("No failure of smolnet_read repeats the input.", ID("read/failure-after-input"), func() {
			s.Serve("/junk", "junk\r\n")
			s.On("/reset", fake.Reset())
			result := s.read(client, "/junk", secretInput)
			Expect(result).NotTo(Reveal(secret))
			Expect(result).To(FailWith("PROTOCOL_ERROR"))
			result = s.read(client, "/reset", secretInput)
			Expect(result).NotTo(Reveal(secret))
			Expect(result).To(FailWith("FETCH_ERROR", "TLS_ERROR"))
		})
	})
})
