package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("A page that changes between windows", extended, Source(docsFetching), func() {
	older := strings.Repeat("o", 3*windowChars)
	newer := strings.Repeat("n", 3*windowChars)
	changed := Fields{"warnings": []string{"page_changed"}}
	unchanged := Fields{"warnings": Absent}
	oneEntry := both("MAX_CACHE_ENTRIES", "1")

	onBoth(func(s *site) {
		DescribeTableSubtree("in", func(window func(*Session, ...Args) Result) {
			DescribeTable("A later window of another version says that the page has changed.", ID("changed"),
				func(replace func(*Session)) {
					session := WithSettings(oneEntry)
					s.serveText("/a", older)
					next := from(window(session).Int("next_offset"))
					s.serveText("/a", newer)
					replace(session)
					Expect(window(session, next)).To(Have(changed))

					Expect(window(session)).To(Have(unchanged))
					Expect(window(session, next)).To(Have(unchanged))
				},
				Entry("pushed out", func(session *Session) { s.reads(session, "/b") }),
				Entry("refreshed", func(session *Session) { window(session, refresh) }),
			)

			It("The same version, downloaded again, goes on without a warning.", ID("same"), func() {
				session := WithSettings(oneEntry)
				s.serveText("/a", older)
				next := from(window(session).Int("next_offset"))
				s.reads(session, "/b")
				Expect(window(session, next)).To(Have(unchanged, Fields{"total_chars": len(older)}))
				Expect(s).To(HaveBeenAskedFor("/a", "/b", "/a"))
			})
		},
			Entry("the fetch tool", ID("versions/fetch"), func(session *Session, args ...Args) Result {
				return s.fetch(session, "/a", args...)
			}),
			Entry("smolnet_read", ID("versions/read"), func(session *Session, args ...Args) Result {
				return s.read(session, "/a", append(args, Args{"max_chars": windowChars})...)
			}),
		)
	})

	onEach(takingInput, func(s *site) {
		It("Once its reply is gone, asking for another part of it is an error, and only refresh posts again.",
			ID("read/input-once"), Source(docsReading), func() {
				session := WithSettings(oneEntry)
				s.readsPage(session, "/a", secretInput)
				s.readsPage(session, "/b")
				for _, part := range []Args{{"find": "a"}, {"section": "a"}, {"format": "links"}} {
					Expect(s.read(session, "/a", secretInput, part)).To(FailWith("INVALID_REQUEST"))
				}
				Expect(s).To(HaveBeenAskedFor("/a", "/b"))
				Expect(s.read(session, "/a", secretInput, Args{"find": "a"}, refresh)).To(Have(Fields{"kind": "page"}))
			})
	})
})
