package library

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
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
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

var _ = Describe("What goes into the library, and out of it", Extended, Source(DocsLibrary), func() {
	It("A server that only reads, and even fails to, makes no library.", ID("library/lazy"), func() {
		session := StartTarget()
		hole := Gopher.Start()
		hole.ReadsPage(session, "/a")
		Expect(Gopher.Dead().Read(session, "/a")).To(FailWith("FETCH_ERROR"))
		Expect(libraryFiles()).To(BeEmpty(), "files")
		hole.Search(session, "/")
		Expect(libraryFiles()).NotTo(BeEmpty(), "files")
	})

	It("Neither a read of a searched site nor a reply to input is stored.",
		ID("library/secrets"), Source(DocsSecurity), func() {
			session := StartTarget()
			capsule := Gemini.Start()
			capsule.PublishNeedle()
			capsule.ServeText("/read", "A needle")
			capsule.Read(session, "/read")
			capsule.Read(session, "/read", Args{"input": "xylophone"})
			SearchSite(session, capsule.URL("/"), Args{"query": "zugzwang"})
			Expect(SearchLibrary(session, "needle")).To(Have(HitsAt(capsule.URL("/a/"))))
		})

	It("A page that was cut short is stored as far as it came, and named.", ID("library/cut-short"), func() {
		session := StartTarget(SmallReplies)
		capsule := GemtextSite("A needle\n" + FillerLines(4096))
		capsule.Search(session, "/page")
		later := capsule.Search(session, "/page")
		Expect(later).To(Have(HitsAt(capsule.URL("/page"))))
		Expect(GapFor(later, "incomplete")).To(Have(Fields{"examples": []string{capsule.URL("/page")}}))
		Expect(ReadURL(session, capsule.URL("/page"), savedCopy)).To(Have(Fields{"incomplete": "size_cap"}))
	})

	It("A text that ends in its terminator is stored, though the server never closes.",
		ID("library/never-closes"), func() {
			session := StartTarget(OneSecondDeadline)
			hole := Gopher.Start()
			hole.Serve("/", MenuOf(ItemOn(hole.Server, "0Post", "/post")))
			hole.On("/post", fake.Send("A needle\r\n.\r\n"), fake.HoldOpen())
			for range 2 {
				Expect(hole.Search(session, "/")).To(Have(Fields{"total_hits": 1, "not_read": Absent}))
			}
			Expect(hole).To(HaveBeenAskedFor("/", "/post"))
		})

	DescribeTable("A file in an archive is denied by its own type, and by the archive's.", ID("library/policy/members"),
		func(denied string, hits int) {
			capsule := Gemini.Start()
			capsule.PublishListing("/", "Index", LinksTo("/a.zip")...)
			capsule.Serve("/a.zip", "20 application/zip\r\n"+file.Zip(
				file.Member{Name: "a.txt", Body: "A needle"},
				file.Member{Name: "b.html", Body: "<p>Another needle</p>"},
			))
			Expect(capsule.Search(StartTarget(), "/")).To(Have(Fields{"total_hits": 2}))
			session := StartTarget(Settings{"GEMINI_DENIED_MIME_TYPES": denied})
			Expect(SearchLibrary(session, "needle")).To(Have(Fields{"total_hits": hits}))
		},
		Entry("its own", "text/html", 1),
		Entry("the archive's", "application/zip", 0),
	)

	DescribeTable("A page goes when it is refused for good, and stays when it fails for now.", ID("library/gone"),
		func(reply string, hits int) {
			capsule := Gemini.Start()
			capsule.PublishNeedle()
			Expect(capsule.Search(Client, "/")).To(Have(Fields{"total_hits": 1}))
			capsule.Serve("/a/", reply)
			capsule.Search(Client, "/", Refresh)
			Expect(capsule.Search(Client, "/", NoRequests)).To(Have(Fields{"total_hits": hits}))
		},
		Entry("not found", "51\r\n", 0),
		Entry("now private", "60 Who\r\n", 0),
		Entry("moved away", "31 https://example.org/\r\n", 0),
		Entry("unavailable", "41\r\n", 1),
	)

	OnBoth(func(s *Site) {
		It("A page goes once robots.txt forbids it, though its copy is recent.", ID("library/gone/robots"), func() {
			s.PublishNeedle()
			s.Policy("")
			Expect(s.Search(StartTarget(ObeyingRobots), "/")).To(Have(Fields{"total_hits": 1}))
			s.Policy(GroupFor("indexer", "/a"))
			session := StartTarget(ObeyingRobots, WithoutCache)
			result := s.Search(session, "/")
			Expect(result).To(Have(NoHits))
			Expect(GapFor(result, "robots")).To(Have(Fields{"count": 1}))
			Expect(SearchLibrary(session, "needle")).To(Have(NoHits))
		})
	})

	DescribeTable("Today's settings apply to what comes out.", ID("library/policy"),
		func(stricter Settings) {
			capsule := Gemini.Start()
			post := capsule.PublishNeedle()
			capsule.Search(StartTarget(), "/")
			capsule.Close()
			session := StartTarget(stricter)
			Expect(SearchLibrary(session, "needle")).To(Have(NoHits))
			Expect(ReadURL(session, post)).To(Have(Fields{"kind": "error"}))
			Expect(SearchLibrary(StartTarget(), "needle")).To(Have(HitsAt(post)))
		},
		Entry("hosts", Settings{"GEMINI_ALLOWED_HOSTS": "localhost"}),
		Entry("ports", Settings{"GEMINI_ALLOWED_PORTS": "1965"}),
		Entry("types", Settings{"GEMINI_DENIED_MIME_TYPES": "text/gemini"}),
	)

	It("With a proxy the library is in memory, unless a path is named.",
		ID("library/proxy"), Source(DocsSecurity), func() {
			capsule := Gemini.Start()
			capsule.PublishNeedle()
			search := func(settings Settings) {
				session, _ := ThroughProxy(capsule.Server, settings)
				SearchSite(session, "gemini://site.onion/", ForNeedle)
				Expect(SearchLibrary(session, "needle")).To(Have(HitsAt("gemini://site.onion/a/")))
			}
			search(nil)
			Expect(libraryFiles()).To(BeEmpty(), "files")
			search(inLibraryFile())
			Expect(libraryFiles()).NotTo(BeEmpty(), "files")
		})

	It("With a damaged file, search works from memory and says so, save and list fail, and the file stays.",
		ID("library/damaged"), func() {
			const damaged = "These are someone's notes, and no database."
			WriteFile(libraryFile, damaged)
			session := StartTarget(inLibraryFile())
			hole := Gopher.Start()
			post := hole.PublishNeedle()
			saysSo := Fields{"library_error.code": "LIBRARY_UNAVAILABLE", "library_error.next_step": Words}
			Expect(hole.Search(session, "/")).To(Have(HitsAt(post), saysSo))
			Expect(SearchLibrary(session, "needle")).To(Have(HitsAt(post), saysSo))
			Expect(hole.Change(session, "save")).To(FailWith("LIBRARY_UNAVAILABLE"))
			Expect(listLibrary(session)).To(FailWith("LIBRARY_UNAVAILABLE"))
			Expect(ReadFile(libraryFile)).To(Equal(damaged))
		})
})

