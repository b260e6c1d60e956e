package feeds

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

func follow(session *Session, url string) Result {
	return session.Call("smolnet_library_update", Args{"action": "follow", "url": url})
}

func unreadOf(session *Session, args ...Args) Result { return session.Call("smolnet_feed", args...) }

func markRead(session *Session, mark string) Result {
	return session.Call("smolnet_library_update", Args{"action": "mark_read", "mark": mark})
}

var libraryUpdated = Fields{"kind": "library_update"}

var _ = Describe("Following", Extended, Source(DocsFollowing), func() {
	const oldPost = "=> old 2024-06-01 Old\n"
	var session *Session
	var capsule *Site

	// startFollowing follows /log/, which starts with the given lines.
	startFollowing := func(lines string) {
		GinkgoHelper()
		capsule.PublishGemtext("/log/", lines)
		Expect(follow(session, capsule.URL("/log/"))).To(Have(libraryUpdated))
	}
	afterChangeTo := func(lines string) Result {
		capsule.PublishGemtext("/log/", lines)
		return unreadOf(session)
	}

	BeforeEach(func() {
		session = StartTarget(WithoutCache)
		capsule = Gemini.Start()
	})

	It("A backdated post is unread in another process, stays so until it is marked, and is then read in all.",
		ID("follow/backdated"), func() {
			startFollowing(oldPost)
			Expect(unreadOf(session)).To(Have(Titled(), Fields{"checked": 1, "mark": Absent, "problems": Absent}))
			capsule.PublishGemtext("/log/", oldPost+"=> late 2001-01-01 Late\n")
			second := StartTarget(WithoutCache)
			mark := unreadOf(second).Text("mark")
			Expect(unreadOf(second)).To(Have(Titled("Late")))
			Expect(unreadOf(session)).To(Have(Titled("Late")))
			Expect(markRead(StartTarget(), mark)).To(Have(libraryUpdated))
			Expect(unreadOf(session)).To(Have(Titled()))
			Expect(unreadOf(second, Args{"since": "2000-01-01"})).
				To(Have(Titled("Old", "Late"), Fields{"entries.*.read": []bool{true, true}}))
		})

	It("A mark covers exactly the entries that were shown, and may be used twice.", ID("follow/mark/exact"), func() {
		startFollowing(oldPost)
		const two = "=> a 2024-07-01 A\n=> b 2024-07-02 B\n"
		capsule.PublishGemtext("/log/", two)
		shown := unreadOf(session, Args{"limit": 1})
		Expect(shown).To(Have(Titled("B"), Fields{"omitted": 1}))
		Expect(afterChangeTo(two + "=> c 2024-07-03 C\n")).To(Have(Titled("C", "B", "A")))
		for range 2 {
			Expect(markRead(session, shown.Text("mark"))).To(Have(libraryUpdated))
			Expect(unreadOf(session)).To(Have(Titled("C", "A")))
		}
	})

	It("A call with an offset checks nothing, unless refresh is set.", ID("follow/offset"), func() {
		startFollowing(oldPost)
		const two = "=> a 2024-07-01 A\n=> b 2024-07-02 B\n"
		Expect(afterChangeTo(two)).To(Have(Titled("B", "A")))
		capsule.PublishGemtext("/log/", two+"=> c 2024-07-03 C\n")
		Expect(unreadOf(session, Args{"offset": 1})).To(Have(Titled("A")))
		Expect(unreadOf(session, Args{"offset": 1, "refresh": true})).To(Have(Titled("B", "A")))
	})

	It("An unknown mark is INVALID_REQUEST with advice, and marks nothing.", ID("follow/mark/unknown"), func() {
		startFollowing(oldPost)
		Expect(afterChangeTo("=> a 2024-07-01 A\n")).To(Have(Titled("A")))
		for _, mark := range []string{"0123456789ab", "'; --", ""} {
			Expect(markRead(session, mark)).To(And(FailWith("INVALID_REQUEST"), Have(Fields{"error.next_step": Words})))
		}
		Expect(unreadOf(session)).To(Have(Titled("A")))
	})

	It("A feed that fails keeps its unread entries, and costs no other feed's.", ID("follow/failure"), func() {
		hole := Gopher.Start()
		hole.PublishListing("/", "Phlog", Link("/old", "2024-01-01 Old"))
		Expect(follow(session, hole.ListingURL("/"))).To(Have(libraryUpdated))
		startFollowing(oldPost)
		Expect(afterChangeTo("=> a 2024-07-01 A\n")).To(Have(Titled("A")))
		capsule.Serve("/log/", "40 Later\r\n")
		hole.PublishListing("/", "Phlog", Link("/b", "2024-07-02 B"))
		Expect(unreadOf(session)).To(Have(Titled("B", "A"), Fields{"problems.*.url": []string{capsule.URL("/log/")}}))
	})

	DescribeTable("A correction is no news, but another post at the same URL or on the same day is.",
		ID("follow/same-post"), func(before, after string, titles ...string) {
			startFollowing(before)
			Expect(afterChangeTo(after)).To(Have(Titled(titles...)))
		},
		Entry("retitled", oldPost, "=> /log/old 2024-06-02 Older\n"),
		Entry("listed-again", oldPost, "=> old 2024-07-01 Again\n"+oldPost, "Again"),
		Entry("tinylog-edit", "## 2024-06-01 10:00\nTae\n",
			"## 2024-06-01 11:00\nJam\n## 2024-06-01 10:00\nTea\n", "Jam"),
		Entry("journal-same-day", "## 2024-06-01\nTea\n", "## 2024-06-01\nJam\n## 2024-06-01\nTea\n", "Jam"),
		Entry("journal-same-heading", "## 2024-06-01 Notes\nTea\n",
			"## 2024-06-01 Notes\nJam\n## 2024-06-01 Notes\nTea\n", "Notes"),
		Entry("unusable-date", oldPost, oldPost+"=> new 03/04/2024 New\n=> about About\n", "New"),
	)

	It("An Atom entry is known by its id.", ID("follow/atom-id"), func() {
		entry := func(id, title, link string) string {
			return "<entry><id>" + id + "</id>" + AtomEntry("2024-01-01T00:00:00Z", title, link)[len("<entry>"):]
		}
		capsule.Serve("/atom", AtomOf(entry("1", "Tea", "/a")))
		Expect(follow(session, capsule.URL("/atom"))).To(Have(libraryUpdated))
		capsule.Serve("/atom", AtomOf(entry("1", "Green tea", "/moved"), entry("2", "Jam", "/a")))
		Expect(unreadOf(session)).To(Have(Titled("Jam")))
	})

	It("On a page without dates, a new link is an entry.", ID("follow/undated"), func() {
		startFollowing("=> a A\n")
		Expect(afterChangeTo("=> b B\n=> a A, renamed\n")).To(Have(Titled("B"), Fields{
			"entries.0.undated": true,
			"problems":          Absent,
		}))
	})

	It("A post that has reached an archive between two checks is unread, and older archives are not read again.",
		ID("follow/archives"), func() {
			capsule = logByYear()
			Expect(follow(session, capsule.URL("/log/"))).To(Have(libraryUpdated))
			capsule.PublishGemtext("/log/2024/", "=> ../a 2024-06-01 2024\n=> b 2024-12-01 Missed\n")
			before := len(capsule.Paths())
			Expect(afterChangeTo("=> c 2025-01-01 New\n=> 2024/ 2024\n=> 2023/ 2023\n")).
				To(Have(Titled("New", "Missed")))
			Expect(capsule.Paths()[before:]).To(Equal([]string{"/log/", "/log/2024/"}))
		})

	It("A folder of files that the log calls its archive brings no news.", ID("follow/folder"), func() {
		capsule.PublishGemtext("/log/all/", "=> a.txt a.txt   2026-Jan-01 09:30  1.2 KB\n")
		const two = "=> new 2024-07-01 New\n" + oldPost + "=> all/ All posts\n"
		startFollowing(two)
		Expect(unreadOf(session)).To(Have(Titled()))
	})

	It("An archive that could not be read at first brings no old news later.", ID("follow/late-archive"), func() {
		capsule = logByYear()
		capsule.Serve("/log/2022/", "40 Later\r\n")
		Expect(follow(session, capsule.URL("/log/"))).To(Have(libraryUpdated))
		capsule.PublishGemtext("/log/2022/", "=> a 2022-06-01 2022\n")
		Expect(unreadOf(session, Args{"since": "2022", "until": "2022"})).
			To(Have(Titled("2022"), Fields{"entries.0.read": true}))
	})

	It("A site is followed by its root, listed, checked at its log and its root, and unfollowed.", ID("follow/root"), func() {
		capsule.PublishGemtext("/", "=> log/ Gemlog\n")
		capsule.PublishGemtext("/log/", "# Tea log\n"+oldPost)
		Expect(follow(session, capsule.URL("/"))).To(Have(Fields{"feed.used": []string{capsule.URL("/log/")}}))
		Expect(afterChangeTo("=> a 2024-07-01 A\n")).To(Have(Titled("A")))
		Expect(capsule.Server).To(HaveBeenAskedFor("/", "/log/", "/log/", "/"))
		for _, again := range []string{"/", "/log/"} {
			Expect(follow(session, capsule.URL(again))).To(Have(libraryUpdated))
		}
		Expect(session.Call("smolnet_library_list")).
			To(Have(Fields{"feeds.*.url": []string{capsule.URL("/")}, "feeds.0.unread": 1}))

		unfollow := Args{"action": "unfollow", "url": capsule.URL("/")}
		Expect(session.Call("smolnet_library_update", unfollow)).To(Have(libraryUpdated))
		Expect(unreadOf(session)).To(Have(Titled(), Fields{"checked": Absent, "next_step": Words}))
	})

	It("Following a log again, in any spelling, marks no new post read.", ID("follow/again"), func() {
		capsule.Serve("/log", "31 /log/\r\n")
		startFollowing(oldPost)
		capsule.PublishGemtext("/log/", oldPost+"=> late 2001-01-01 Late\n")
		Expect(follow(session, capsule.URL("/log"))).To(Have(Fields{"feed.unread": 1}))
		Expect(unreadOf(session)).To(Have(Titled("Late")))
	})

	It("Once a log that has moved is followed again, its later posts are unread.", ID("follow/moved"), func() {
		capsule.PublishGemtext("/", "=> log/ Gemlog\n")
		capsule.PublishGemtext("/log/", oldPost)
		Expect(follow(session, capsule.URL("/"))).To(Have(libraryUpdated))
		capsule.PublishGemtext("/", "=> blog/ Gemlog\n")
		capsule.PublishGemtext("/blog/", oldPost+"=> new 2024-07-01 New\n")
		Expect(follow(session, capsule.URL("/"))).To(Have(libraryUpdated))
		Expect(unreadOf(session)).To(Have(Titled("New")))
	})

	It("What cannot be followed gets advice, and is not stored.", ID("follow/refused"), func() {
		capsule.Serve("/text", "20 text/plain\r\nProse.\n")
		capsule.Serve("/private", "60 Who?\r\n")
		for _, path := range []string{"/text", "/private", "/log/?" + Secret} {
			result := follow(session, capsule.URL(path))
			Expect(result).To(And(FailWith("INVALID_REQUEST"), Have(Fields{"error.next_step": Words})))
			Expect(result).NotTo(Reveal(Secret))
		}
		Expect(capsule.Server).To(HaveBeenAskedFor("/text", "/private"))
		Expect(session.Call("smolnet_library_list")).To(Have(Fields{"feeds": HaveLen(0)}))
	})

	It("A followed feed is read without the user's identity.", ID("follow/anonymous"), func() {
		CreateIdentity(session, capsule.URL("/"))
		startFollowing(oldPost)
		Expect(unreadOf(session)).To(Have(Fields{"checked": 1}))
		Presented(capsule.Server, Nobody)
	})

	It("A feed on a host that the settings rule out shows no entry.", ID("follow/policy"), func() {
		startFollowing(oldPost)
		Expect(afterChangeTo("=> a 2024-07-01 A\n")).To(Have(Titled("A")))
		strict := StartTarget(Gemini.Setting("ALLOWED_HOSTS", "other.invalid"))
		Expect(unreadOf(strict)).To(Have(Titled(), Fields{"problems": HaveLen(1)}))
		Expect(strict.Call("smolnet_library_list")).To(Have(Fields{"feeds": HaveLen(0)}))
	})

	It("The prompt catch_up needs no argument, and leads through both tools.", ID("follow/prompt"), func() {
		reply := session.Request("prompts/get", mcpclient.Params{Name: "catch_up"})
		Expect(reply.Text("messages.0.content.text")).To(MatchRegexp("smolnet_feed.*smolnet_read.*mark_read"))
	})
})
