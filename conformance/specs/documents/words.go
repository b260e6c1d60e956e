package documents

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("A document's words", Extended, Source(DocsDocuments), func() {
	DescribeTable("Markup that is no part of a sentence never joins its words or numbers.", ID("read/document/markup"),
		func(chapter, sentence string) {
			_, url := holding(file.Zip(file.EPUBMembers("Tea", chapter)...))
			Expect(ReadURL(Client, url)).To(Have(Fields{"text": HavePrefix(sentence + "\n")}))
		},
		Entry("ruby", "<ruby>図<rt>と</rt>書<rt>しょ</rt>館<rt>かん</rt></ruby>", "図書館"),
		Entry("fraction", "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1/2"),
		Entry("power", "<math><msup><mn>10</mn><mn>3</mn></msup></math>", "10^3"),
		Entry("page number", `12<span hidden="" epub:type="pagebreak">34</span> pounds`, "12 pounds"),
		Entry("note", `12<a epub:type="noteref" href="#n">3</a> pounds`, "12[3] pounds"),
		Entry("CDATA", "<![CDATA[a > b]]>", "a > b"),
		Entry("SVG", "<svg><text>Tea</text></svg>", "Tea"),
	)

	OnEach(LinkedProtocols, func(s *Site) {
		It("A line separator parts two words, in a text and in a label.", ID("read/document/separator"), func() {
			s.PublishListing("/", "green\u2028tea", Link("/a/", "black\u2029tea"))
			Expect(ReadURL(Client, s.ListingURL("/"))).To(Have(Fields{"text": MatchRegexp(`green tea\n.* black tea`)}))
		})
	})

	It("A book's own contents are its outline.", ID("read/document/contents"), func() {
		const contents = `<nav epub:type="toc"><ol><li><a href="text/1.xhtml">Leaves</a></li>` +
			`<li><a href="text/2.xhtml">Water</a></li></ol></nav>`
		book := file.EPUBMembers("Tea", "<p>Pick them.</p>", "<p>Boil it.</p>")
		_, url := holding(file.Zip(file.WithContents(book, `properties="nav"`, contents)...))
		Expect(ReadURL(Client, url, Args{"format": "outline"})).To(Have(Fields{
			"headings.*.text": []string{"Leaves", "Water"},
		}))
		Expect(ReadURL(Client, url, Args{"section": "Water"})).To(Have(Fields{"text": "# Water\nBoil it.\n"}))
	})

	DescribeTable("A document that gives no text says why.", ID("read/document/no-text"),
		func(body string) {
			_, url := holding(body)
			Expect(ReadURL(Client, url)).To(Have(Fields{"kind": "page", "note": Words}))
		},
		Entry("a book of drawings", file.Zip(file.EPUBMembers("Tea", "<svg><path/></svg>")...)),
		Entry("a page of scripts", "<html><script>brew()</script></html>"),
		Entry("an empty file", file.Gzip("")),
	)

	DescribeTable("A PDF is read as it is shown.", ID("read/document/pdf-page"),
		func(inPage, want string) {
			_, url := holding(file.Draft{Pages: []string{"First\nLast"}, InEachPage: inPage}.PDF())
			session := WithSettings(Settings{"XDG_CACHE_HOME": file.CacheHome()})
			Expect(ReadURL(session, url)).To(Have(Fields{"text": "# Page 1\n" + want}))
		},
		Entry("turned", "/Rotate 90", "First\nLast\n"),
		Entry("filled in", "/Annots[<</Subtype/Widget/FT/Tx/T(Name)/V(Ada)>>]", "First\nLast\n[Name] Ada\n"),
	)

	It("A gempub is read in the charset that it declares.", ID("read/document/gempub-charset"), func() {
		const tea = "\xde\xc1\xca"
		_, url := holding(file.Zip(
			file.Member{Name: "metadata.txt", Body: "title: " + tea + "\r\ncharset: KOI8-R\r\n"},
			file.Member{Name: "index.gmi", Body: tea + "\n"},
		))
		Expect(ReadURL(Client, url)).To(Have(Fields{"title": "чай"}))
		Expect(ReadURL(Client, url+"#index.gmi")).To(Have(Fields{"text": "чай\n"}))
	})

	It("The charset argument applies to the names in an archive.", ID("read/document/names"), func() {
		_, url := holding(file.Zip(file.Member{Name: "\x92\x83.txt", Body: "\x92\x83\n"}))
		japanese := Args{"charset": "shift_jis"}
		Expect(ReadURL(Client, url, japanese)).To(Have(Fields{"text": ContainSubstring(url + "#%E8%8C%B6.txt 茶.txt")}))
		Expect(ReadURL(Client, url+"#%E8%8C%B6.txt", japanese)).To(Have(Fields{"text": "茶\n"}))
	})
})
