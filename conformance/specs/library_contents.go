package specs

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

const libraryFile = "library/library.db"

// inLibraryFile puts the library where the spec can look at it.
func inLibraryFile() Settings { return Settings{"GOPHER_MCP_LIBRARY_PATH": Home().Path(libraryFile)} }

// libraryFiles lists every file in the home that may belong to a library.
func libraryFiles() (paths []string) {
	GinkgoHelper()
	Expect(filepath.WalkDir(string(Home()), func(path string, entry os.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), "library.db") && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	})).To(Succeed())
	return paths
}

func libraryBytes() (all string) {
	GinkgoHelper()
	for _, path := range libraryFiles() {
		data, err := os.ReadFile(path)
		Expect(err).NotTo(HaveOccurred())
		all += string(data)
	}
	return all
}

var _ = Describe("What goes into the library, and out of it", extended, Source(docsLibrary), func() {
	It("A server that only reads, and even fails to, makes no library.", ID("library/lazy"), func() {
		session := StartTarget()
		hole := gopher.start()
		hole.readsPage(session, "/a")
		Expect(gopher.dead().read(session, "/a")).To(FailWith("FETCH_ERROR"))
		Expect(libraryFiles()).To(BeEmpty(), "files")
		hole.search(session, "/")
		Expect(libraryFiles()).NotTo(BeEmpty(), "files")
	})

	It("Neither a plain read, nor a reply to input, nor the words of a query are stored.",
		ID("library/secrets"), Source(docsSecurity), func() {
			session := StartTarget()
			capsule := gemini.start()
			capsule.publishNeedle()
			capsule.serveText("/read", "A needle")
			capsule.read(session, "/read")
			capsule.read(session, "/a/", Args{"input": "xylophone"})
			searchSite(session, capsule.URL("/"), Args{"query": "zugzwang"})
			Expect(searchLibrary(session, "needle")).To(Have(hitsAt(capsule.URL("/a/"))))
			stored := libraryBytes()
			Expect(strings.Contains(stored, capsule.URL("/a/"))).To(BeTrue(), "the page is stored")
			Expect(strings.Contains(stored, "xylophon") || strings.Contains(stored, "zugzwang")).To(BeFalse(), "leak")
		})

	It("A page that was cut short is not stored.", ID("library/cut-short"), func() {
		session := StartTarget(smallReplies)
		capsule := gemtextSite("A needle\n" + fillerLines(4096))
		for range 2 {
			Expect(capsule.search(session, "/page")).To(Have(Fields{"total_hits": 1}))
		}
		Expect(searchLibrary(session, "needle")).To(Have(noHits))
	})

	It("A later question names the pages that were cut short, and says that it has not searched them.",
		ID("library/cut-short/named"), func() {
			session := StartTarget(smallReplies)
			capsule := gemini.start()
			capsule.publishListing("/", "Index", linksTo("/long")...)
			capsule.serveText("/long", "A needle\n"+fillerLines(4096))
			Expect(capsule.search(session, "/")).To(Have(hitsAt(capsule.URL("/long")), Fields{"next_step": Absent}))
			later := capsule.search(session, "/")
			Expect(later).To(Have(noHits, Fields{"next_step": ContainSubstring("left out 1")}))
			Expect(gapFor(later, "incomplete")).To(Have(Fields{"examples": []string{capsule.URL("/long")}}))
		})

	It("A text that ends in its terminator is stored, though the server never closes.",
		ID("library/never-closes"), func() {
			session := StartTarget(oneSecondDeadline)
			hole := gopher.start()
			hole.Serve("/", menuOf(itemOn(hole.Server, "0Post", "/post")))
			hole.On("/post", fake.Send("A needle\r\n.\r\n"), fake.HoldOpen())
			for range 2 {
				Expect(hole.search(session, "/")).To(Have(Fields{"total_hits": 1, "not_read": Absent}))
			}
			Expect(hole).To(HaveBeenAskedFor("/", "/post"))
		})

	DescribeTable("A file in an archive is denied by its own type, and by the archive's.", ID("library/policy/members"),
		func(denied string, hits int) {
			capsule := gemini.start()
			capsule.publishListing("/", "Index", linksTo("/a.zip")...)
			capsule.Serve("/a.zip", "20 application/zip\r\n"+file.Zip(
				file.Member{Name: "a.txt", Body: "A needle"},
				file.Member{Name: "b.html", Body: "<p>Another needle</p>"},
			))
			Expect(capsule.search(StartTarget(), "/")).To(Have(Fields{"total_hits": 2}))
			session := StartTarget(Settings{"GEMINI_DENIED_MIME_TYPES": denied})
			Expect(searchLibrary(session, "needle")).To(Have(Fields{"total_hits": hits}))
		},
		Entry("its own", "text/html", 1),
		Entry("the archive's", "application/zip", 0),
	)

	DescribeTable("A page goes when it is refused for good, and stays when it fails for now.", ID("library/gone"),
		func(reply string, hits int) {
			capsule := gemini.start()
			capsule.publishNeedle()
			Expect(capsule.search(client, "/")).To(Have(Fields{"total_hits": 1}))
			capsule.Serve("/a/", reply)
			capsule.search(client, "/", refresh)
			Expect(capsule.search(client, "/", noRequests)).To(Have(Fields{"total_hits": hits}))
		},
		Entry("not found", "51\r\n", 0),
		Entry("now private", "60 Who\r\n", 0),
		Entry("moved away", "31 https://example.org/\r\n", 0),
		Entry("unavailable", "41\r\n", 1),
	)

	onBoth(func(s *site) {
		It("A page goes once robots.txt forbids it, though its copy is recent.", ID("library/gone/robots"), func() {
			s.publishNeedle()
			s.policy("")
			Expect(s.search(StartTarget(obeyingRobots), "/")).To(Have(Fields{"total_hits": 1}))
			s.policy(groupFor("indexer", "/a"))
			session := StartTarget(obeyingRobots, withoutCache)
			result := s.search(session, "/")
			Expect(result).To(Have(noHits))
			Expect(gapFor(result, "robots")).To(Have(Fields{"count": 1}))
			Expect(searchLibrary(session, "needle")).To(Have(noHits))
		})
	})

	DescribeTable("Today's settings apply to what comes out.", ID("library/policy"),
		func(stricter Settings) {
			capsule := gemini.start()
			post := capsule.publishNeedle()
			capsule.search(StartTarget(), "/")
			capsule.Close()
			session := StartTarget(stricter)
			Expect(searchLibrary(session, "needle")).To(Have(noHits))
			Expect(readURL(session, post)).To(Have(Fields{"kind": "error"}))
			Expect(searchLibrary(StartTarget(), "needle")).To(Have(hitsAt(post)))
		},
		Entry("hosts", Settings{"GEMINI_ALLOWED_HOSTS": "localhost"}),
		Entry("ports", Settings{"GEMINI_ALLOWED_PORTS": "1965"}),
		Entry("types", Settings{"GEMINI_DENIED_MIME_TYPES": "text/gemini"}),
	)

	It("With a proxy the library is in memory, unless a path is named.",
		ID("library/proxy"), Source(docsSecurity), func() {
			capsule := gemini.start()
			capsule.publishNeedle()
			search := func(settings Settings) {
				session, _ := throughProxy(capsule.Server, settings)
				searchSite(session, "gemini://site.onion/", forNeedle)
				Expect(searchLibrary(session, "needle")).To(Have(hitsAt("gemini://site.onion/a/")))
			}
			search(nil)
			Expect(libraryFiles()).To(BeEmpty(), "files")
			search(inLibraryFile())
			Expect(libraryFiles()).NotTo(BeEmpty(), "files")
		})

	It("With a damaged file, search works from memory and says so, save fails, and the file stays.",
		ID("library/damaged"), func() {
			const damaged = "These are someone's notes, and no database."
			WriteFile(libraryFile, damaged)
			session := StartTarget(inLibraryFile())
			hole := gopher.start()
			post := hole.publishNeedle()
			saysSo := Fields{"library_error.code": "LIBRARY_UNAVAILABLE", "library_error.next_step": words}
			Expect(hole.search(session, "/")).To(Have(hitsAt(post), saysSo))
			Expect(searchLibrary(session, "needle")).To(Have(hitsAt(post), saysSo))
			Expect(hole.change(session, "save")).To(FailWith("LIBRARY_UNAVAILABLE"))
			Expect(ReadFile(libraryFile)).To(Equal(damaged))
		})
})

