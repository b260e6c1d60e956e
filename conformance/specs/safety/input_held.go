package safety

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Held replies", Extended, Source(DocsFetching), func() {
	long := FillerLines(3 * WindowChars)

	It("Later windows of a reply to a query come from a held copy, even with the cache off.",
		ID("gemini/query/held-copy"), func() {
			capsule := Gemini.Start()
			capsule.ServeText("/a", long)
			var whole strings.Builder
			windows := WindowsOf(func(offset Args) Result {
				return capsule.Fetch(WithSettings(WithoutCache), "/a", offset, SecretInput)
			})
			for _, window := range windows {
				Expect(window).NotTo(Reveal(Secret))
				whole.WriteString(window.Text("content"))
			}
			Expect(whole.String()).To(Equal(long), "text")
			Expect(capsule).To(HaveBeenAskedFor("/a"))
		})

	OnEach(TakingInput, func(s *Site) {
		It("offset, find, section and format use the held reply to an input, even with the cache off.",
			ID("read/held-copy"), Source(DocsReading), func() {
				s.PublishListing("/a", "# One\n"+long+"# Two\nneedle", LinksTo("/b")...)
				read := func(args Args) Result { return s.Read(WithSettings(WithoutCache), "/a", SecretInput, args) }
				Expect(read(From(read(Args{"max_chars": 100}).Int("next_offset")))).To(Have(Fields{"kind": "page"}))
				Expect(read(Args{"find": "needle"})).To(Have(Fields{"total_matches": 1}))
				Expect(read(Args{"section": "Two"})).To(Have(Fields{"text": ContainSubstring("needle")}))
				Expect(read(Args{"format": "outline"})).To(Have(Fields{"headings": HaveLen(2)}))
				Expect(read(Args{"format": "links"})).To(Have(Fields{"text": ContainSubstring(s.URL("/b"))}))
				Expect(s).To(HaveBeenAskedFor("/a"))
			})

		It("Reading a reply from its start submits the input again, and so does a find with no held copy.",
			ID("read/input-always-sent"), Source(DocsReading), func() {
				s.ReadsPage(Client, "/a", SecretInput)
				Expect(s.ReadsPage(Client, "/a", SecretInput)).To(Have(Fields{"cache_age_seconds": Absent}))
				Expect(s.Read(Client, "/a", Args{"input": "other", "find": "a"})).To(Have(Fields{"total_matches": 1}))
				Expect(s).To(HaveBeenAskedFor("/a", "/a", "/a"))
			})
	})

	DescribeTable("A held copy belongs to one input, and reading on without one is an error that sends nothing.",
		ID("gemini/query/held-per-input"),
		func(args Args) {
			capsule := Gemini.Start()
			capsule.ServeText("/a", long)
			Expect(capsule.Fetch(Client, "/a", SecretInput)).To(Have(Fields{"next_offset": WindowChars}))
			result := capsule.Fetch(Client, "/a", args, From(WindowChars))
			Expect(result).To(Have(Fields{"kind": "error", "error.next_step": Words}))
			Expect(capsule.Read(Client, "/a", args, From(WindowChars))).To(Have(Fields{"kind": "error"}))
			Expect(capsule).To(HaveBeenAskedFor("/a"))
		},
		Entry("another input", Args{"input": "other"}),
		Entry("with refresh", Args{"input": "other", "refresh": true}),
	)

	It("When the held copy has been pushed out, reading on is an error and never submits the input twice.",
		ID("gemini/query/held-copy-gone"), func() {
			session := WithSettings(SmallCache)
			capsule := Gemini.Start()
			for _, input := range Numbered("%d", 0, 12) {
				capsule.ServeText("/a", FillerLines(SmallCacheBytes/4))
				Expect(capsule.Fetch(session, "/a", Args{"input": input})).To(Have(Fields{"next_offset": WindowChars}))
			}
			var kinds []string
			for _, input := range Numbered("%d", 0, 12) {
				kinds = append(kinds,
					capsule.Fetch(session, "/a", Args{"input": input}, From(WindowChars)).Text("kind"))
			}
			Expect(kinds).To(ContainElement("error"), "kinds")
			Expect(capsule.Requests()).To(HaveLen(12), "requests")
		})
})
