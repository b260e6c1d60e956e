package epub_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/archive"
)

const (
	container   = "META-INF/container.xml"
	encryption  = "META-INF/encryption.xml"
	packageFile = "book/content.opf"
	chapterOne  = "book/text/1.xhtml"

	png       = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
	scrambled = "\x8f\x01\xd3\x00\x7f\xa2\x10\xee"
)

func readWithin(t *testing.T, limit int, members []file.Member) (*doc.Document, error) {
	source := doc.Source{URL: "gemini://h/b", Body: file.Zip(members...), Allowance: doc.NewAllowance(limit, nil)}
	return archive.DecodeZip(t.Context(), source)
}

func without(members []file.Member, name string) []file.Member {
	return slices.DeleteFunc(slices.Clone(members), func(member file.Member) bool { return member.Name == name })
}

func with(members []file.Member, name, body string) []file.Member {
	return append(without(members, name), file.Member{Name: name, Body: body})
}

func bodyOf(members []file.Member, name string) string {
	return members[slices.IndexFunc(members, func(member file.Member) bool { return member.Name == name })].Body
}

// padded adds spaces to a member until it has size bytes.
func padded(members []file.Member, name string, size int) []file.Member {
	body := bodyOf(members, name)
	return with(members, name, body+strings.Repeat(" ", size-len(body)))
}

// withNavigation gives a book a table of contents that holds items.
func withNavigation(members []file.Member, items string) []file.Member {
	return file.WithContents(members, `properties="nav"`, `<nav epub:type="toc"><ol>`+items+"</ol></nav>")
}

func checkText(t *testing.T, members []file.Member, want string) {
	t.Helper()
	if got := read(t, members).Text.String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	book := file.EPUBMembers("T", "Tea")
	for name, c := range map[string]struct {
		members []file.Member
		cause   string
	}{
		"broken container":     {with(book, container, "<"), "damaged"},
		"empty container":      {with(book, container, "<container/>"), "damaged"},
		"no package file":      {without(book, packageFile), "damaged"},
		"broken package file":  {with(book, packageFile, "<"), "damaged"},
		"package file outside": {changed(book, packageFile, "../a.opf", "../a.opf"), ".. segment"},
		"empty spine":          {file.EPUBMembers("T"), "no chapters"},
		"DRM":                  {with(with(book, encryption, ""), chapterOne, scrambled), "DRM"},
		"long first chapter":   {padded(book, chapterOne, 2000), "size limit"},
		"long package file":    {padded(book, packageFile, 2000), "size limit"},
	} {
		if _, err := readWithin(t, 2000, c.members); !doc.IsUnreadable(err) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want %q", name, err, c.cause)
		}
	}
}

func TestAPackageFileMayHave1MiB(t *testing.T) {
	book := file.EPUBMembers("T", "Tea")
	if _, err := readWithin(t, 2<<20, padded(book, packageFile, 1<<20)); err != nil {
		t.Error(err)
	}
	if _, err := readWithin(t, 2<<20, padded(book, packageFile, 1<<20+1)); !doc.IsUnreadable(err) {
		t.Errorf("one byte more gives %v", err)
	}
}

func TestContentsOfMoreThan1MiBAreIgnored(t *testing.T) {
	book := withNavigation(file.EPUBMembers("T", "Tea"), `<li><a href="text/1.xhtml">Leaves</a></li>`)
	for size, want := range map[int]string{1 << 20: "# Leaves\nTea\n", 1<<20 + 1: "Tea\n"} {
		if got, err := readWithin(t, 2<<20, padded(book, "book/toc", size)); err != nil || got.Text.String() != want {
			t.Errorf("%d bytes give %+v, %v", size, got, err)
		}
	}
}

func TestScrambledFontsAreNoDRM(t *testing.T) {
	book := with(file.EPUBMembers("T", ""), encryption, "")
	for _, chapter := range []string{"<HTML>Tea", `<?xml version="1.0"?><p>Tea`, "<svg><text>Tea</text></svg>"} {
		checkText(t, with(book, chapterOne, chapter), "Tea\n")
	}
	checkText(t, with(book, chapterOne, png), "=> gemini://h/b#book/text/1.xhtml\n")
}

func TestAChapterWithoutTextKeepsItsPlaceAndItsEntry(t *testing.T) {
	book := withNavigation(file.EPUBMembers("T", "", "Boil it."), `<li><a href="text/1.xhtml#top">Leaves</a></li>`)
	checkText(t, without(book, chapterOne), "# Leaves\n(A part of the book is missing here.)\nBoil it.\n")
	checkText(t, with(book, chapterOne, png), "# Leaves\n=> gemini://h/b#book/text/1.xhtml\nBoil it.\n")
}

func TestTheTitleIsTheFirstThatHasWords(t *testing.T) {
	const latin1 = `<?xml version="1.0" encoding="ISO-8859-1"?><package`
	book := file.EPUBMembers("</dc:title><dc:title>Th\xe9 & caf&eacute;&#x202e;</dc:title><dc:title>No", "<h1>Leaves</h1>")
	if got := read(t, changed(book, "<package", "", latin1)).Title(); got != "Thé & café" {
		t.Errorf("got %q", got)
	}
}

