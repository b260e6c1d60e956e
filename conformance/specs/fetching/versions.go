package fetching

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("A page that changes between windows", Extended, Source(DocsFetching), func() {
	older := strings.Repeat("o", 3*WindowChars)
	newer := strings.Repeat("n", 3*WindowChars)
	changed := Fields{"warnings": []string{"page_changed"}}
	unchanged := Fields{"warnings": Absent}
	oneEntry := Both("MAX_CACHE_ENTRIES", "1")

	OnBoth(func(s *Site) {
		DescribeTableSubtree("in", func(window func(*Session, ...Args) Result) {
			DescribeTable("A later window of another version says that the page has changed.", ID("changed"),
				func(replace func(*Session)) {
					session := WithSettings(oneEntry)
					s.ServeText("/a", older)
					next := From(window(session).Int("next_offset"))
					s.ServeText("/a", newer)
					replace(session)
					Expect(window(session, next)).To(Have(changed))

					Expect(window(session)).To(Have(unchanged))
					Expect(window(session, next)).To(Have(unchanged))
				},
				Entry("pushed out", func(session *Session) { s.Reads(session, "/b") }),
				Entry("refreshed", func(session *Session) { window(session, Refresh) }),
			)

			It("The same version, downloaded again, goes on without a warning.", ID("same"), func() {
				session := WithSettings(oneEntry)
				s.ServeText("/a", older)
				next := From(window(session).Int("next_offset"))
				s.Reads(session, "/b")
				Expect(window(session, next)).To(Have(unchanged, Fields{"total_chars": len(older)}))
				Expect(s).To(HaveBeenAskedFor("/a", "/b", "/a"))
			})
		},
			Entry("the fetch tool", ID("versions/fetch"), func(session *Session, args ...Args) Result {
				return s.Fetch(session, "/a", args...)
			}),
			Entry("smolnet_read", ID("versions/read"), func(session *Session, args ...Args) Result {
				return s.Read(session, "/a", append(args, Args{"max_chars": WindowChars})...)
			}),
		)
	})

	OnEach(TakingInput, func(s *Site) {
		It("Once its reply is gone, asking for another part of it is an error, and only refresh posts again.",
			ID("read/input-once"), Source(DocsReading), func() {
				session := WithSettings(oneEntry)
				s.ReadsPage(session, "/a", SecretInput)
				s.ReadsPage(session, "/b")
				for _, part := range []Args{{"find": "a"}, {"section": "a"}, {"format": "links"}} {
					Expect(s.Read(session, "/a", SecretInput, part)).To(FailWith("INVALID_REQUEST"))
				}
				Expect(s).To(HaveBeenAskedFor("/a", "/b"))
				Expect(s.Read(session, "/a", SecretInput, Args{"find": "a"}, Refresh)).To(Have(Fields{"kind": "page"}))
			})
	})
})
