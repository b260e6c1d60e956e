package feeds

import (
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// atomPage has one entry, and a link to the page of older ones unless that is empty.
func atomPage(day, title, relation, older string) string {
	entry := AtomEntry(day+"T12:00:00Z", title, "/"+title)
	if older == "" {
		return AtomOf(entry)
	}
	return AtomOf(fmt.Sprintf(`<link rel="%s" href="%s"/>`, relation, older), entry)
}

var _ = Describe("No post is missed", Extended, Source(DocsLogs), func() {
	DescribeTable("Atom's links to older entries are followed.", ID("feed/archives/atom"),
		func(relation string, titles ...string) {
			capsule := Gemini.Start()
			capsule.Serve("/atom", atomPage("2024-06-01", "New", relation, "/older"))
			capsule.Serve("/older", atomPage("2023-06-01", "Old", "", ""))
			Expect(capsule.FeedAt("/atom")).To(Have(Titled(titles...)))
		},
		Entry("next", "next", "New", "Old"),
		Entry("prev-archive", "prev-archive", "New", "Old"),
		Entry("no other", "related", "New"),
	)

	It("Only archives in a row that add nothing count towards the six.", ID("feed/archives/many"), func() {
		capsule := Gemini.Start()
		const first, end = 2010, 2024
		archives := strings.Join(Numbered("=> %[1]d/ %[1]d\n", first, end), "")
		capsule.PublishGemtext("/log/", "=> a 2024-06-01 Tea\n"+archives)
		for year := first; year < end; year++ {
			posts := "Nothing this year.\n"
			if year%2 == 0 {
				posts = fmt.Sprintf("=> a %d-06-01 Tea\n", year)
			}
			capsule.PublishGemtext(fmt.Sprintf("/log/%d/", year), posts)
		}
		Expect(capsule.FeedAt("/log/")).To(Have(Fields{"entries": HaveLen(8), "feeds": Absent}))
	})

	DescribeTable("A post in an archive that one check could not read is unread once a later one can.",
		ID("follow/archives/later"),
		func(unreadable func() string) {
			session := StartTarget(WithoutCache)
			capsule := Gemini.Start()
			capsule.Serve("/atom", atomPage("2024-01-01", "Old", "", ""))
			Expect(follow(session, capsule.URL("/atom"))).To(Have(libraryUpdated))
			capsule.Serve("/busy", "40 Later\r\n")
			capsule.Serve("/atom", atomPage("2024-09-01", "New", "next", unreadable()))
			Expect(unreadOf(session)).To(Have(Titled("New"), Fields{"feeds.0.archives_not_read": HaveLen(1)}))
			capsule.Serve("/atom", atomPage("2024-09-01", "New", "next", "/older"))
			capsule.Serve("/older", atomPage("2024-05-01", "Missed", "", ""))
			Expect(unreadOf(session)).To(Have(Titled("New", "Missed")))
		},
		Entry("it failed", func() string { return "/busy" }),
		Entry("it was on another server", func() string { return StartCapsule().URL("/older") }),
	)

	It("A page of a log that fails for now stays a part of it, and none of its posts is missed.",
		ID("follow/page/later"), func() {
			session := StartTarget(WithoutCache)
			capsule := Gemini.Start()
			const oldNote = "## 2024-01-01 Note\n"
			capsule.PublishGemtext("/", "=> log/ Gemlog\n=> tiny/ Tinylog\n")
			capsule.PublishGemtext("/log/", "=> a 2024-01-01 Old\n")
			capsule.PublishGemtext("/tiny/", oldNote)
			Expect(follow(session, capsule.URL("/"))).To(Have(Fields{"feed.used": HaveLen(2)}))
			capsule.PublishGemtext("/log/", "=> b 2024-09-01 New\n")
			capsule.Serve("/tiny/", "40 Later\r\n")
			Expect(unreadOf(session)).To(Have(Titled("New"), Fields{"problems": HaveLen(1)}))
			capsule.PublishGemtext("/tiny/", "=> 2024/ 2024\n## 2020-01-01 Backdated\n")
			capsule.PublishGemtext("/tiny/2024/", "## 2024-05-01 Missed\n"+oldNote)
			Expect(unreadOf(session)).To(Have(Titled("New", "Missed", "Backdated")))
		})

	It("A check that had only the saved copy hides no post that the site's archive has gained.",
		ID("follow/archives/offline"), func() {
			session := StartTarget(WithoutCache)
			capsule := Gemini.Start()
			const index, oldPost = "=> b 2024-09-01 New\n=> old/ Older posts\n", "=> /a 2024-01-01 Old\n"
			capsule.PublishGemtext("/", oldPost)
			Expect(follow(session, capsule.URL("/"))).To(Have(libraryUpdated))
			capsule.PublishGemtext("/", index)
			capsule.PublishGemtext("/old/", oldPost)
			capsule.Change(session, "save")
			Eventually(NodeContext(), func() Result { return session.Call("smolnet_library_list") }).
				WithTimeout(SaveTime).Should(Have(Fields{"sites.0.state": "complete"}))
			capsule.Serve("/old/", "40 Later\r\n")
			Expect(unreadOf(session)).To(Have(Titled("New"), Fields{"problems.*.code": []string{"TEMPORARY_ERROR"}}))
			capsule.PublishGemtext("/old/", "=> /c 2024-05-01 Missed\n"+oldPost)
			Expect(unreadOf(session)).To(Have(Titled("New", "Missed")))
		})

	It("A page without dates stays a part of its log though it is refused once.", ID("follow/undated/later"), func() {
		session := StartTarget(WithoutCache)
		capsule := Gemini.Start()
		capsule.PublishGemtext("/", "=> log/ Gemlog\n")
		capsule.PublishGemtext("/log/", "=> a Old\n")
		Expect(follow(session, capsule.URL("/"))).To(Have(Fields{"feed.used": ContainElement(capsule.URL("/log/"))}))
		capsule.Serve("/log/", "51\r\n")
		Expect(unreadOf(session)).To(Have(Titled(), Fields{"problems": HaveLen(1)}))
		capsule.PublishGemtext("/log/", "=> b New\n=> a Old\n")
		Expect(unreadOf(session)).To(Have(Titled("New")))
	})

	It("A URL that is given twice is one feed.", ID("feed/twice"), func() {
		capsule := Gemini.Start()
		capsule.Serve("/log/", "51\r\n")
		url := capsule.URL("/log/")
		Expect(ReadFeeds(Client, []string{url, url})).To(Have(Fields{"problems.*.url": []string{url}}))
	})

	It("A post that is dated in the future hides none that reaches an archive before then.",
		ID("follow/archives/future"), func() {
			session := StartTarget(WithoutCache)
			capsule := Gemini.Start()
			capsule.PublishGemtext("/log/", "=> pinned 2099-01-01 Pinned\n=> old/ Older posts\n")
			capsule.PublishGemtext("/log/old/", "=> a 2024-01-01 Old\n")
			Expect(follow(session, capsule.URL("/log/"))).To(Have(libraryUpdated))
			today := time.Now().UTC().Format(time.DateOnly)
			capsule.PublishGemtext("/log/old/", "=> b "+today+" Missed\n=> a 2024-01-01 Old\n")
			Expect(unreadOf(session)).To(Have(Titled("Missed")))
		})
})

var _ = Describe("An entry of a followed log", Extended, Source(DocsLogs), func() {
	var session *Session
	var capsule *Site

	BeforeEach(func() {
		session = StartTarget(WithoutCache)
		capsule = GemtextSite("## 2023-01-01\nOld.\n")
		Expect(follow(session, capsule.URL("/page"))).To(Have(libraryUpdated))
	})

	It("It has all that the same entry has when its log is asked for by URL.", ID("follow/entry"), func() {
		const newer = "# Thé\n## 2024-01-02 10:30 Café\nNoir.\n"
		capsule.PublishGemtext("/page", newer+"## 2024-01-01 Tea\nGreen.\n")
		digest := Args{"excerpt_chars": 100}
		listed := ReadFeeds(session, []string{capsule.URL("/page")}, digest)
		Expect(listed).To(Have(Fields{"entries.1.offset": len([]rune(newer)), "entries.1.excerpt": "Green."}))
		var entries Exactly
		listed.At("entries").Decode(&entries)
		Expect(unreadOf(session, digest)).To(Have(Fields{"entries": entries}))
	})

	It("Its offset moves with it, as newer ones are added above.", ID("follow/entry/offset"), func() {
		const newer, older = "## 2024-01-02 Jam\nSweet.\n", "## 2024-01-01 Tea\nGreen.\n"
		capsule.PublishGemtext("/page", older)
		Expect(unreadOf(session)).To(Have(Titled("Tea")))
		capsule.PublishGemtext("/page", newer+older)
		Expect(unreadOf(session)).To(Have(Titled("Jam", "Tea"), Fields{"entries.1.offset": len(newer)}))
	})

	It("It takes a date that has been corrected.", ID("follow/entry/corrected"), func() {
		capsule.PublishGemtext("/page", "=> /a 2024-01-01 Tea\n")
		Expect(unreadOf(session)).To(Have(Titled("Tea")))
		capsule.PublishGemtext("/page", "=> /a 2025-01-01 Tea\n")
		Expect(unreadOf(session)).To(Have(Fields{"entries.*.date": []string{"2025-01-01"}}))
	})

	It("offset and limit pick it from the unread ones.", ID("follow/entry/paging"), func() {
		capsule.PublishGemtext("/page", "## 2024-01-03 Cake\n## 2024-01-02 Jam\n## 2024-01-01 Tea\n")
		Expect(unreadOf(session, Args{"limit": 1})).To(Have(Titled("Cake"), Fields{"next_offset": 1}))
		Expect(unreadOf(session, Args{"limit": 1}, From(1))).To(Have(Titled("Jam"), Fields{"next_offset": 2, "omitted": 1}))
	})

	DescribeTable("With only a date it is in range if any part of its day is, and with a time if that is.",
		ID("follow/range"),
		func(args Args, titles ...string) {
			capsule.PublishGemtext("/page", "## 2024-01-02 18:00 Evening\n## 2024-01-02 Day\n## 2024-01-02 06:00 Morning\n")
			Expect(unreadOf(session, args)).To(Have(Titled(titles...)))
		},
		Entry("since its last second", Args{"since": "2024-01-02T23:59:59Z"}, "Day"),
		Entry("since the next day", Args{"since": "2024-01-03T00:00:00Z"}),
		Entry("until its first second", Args{"until": "2024-01-02T00:00:00Z"}, "Day"),
		Entry("until the day before", Args{"until": "2024-01-01T23:59:59Z"}),
	)
})