func TestTheFirstPackageFileCounts(t *testing.T) {
	book := changed(file.EPUBMembers("T", "Tea"), "</rootfiles>", "", `<rootfile full-path="other.opf"/></rootfiles>`)
	checkText(t, book, "Tea\n")
}

func TestABookHasMembersButTheirTextIsItsOwn(t *testing.T) {
	book := read(t, file.EPUBMembers("T", "Tea", `<img src="a.png"/>`))
	if _, found := book.Archive.Member(chapterOne); !found || !book.Archive.IsInText || book.Note != "" {
		t.Errorf("it has the note %q, and the archive %+v", book.Note, book.Archive)
	}
}

func TestANoteInALaterChapterGetsItsMark(t *testing.T) {
	book := file.EPUBMembers("T", `Tea<a href="2.xhtml#n">1</a>`, `<p epub:type="endnote" id="n">Green.</p>`)
	checkText(t, book, "Tea[1]\n=> gemini://h/b#book/text/2.xhtml [1]\n[1] Green.\n")
}

func TestWhichItemsAreEntries(t *testing.T) {
	const leaves = `<a href="text/1.xhtml">Leaves</a>`
	for items, want := range map[string]string{
		"<li>No link</li><li>" + leaves + "</li>":                             "# Leaves\n",
		"<li>Book<ol><li>Part<ol><li>" + leaves + "</li></ol></li></ol></li>": "# Book\n## Part\n### Leaves\n",
		"<li>Part<ol><li>" + leaves + "</li>no<br/><a href='no'/></ol></li>":  "# Part\n## Leaves\n",
		`<li><a href="text/1.xhtml"> </a></li>`:                               "",
		`<li><a href="text/1.xhtml">Lea&#x202e;<rp>(</rp>ves</a></li>`:        "# Leaves\n",
	} {
		checkText(t, withNavigation(file.EPUBMembers("T", "Tea"), items), want+"Tea\n")
	}
}

func TestAPartWithALinkOfItsOwnStartsThere(t *testing.T) {
	const items = `<li><a href="text/1.xhtml">Part</a><ol><li><a href="text/2.xhtml">Leaves</a></li></ol></li>`
	checkText(t, withNavigation(file.EPUBMembers("T", "A motto", "Tea"), items), "# Part\nA motto\n## Leaves\nTea\n")
}

func TestOnlyTheListOfTheNavigationHasEntries(t *testing.T) {
	const contents = `<body epub:type="toc"><ol><li><a href="text/1.xhtml">No</a></li></ol>
		<nav epub:type="toc"><h1>The<br/>contents</h1><ol><li><a href="text/1.xhtml">Leaves</a></li></ol></nav></body>`
	checkText(t, file.WithContents(file.EPUBMembers("T", "Tea"), `properties="nav"`, contents), "# Leaves\nTea\n")
}

func TestAnEntryMayLeadIntoTheContentsThemselves(t *testing.T) {
	book := withNavigation(file.EPUBMembers("T", "Tea"), `<li><a href="#top">Contents</a></li><li>No link</li>`)
	book = with(book, "book/toc", `<html><p id="top">Read on.</p>`+bodyOf(book, "book/toc")+"</html>")
	book = changed(book, "<spine>", "", `<spine><itemref idref="toc"/>`)
	checkText(t, book, "# Contents\nRead on.\n1. Contents\n2. No link\nTea\n")
}

func TestAURLIsPreferredToANameThatIsSpelledTheSame(t *testing.T) {
	book := changed(file.EPUBMembers("T", "Tea"), "text/", "a b/", "a%20b/")
	checkText(t, with(book, "book/a%20b/1.xhtml", "No"), "Tea\n")
}

func TestAChapterThatJustFitsIsRead(t *testing.T) {
	first := strings.Repeat("Tea", 50) + "\n" // all of it is text, and counts
	book := with(file.EPUBMembers("T", "", "Boil it."), chapterOne, first)
	size := 0
	for _, member := range without(book, "mimetype") {
		size += len(member.Body)
	}
	for limit, want := range map[int]string{size: first + "Boil it.\n", size - 1: first} {
		got, err := readWithin(t, limit, book)
		if err != nil || got.Text.String() != want || got.Clipped != (limit < size) {
			t.Errorf("%d of %d bytes give %+v, %v", limit, size, got, err)
		}
	}
}

func TestAChapterCountsOnlyItsOwnText(t *testing.T) {
	prose, markup := strings.Repeat("a", 8000), "<!--"+strings.Repeat("a", 4000)+"-->"
	book, err := readWithin(t, 20_000, file.EPUBMembers("T", prose, markup, markup, markup, markup))
	if err != nil || book.Clipped {
		t.Errorf("the book is clipped, or gives %v", err)
	}
}

func TestABookThatItsLinksMultiplyIsClipped(t *testing.T) {
	links := `<base href="` + strings.Repeat("a", 8000) + `/"/>` + strings.Repeat(`<img src="b"/>`, 2200)
	book := read(t, with(file.EPUBMembers("T", links, ""), "book/text/2.xhtml", strings.Repeat(" ", 1<<20)))
	if !book.Clipped {
		t.Errorf("it has %d characters, and is not clipped", book.Text.Chars())
	}
}
