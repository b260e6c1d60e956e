package feeds

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("A followed log that moves", Extended, Source(DocsLogs), func() {
	const oldPosts = "=> b 2024-06-01 B\n=> a 2024-05-01 A\n"
	var session *Session
	var capsule *Site

	BeforeEach(func() {
		session = StartTarget(WithoutCache)
		capsule = Gemini.Start()
	})

	DescribeTable("After a redirect, only its new posts are unread.", ID("follow/moved/redirect"),
		func(old, added string) {
			capsule.PublishGemtext("/log/", old)
			Expect(follow(session, capsule.URL("/log/"))).To(Have(libraryUpdated))
			capsule.Redirects("/log/", "/gemlog/")
			capsule.PublishGemtext("/gemlog/", added+old)
			Expect(unreadOf(session)).To(Have(Titled("New")))
		},
		Entry("dated", oldPosts, "=> new 2024-07-01 New\n"),
		Entry("backdated", oldPosts, "=> new 2020-01-01 New\n"),
		Entry("journal", "## 2024-06-01\nB\n", "## 2024-07-01\nNew\n"),
		Entry("undated", "=> b B\n=> a A\n", "=> new New\n"),
	)

	DescribeTable("A new log that the front page links to is found, and its later posts are unread.",
		ID("follow/moved/new-log"),
		func(front string, oldReply string) {
			capsule.PublishGemtext("/", "=> log/ Gemlog\n")
			capsule.PublishGemtext("/log/", oldPosts)
			Expect(follow(session, capsule.URL("/"))).To(Have(libraryUpdated))
			capsule.PublishGemtext("/", front)
			capsule.Serve("/log/", oldReply)
			const moved = "=> new 2024-06-01 New\n" + oldPosts + "=> early 2019-01-01 Early\n"
			capsule.PublishGemtext("/w/", moved)
			Expect(unreadOf(session)).To(Have(Titled("New"), Fields{"feeds.0.used": ContainElement(capsule.URL("/w/"))}))

			capsule.PublishGemtext("/w/", moved+"=> late 2020-01-01 Late\n")
			Expect(unreadOf(session)).To(Have(Titled("New", "Late"), Fields{"problems": Absent}))
		},
		Entry("instead", "=> w/ Writings\n", GemtextHeader+oldPosts),
		Entry("beside", "=> log/ Gemlog\n=> w/ New gemlog\n", GemtextHeader+oldPosts),
		Entry("old-one-gone", "=> w/ Gemlog\n", "51 Gone\r\n"),
	)
})
