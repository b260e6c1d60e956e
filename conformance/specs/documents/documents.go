package documents

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// holding returns a capsule with a file at /f, whose name and label tell nothing, and that file's URL.
func holding(body string) (capsule *Site, url string) {
	capsule = Gemini.Start()
	capsule.Serve("/f", "20 application/octet-stream\r\n"+body)
	return capsule, capsule.URL("/f")
}

var _ = Describe("Documents", Extended, Source(DocsDocuments), func() {
	members := []file.Member{
		{Name: "index.gmi", Body: "# Tea\n=> notes/green%20tea.gmi Green\n"},
		{Name: "notes/green tea.gmi", Body: "# Green\nSteep it briefly.\n# Black\nBoil it.\n=> ../index.gmi Up\n"},
		{Name: "leaf.png", Body: asPNG.file(blankImage(4, 3))},
		{Name: "song.ogg", Body: "OggS\x00\x02\x00"},
	}
	const green = "#notes/green%20tea.gmi"

	DescribeTable("A text is read, though it is sent as a binary or compressed.", ID("read/document/text"),
		func(body string) {
			_, url := holding(body)
			Expect(ReadURL(Client, url)).To(Have(Fields{"kind": "page", "text": HavePrefix("Tea from a")}))
			hole := Gopher.Start()
			hole.Serve("/README", body)
			Expect(ReadURL(Client, hole.URL("/9/README"))).To(Have(Fields{"text": HavePrefix("Tea from a")}))
			Expect(Client.Gopher(hole.URL("/9/README"))).To(Have(Fields{"kind": "binary"}))
		},
		Entry("as it is", "Tea from a text.\n"),
		Entry("gzip", file.Gzip("Tea from a gzip file.\n")),
		Entry("bzip2", file.Bzip2),
		Entry("xz", file.XZ),
	)

	DescribeTable("An archive is a page of links to its members, which are all read from one download.",
		ID("read/document/archive"),
		func(body string) {
			session := WithSettings(WithoutCache)
			capsule, url := holding(body)
			Expect(ReadURL(session, url)).To(Have(Fields{"text": ContainSubstring("=> " + url + green + " ")}))
			Expect(ReadURL(session, url+"#index.gmi")).To(Have(Fields{
				"url":  url + "#index.gmi",
				"text": "# Tea\n=> " + url + green + " Green\n",
			}))
			Expect(ReadURL(session, url+green, Args{"section": "Black"})).To(Have(Fields{
				"text": "# Black\nBoil it.\n=> " + url + "#index.gmi Up\n",
			}))
			Expect(ReadURL(session, url+green, Args{"find": "steep"})).To(Have(Fields{"total_matches": 1}))
			Expect(attachedImage(ReadURL(session, url+"#leaf.png"))).To(Have(Fields{"Width": 4}))
			describedOnly(ReadURL(session, url+"#song.ogg"), "audio/ogg", len(members[3].Body))
			Expect(capsule).To(HaveBeenAskedFor("/f"))
		},
		Entry("zip", file.Zip(members...)),
		Entry("tar", file.Tar(members...)),
		Entry("compressed tar", file.Gzip(file.Tar(members...))),
	)

	It("A fragment does not keep a page, or an archive that is refreshed, from being requested again.",
		ID("read/document/fragment"), func() {
			session := WithSettings(WithoutCache)
			capsule, url := holding(file.Zip(members...))
			for range 2 {
				Expect(ReadURL(session, url+green, Args{"refresh": true})).To(Have(Fields{"title": "Green"}))
				Expect(ReadURL(session, capsule.URL("/page#top"))).To(Have(Fields{"url": capsule.URL("/page")}))
			}
			Expect(capsule).To(HaveBeenAskedFor("/f", "/page", "/f", "/page"))
		})

	It("A member that is missing, or whose path has .., is refused.", ID("read/document/bad-member"), func() {
		_, url := holding(file.Tar(members[0], file.Member{Name: "../out", Body: Secret}))
		Expect(ReadURL(Client, url+"#index.gmi")).To(Have(Fields{"title": "Tea"}))
		Expect(ReadURL(Client, url+"#missing")).To(FailWith("INVALID_REQUEST"))
		Expect(ReadURL(Client, url+"#../out")).To(FailWith("INVALID_REQUEST"))
	})

	It("Denied media types are denied inside an archive and a compressed file.", ID("read/document/denied"), func() {
		session := WithSettings(Gemini.Setting("DENIED_MIME_TYPES", "Text/HTML, image/*"))
		_, url := holding(file.Zip(members...))
		Expect(ReadURL(session, url+green)).To(Have(Fields{"title": "Green"}))
		Expect(ReadURL(session, url+"#leaf.png")).To(FailWith("CONTENT_FILTERED"))
		_, url = holding(file.Gzip("<html><p>" + Secret))
		Expect(ReadURL(session, url)).To(FailWith("CONTENT_FILTERED"))
	})

	It("Unpacked bytes count against the response size limit.", ID("read/document/bomb"), func() {
		session := WithSettings(SmallReplies)
		_, url := holding(file.Gzip(strings.Repeat("a", 2048)))
		Expect(ReadURL(session, url)).To(Have(Fields{"kind": "page"}))
		bomb := file.Gzip(strings.Repeat("a", 2049))
		_, url = holding(bomb)
		describedOnly(ReadURL(session, url), "application/gzip", len(bomb))
	})

	It("An EPUB is one page, in reading order.", ID("read/document/epub"), func() {
		book := file.EPUBMembers("On Tea", "<h1>Leaves</h1><p>Pick them.</p>", `<h1>Water</h1><img src="../pot.png"/>`)
		_, url := holding(file.Zip(book...))
		Expect(ReadURL(Client, url)).To(Have(Fields{
			"title": "On Tea",
			"text":  "# Leaves\nPick them.\n# Water\n=> " + url + "#book/pot.png\n",
		}))
	})

	It("A PDF is its text under a heading for each page, and one without text is only described.",
		ID("read/document/pdf"), func() {
			session := WithSettings(Settings{"XDG_CACHE_HOME": file.CacheHome()})
			_, url := holding(file.PDF("Green tea", "Black tea"))
			Expect(ReadURL(session, url, Args{"section": "Page 2"})).To(Have(Fields{"text": "# Page 2\nBlack tea\n"}))
			Expect(ReadURL(session, url, Args{"find": "tea"})).To(Have(Fields{"total_matches": 2}))
			for _, body := range []string{file.PDF(""), file.EncryptedPDF(), "%PDF-1.4\n"} {
				_, url := holding(body)
				describedOnly(ReadURL(session, url), "application/pdf", len(body))
			}
		})

	DescribeTable("A search finds words inside a document, with one request, and the hit's URL opens it.",
		ID("search/document"),
		func(name, body, member string) {
			session := WithSettings(WithoutCache, Settings{"XDG_CACHE_HOME": file.CacheHome()})
			capsule := Gemini.Start()
			capsule.Serve("/", GemtextHeader+"=> "+name+"\n")
			capsule.Serve(name, "20 application/octet-stream\r\n"+body)
			url := capsule.URL(name) + member
			Expect(capsule.Search(session, "/")).To(Have(Fields{"hits.*.url": []string{url}}))
			Expect(capsule).To(HaveBeenAskedFor("/", name))
			Expect(ReadURL(session, url, Args{"find": "needle"})).To(Have(Fields{"total_matches": 1}))
		},
		Entry("gzip", "/a.txt.gz", file.Gzip("A needle"), ""),
		Entry("PDF", "/a.pdf", file.PDF("Hay", "A needle"), ""),
		Entry("EPUB", "/a.epub", file.Zip(file.EPUBMembers("Hay", "Hay", "A needle")...), ""),
		Entry("tar in zip", "/a.zip", file.Zip(members[0], file.Member{
			Name: "in.tar",
			Body: file.Tar(file.Member{Name: "b c.txt", Body: "A needle"}),
		}), "#in.tar/b%20c.txt"),
	)

	DescribeTable("HTML keeps what its layout says.", ID("read/html/layout"),
		func(html, pattern string) {
			Expect(readFile("text/html", html)).To(Have(Fields{"text": MatchRegexp(pattern)}))
		},
		Entry("empty cell", "<table><tr><td>Green tea</td><td></td><td>4</td></tr></table>", `Green tea \| +\| 4`),
		Entry("numbers", "<ol start=3><li>Boil<li>Pour</ol>", `3\. Boil\n4\. Pour`),
		Entry("letters", "<ol type=a start=26><li>Boil<li>Pour</ol>", `^z\. Boil\naa\. Pour`),
		Entry("inline picture", `<p>Tea</p><img src="data:image/png;base64,AAAA">`, `^Tea\n$`),
		Entry("noscript", "<noscript><p>Plain tea</p></noscript>", `^Plain tea\n`),
		Entry("refresh", `<meta http-equiv="refresh" content="0; url=/new">`, `=> gemini://\S+/new\b`),
		Entry("frames", `<frameset><frame src="/menu"></frameset>`, `=> gemini://\S+/menu\b`),
	)

	It("A link in HTML that is served over Gopher opens the selector that it names.", ID("read/html/gopher"), func() {
		hole := Gopher.Start()
		hole.Serve("/doc/a.html", `<a href="/doc/b.html">B</a>`)
		link := strings.Fields(ReadURL(Client, hole.URL("/h/doc/a.html")).Text("text"))[1]
		Expect(ReadURL(Client, link)).To(Have(Fields{"kind": "page"}))
		Expect(hole).To(HaveBeenAskedFor("/doc/a.html", "/doc/b.html"))
	})
})
