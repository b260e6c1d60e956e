package feeds

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Excerpts", Extended, Source(DocsLogs), func() {
	short := Args{"excerpt_chars": 20}

	It("Each listed entry has the opening and the length of its post, and no other post is requested.",
		ID("feed/excerpt/opening"), func() {
			const post = "# Tea\n\nBring the water to a rolling boil.\n"
			capsule := GemtextSite("=> /a 2024-01-02 Tea\n=> /b 2024-01-01 Jam\n")
			capsule.PublishGemtext("/a", post)
			Expect(capsule.FeedAt("/page", short, Args{"limit": 1})).To(Have(Fields{
				"entries.0.excerpt":     "Bring the water to…",
				"entries.0.total_chars": len(post),
			}))
			Expect(capsule.Server).To(HaveBeenAskedFor("/page", "/a"))
		})

	It("An unread entry of a tinylog ends where the next begins, and needs no request.", ID("feed/excerpt/tinylog"), func() {
		const old, added = "## 2024-01-01 10:00\nJam\n", "## 2024-01-02 10:00\nTea\nand cake\n"
		session := StartTarget(WithoutCache)
		capsule := GemtextSite(old)
		Expect(follow(session, capsule.URL("/page"))).To(Have(libraryUpdated))
		capsule.PublishGemtext("/page", added+old)
		Expect(unreadOf(session, short)).
			To(Have(Fields{"entries.*.excerpt": []string{"Tea and cake"}, "entries.0.total_chars": len(added)}))
		Expect(capsule.Server).To(HaveBeenAskedFor("/page", "/page"))
	})

	It("A post that fails, or whose URL might do something, is listed with the reason.", ID("feed/excerpt/missing"), func() {
		capsule := GemtextSite("=> /gone 2024-01-03 A\n=> /delete?3 2024-01-02 B\n=> /c.zip 2024-01-01 C\n")
		capsule.Serve("/gone", "51 Gone\r\n")
		Expect(capsule.FeedAt("/page", short)).To(Have(Fields{"entries.*.no_excerpt": HaveExactElements(Words, Words, Words)}))
		Expect(capsule.Server).To(HaveBeenAskedFor("/page", "/gone"))
	})

	It("A post is requested without the user's identity.", ID("feed/excerpt/anonymous"), func() {
		capsule := GemtextSite("=> /app/a 2024-01-02 Tea\n")
		CreateIdentity(Client, capsule.URL("/app/"))
		capsule.PublishGemtext("/app/a", "Hot.\n")
		Expect(capsule.FeedAt("/page", short)).To(Have(Fields{"entries.0.excerpt": "Hot."}))
		Presented(capsule.Server, Nobody)
	})

	It("Eleven new posts of five logs fit in one result of 10 KB, and one more call marks them.", ID("feed/digest"), func() {
		session := StartTarget(WithoutCache)
		for log, posts := range []int{3, 2, 2, 2, 2} {
			index := "=> old.gmi 2024-01-01 Old\n"
			capsule := GemtextSite(index)
			Expect(follow(session, capsule.URL("/page"))).To(Have(libraryUpdated))
			for post := range posts {
				index += fmt.Sprintf("=> /%[1]d.gmi 2024-02-0%[2]d What I made of the week, part %[1]d\n", post, log+1)
				capsule.PublishGemtext(fmt.Sprintf("/%d.gmi", post), strings.Repeat("A sentence about tea. ", 200))
			}
			capsule.PublishGemtext("/page", index)
		}
		digest := unreadOf(session, Args{"excerpt_chars": 400})
		Expect(digest).To(And(FitIn(10_000), Have(Fields{"entries.*.excerpt": HaveLen(11)})))
		Expect(markRead(session, digest.Text("mark"))).To(Have(libraryUpdated))
		Expect(unreadOf(session)).To(Have(Titled()))
	})

	DescribeTable("A mark covers no post that the budget cut from the result.", ID("follow/mark/budget"),
		func(args Args) {
			const posts = 400
			session := StartTarget(WithoutCache)
			capsule := GemtextSite("=> /old 2024-01-01 Old\n")
			Expect(follow(session, capsule.URL("/page"))).To(Have(libraryUpdated))
			capsule.PublishGemtext("/page", strings.Join(Numbered("=> /post?n%[1]d 2024-02-01 Post %[1]d\n", 0, posts), ""))
			cut := unreadOf(session, Args{"limit": posts}, args)
			shown := len(cut.List("entries"))
			Expect(shown).To(BeNumerically("<", posts), "entries within the budget")
			Expect(markRead(session, cut.Text("mark"))).To(Have(libraryUpdated))
			Expect(unreadOf(session, Args{"limit": 1})).
				To(Have(Titled(fmt.Sprint("Post ", shown)), Fields{"omitted": posts - shown - 1}))
		},
		Entry("titles", Args{}),
		Entry("excerpts", Args{"excerpt_chars": 1}),
	)
})