var _ = Describe("The saved copy", Extended, Source(DocsLibrary), func() {
	OnBoth(func(s *Site) {
		It("When a site cannot be reached, smolnet_read gives its copy, and any part of that.",
			ID("library/saved-copy"), func() {
				session := WithSettings(WithoutCache)
				post := s.PublishNeedle()
				s.PublishListing("/a/", "# Tea\nGreen\n# Coffee\nA needle")
				s.Search(session, "/")
				live := ReadURL(session, post)
				Expect(live).To(Have(Fields{"saved_at": Absent}))
				s.Close()

				saved := ReadURL(session, post)
				Expect(saved).To(Have(Fields{
					"text":            live.Text("text"),
					"saved_at":        Words,
					"site_error.code": "FETCH_ERROR",
				}))
				Expect(TextBlock(saved)).To(ContainSubstring(saved.Text("saved_at")), "text block")
				Expect(ReadURL(session, post, Args{"find": "needle"})).To(Have(Fields{"total_matches": 1}))
				Expect(ReadURL(session, post, Args{"section": "tea"})).To(Have(Fields{"text": "# Tea\nGreen\n"}))
				Expect(ReadURL(session, post, From(6))).To(Have(Fields{"text": HavePrefix("Green")}))
				Expect(ReadURL(session, post, Refresh)).To(FailWith("FETCH_ERROR"))
			})
	})

	It("That of a searched site never stands in for a refusal, nor for the reply to input.", ID("library/saved-copy/never"), func() {
		session := WithSettings(WithoutCache)
		capsule := Gemini.Start()
		post := capsule.PublishNeedle()
		capsule.Search(session, "/")
		capsule.Serve("/a/", "41\r\n")
		Expect(ReadURL(session, post)).To(FailWith("TEMPORARY_ERROR"))
		capsule.Close()
		Expect(ReadURL(session, post, Args{"input": "x"})).To(FailWith("FETCH_ERROR"))
		Expect(ReadURL(session, post)).To(Have(Fields{"saved_at": Words}))
	})
})