var _ = Describe("The saved copy", extended, Source(docsLibrary), func() {
	onBoth(func(s *site) {
		It("When a site cannot be reached, smolnet_read gives its copy, and any part of that.",
			ID("library/saved-copy"), func() {
				session := WithSettings(withoutCache)
				post := s.publishNeedle()
				s.publishListing("/a/", "# Tea\nGreen\n# Coffee\nA needle")
				s.search(session, "/")
				live := readURL(session, post)
				Expect(live).To(Have(Fields{"saved_at": Absent}))
				s.Close()

				saved := readURL(session, post)
				Expect(saved).To(Have(Fields{
					"text":            live.Text("text"),
					"saved_at":        words,
					"site_error.code": "FETCH_ERROR",
				}))
				Expect(textBlock(saved)).To(ContainSubstring(saved.Text("saved_at")), "text block")
				Expect(readURL(session, post, Args{"find": "needle"})).To(Have(Fields{"total_matches": 1}))
				Expect(readURL(session, post, Args{"section": "tea"})).To(Have(Fields{"text": "# Tea\nGreen\n"}))
				Expect(readURL(session, post, from(6))).To(Have(Fields{"text": HavePrefix("Green")}))
				Expect(readURL(session, post, refresh)).To(FailWith("FETCH_ERROR"))
			})
	})

	It("It never stands in for a refusal, nor for the reply to input.", ID("library/saved-copy/never"), func() {
		session := WithSettings(withoutCache)
		capsule := gemini.start()
		post := capsule.publishNeedle()
		capsule.search(session, "/")
		capsule.Serve("/a/", "41\r\n")
		Expect(readURL(session, post)).To(FailWith("TEMPORARY_ERROR"))
		capsule.Close()
		Expect(readURL(session, post, Args{"input": "x"})).To(FailWith("FETCH_ERROR"))
		Expect(readURL(session, post)).To(Have(Fields{"saved_at": words}))
	})
})
