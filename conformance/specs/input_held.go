package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Held replies", extended, Source(docsFetching), func() {
	long := fillerLines(3 * windowChars)

	It("Later windows of a reply to a query come from a held copy, even with the cache off.",
		ID("gemini/query/held-copy"), func() {
			capsule := gemini.start()
			capsule.serveText("/a", long)
			var whole strings.Builder
			windows := windowsOf(func(offset Args) Result {
				return capsule.fetch(WithSettings(withoutCache), "/a", offset, secretInput)
			})
			for _, window := range windows {
				Expect(window).NotTo(Reveal(secret))
				whole.WriteString(window.Text("content"))
			}
			Expect(whole.String()).To(Equal(long), "text")
			Expect(capsule).To(HaveBeenAskedFor("/a"))
		})

	onEach(takingInput, func(s *site) {
		It("offset, find, section and format use the held reply to an input, even with the cache off.",
			ID("read/held-copy"), Source(docsReading), func() {
				s.publishListing("/a", "# One\n"+long+"# Two\nneedle", linksTo("/b")...)
				read := func(args Args) Result { return s.read(WithSettings(withoutCache), "/a", secretInput, args) }
				Expect(read(from(read(Args{"max_chars": 100}).Int("next_offset")))).To(Have(Fields{"kind": "page"}))
				Expect(read(Args{"find": "needle"})).To(Have(Fields{"total_matches": 1}))
				Expect(read(Args{"section": "Two"})).To(Have(Fields{"text": ContainSubstring("needle")}))
				Expect(read(Args{"format": "outline"})).To(Have(Fields{"headings": HaveLen(2)}))
				Expect(read(Args{"format": "links"})).To(Have(Fields{"text": ContainSubstring(s.URL("/b"))}))
				Expect(s).To(HaveBeenAskedFor("/a"))
			})

		It("Reading a reply from its start submits the input again, and so does a find with no held copy.",
			ID("read/input-always-sent"), Source(docsReading), func() {
				s.readsPage(client, "/a", secretInput)
				Expect(s.readsPage(client, "/a", secretInput)).To(Have(Fields{"cache_age_seconds": Absent}))
				Expect(s.read(client, "/a", Args{"input": "other", "find": "a"})).To(Have(Fields{"total_matches": 1}))
				Expect(s).To(HaveBeenAskedFor("/a", "/a", "/a"))
			})
	})

	DescribeTable("A held copy belongs to one input, and reading on without one is an error that sends nothing.",
		ID("gemini/query/held-per-input"),
		func(args Args) {
			capsule := gemini.start()
			capsule.serveText("/a", long)
			Expect(capsule.fetch(client, "/a", secretInput)).To(Have(Fields{"next_offset": windowChars}))
			result := capsule.fetch(client, "/a", args, from(windowChars))
			Expect(result).To(Have(Fields{"kind": "error", "error.next_step": words}))
			Expect(capsule.read(client, "/a", args, from(windowChars))).To(Have(Fields{"kind": "error"}))
			Expect(capsule).To(HaveBeenAskedFor("/a"))
		},
		Entry("another input", Args{"input": "other"}),
		Entry("with refresh", Args{"input": "other", "refresh": true}),
	)

	It("When the held copy has been pushed out, reading on is an error and never submits the input twice.",
		ID("gemini/query/held-copy-gone"), func() {
			session := WithSettings(smallCache)
			capsule := gemini.start()
			for _, input := range numbered("%d", 0, 12) {
				capsule.serveText("/a", fillerLines(smallCacheBytes/4))
				Expect(capsule.fetch(session, "/a", Args{"input": input})).To(Have(Fields{"next_offset": windowChars}))
			}
			var kinds []string
			for _, input := range numbered("%d", 0, 12) {
				kinds = append(kinds,
					capsule.fetch(session, "/a", Args{"input": input}, from(windowChars)).Text("kind"))
			}
			Expect(kinds).To(ContainElement("error"), "kinds")
			Expect(capsule.Requests()).To(HaveLen(12), "requests")
		})
})
