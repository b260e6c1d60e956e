package feeds

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The log of a saved site", Extended, Source(DocsFollowing), func() {
	const oldPost = "=> tea 2024-01-02 Tea\n=> /2023/ 2023\n"
	excerpts := Args{"excerpt_chars": 100}
	var session *Session
	var capsule *Site

	save := func() {
		GinkgoHelper()
		capsule.Change(session, "save")
		Eventually(NodeContext(), func() Result { return session.Call("smolnet_library_list") }).
			WithTimeout(SaveTime).ShouldNot(Have(Fields{"sites.0.state": "saving"}))
	}

	BeforeEach(func() {
		session = StartTarget(WithoutCache)
		capsule = Gemini.Start()
		capsule.PublishGemtext("/", "=> log Gemlog\n=> atom.xml Feed\n")
		capsule.Redirects("/log", "/log/")
		capsule.PublishGemtext("/log/", oldPost)
		capsule.PublishGemtext("/log/tea", "Hot.\n")
		capsule.PublishGemtext("/2023/", "## 2023-01-02 Jam\nSweet.\n")
		capsule.Serve("/atom.xml", AtomOf(AtomEntry("2022-01-02T00:00:00Z", "Cake", "/cake")))
		capsule.PublishGemtext("/cake", "Dry.\n")
	})

	DescribeTable("It is listed from the library when the site is down, and the site's error is reported.",
		ID("feed/saved/offline"),
		func(fail func(), code string) {
			save()
			fail()
			Expect(ReadFeeds(session, []string{capsule.URL("/")}, excerpts)).To(Have(Titled("Tea", "Jam", "Cake"), Fields{
				"entries.0.excerpt": "Hot.",
				"entries.1.excerpt": "Sweet.",
				"problems.*.code":   []string{code},
			}))
		},
		Entry("no-answer", func() { capsule.Close() }, "FETCH_ERROR"),
		Entry("refused", func() {
			for _, path := range []string{"/", "/log", "/log/", "/log/tea", "/2023/", "/atom.xml"} {
				capsule.Serve(path, "51 Closed\r\n")
			}
		}, "PERMANENT_ERROR"),
	)

	It("A site that was only searched is not listed from the library when it is down.", ID("feed/saved/searched"), func() {
		Expect(SearchSite(session, capsule.URL("/log/"), Args{"query": "hot"})).To(Have(HitsAt(capsule.URL("/log/tea"))))
		capsule.Close()
		Expect(ReadFeeds(session, []string{capsule.URL("/log/")})).
			To(Have(Titled(), Fields{"problems.*.code": []string{"FETCH_ERROR"}}))
	})

	It("Its new posts enter the library as a digest reads them.", ID("feed/saved/new-post"), func() {
		save()
		Expect(follow(session, capsule.URL("/"))).To(Have(libraryUpdated))
		capsule.PublishGemtext("/log/", "=> new 2024-02-01 New\n"+oldPost)
		capsule.PublishGemtext("/log/new", "A samovar.\n")
		Expect(unreadOf(session, excerpts)).To(Have(Titled("New")))
		capsule.Close()
		Expect(SearchLibrary(session, "samovar")).To(Have(Fields{"hits.*.url": []string{capsule.URL("/log/new")}}))
		Expect(unreadOf(session, excerpts)).To(Have(Fields{"entries.*.excerpt": []string{"A samovar."}}))
	})

	It("A digest stores no post of a site that is not saved.", ID("feed/saved/only-saved"), func() {
		Expect(follow(session, capsule.URL("/"))).To(Have(libraryUpdated))
		Expect(unreadOf(session, excerpts, Args{"since": "2024"})).To(Have(Fields{"entries.0.excerpt": "Hot."}))
		capsule.Close()
		Expect(capsule.Read(session, "/log/tea")).To(FailWith("FETCH_ERROR"))
	})
})
