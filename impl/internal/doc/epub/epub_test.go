package epub_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

func read(t *testing.T, members []file.Member) *doc.Document {
	t.Helper()
	document, err := readWithin(t, 1<<20, members)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

// changed replaces a part of the members' names by one text, and of their bodies by another.
func changed(members []file.Member, part, inNames, inBodies string) []file.Member {
	members = slices.Clone(members)
	for i, member := range members {
		members[i].Name = strings.ReplaceAll(member.Name, part, inNames)
		members[i].Body = strings.ReplaceAll(member.Body, part, inBodies)
	}
	return members
}

func TestPathsAreURLsOrNames(t *testing.T) {
	for _, c := range []struct{ part, name, written string }{
		{"book/", "my böok/", "my%20b%C3%B6ok/"},
		{"text/", "my téxt/", "my%20t%C3%A9xt/"},
		{"book/", "a%20b/", "a%20b/"},
		{"text/", "No #1/", "No #1/"},
	} {
		book := changed(file.EPUBMembers("T", "Tea"), c.part, c.name, c.written)
		if got := read(t, book).Text.String(); got != "Tea\n" {
			t.Errorf("%s, written as %s, gives %q", c.name, c.written, got)
		}
	}
}

func TestTheContentsAreTheOutline(t *testing.T) {
	chapters := []string{
		`<p>LEAVES</p><p>Pick them.<a id="dry"/></p><p>Spread them.</p><h1>Rain</h1>`,
		`<h2>II. <a id="é"/>Water</h2><p>Boil it.</p>`,
		`<div><img src="pot.png"/></div><h1>The Pot</h1>`,
	}
	const navigation = `<html><nav epub:type="landmarks"><ol><li><a href="text/1.xhtml">No</a></li></ol></nav>
		<nav epub:type="toc"><h1>Contents</h1><ol>
		<li><span>Before</span><ol>
			<li><a href="text/1.xhtml">1.&nbsp;<i>Leaves</i></a></li>
			<li><a href="text/1.xhtml#dry"><ruby>Drying<rt>no</rt></ruby></a></li></ol></li>
		<li><a href="text/2.xhtml#%C3%A9">Water</a></li>
		<li><a href="text/3.xhtml">The<br/>pot</a></li></ol></nav>
		<nav epub:type="page-list"><ol><li><a href="text/1.xhtml">9</a></li></ol></nav></html>`
	point := func(label, link, inside string) string {
		return "<navPoint><navLabel><text>" + label + `</text></navLabel><content src="text/` + link + `"/>` +
			inside + "</navPoint>"
	}
	ncx := "<ncx><docTitle><text>No</text></docTitle><navMap>" +
		point("Before", "1.xhtml", point("1. Leaves", "1.xhtml", "")+point("Drying", "1.xhtml#dry", "")) +
		point("Water", "2.xhtml#é", "") + point("The pot", "3.xhtml", "") + "</navMap></ncx>"
	const want = "# Before\n## 1. Leaves\nPick them.\n## Drying\nSpread them.\n### Rain\n" +
		"# II. Water\nBoil it.\n# The pot\n=> gemini://h/b#book/text/pot.png\n"

	for kind, contents := range map[string]string{
		`properties="scripted nav"`:             navigation,
		`media-type="application/x-dtbncx+xml"`: ncx,
	} {
		book := file.WithContents(file.EPUBMembers("T", chapters...), kind, contents)
		if got := read(t, book).Text.String(); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", kind, got, want)
		}
	}
}

func TestBrokenContentsCostNoText(t *testing.T) {
	for _, contents := range []string{"", "<<", `<nav epub:type="toc"></li><li><a href="gone">A</a><li></nav>`} {
		book := file.WithContents(file.EPUBMembers("T", "<h2>Tea</h2>"), `properties="nav"`, contents)
		if got := read(t, book).Text.String(); got != "## Tea\n" {
			t.Errorf("%s gives %q", contents, got)
		}
	}
}

func TestMarkupCountsAQuarterAndALongerBookIsClipped(t *testing.T) {
	chapter := "Tea<!--" + strings.Repeat("markup", 20_000) + "-->" // nine would pass the limit
	for chapters, want := range map[int]int{30: 30, 40: 31} {
		book := read(t, file.EPUBMembers("T", slices.Repeat([]string{chapter}, chapters)...))
		if got := strings.Count(book.Text.String(), "Tea"); got != want || book.Clipped != (want < chapters) {
			t.Errorf("%d of %d chapters were read; clipped: %t", got, chapters, book.Clipped)
		}
	}
}

func TestTextCountsInFull(t *testing.T) {
	chapter := strings.Repeat("a", 600_000)
	if book := read(t, file.EPUBMembers("T", chapter, chapter)); book.Text.Chars() > 1<<20 || !book.Clipped {
		t.Errorf("it has %d characters; clipped: %t", book.Text.Chars(), book.Clipped)
	}
}

func TestABookOfPicturesSaysSo(t *testing.T) {
	if book := read(t, file.EPUBMembers("T", "<svg><path/></svg>", `<img src="a.png"/>`)); book.Note == "" {
		t.Errorf("it has no note, and the text %q", book.Text)
	}
	book := read(t, file.EPUBMembers("T", "<svg><path/></svg>", "<svg><text>Tea</text></svg>"))
	if book.Note != "" || book.Text.String() != "Tea\n" {
		t.Errorf("it has the note %q, and the text %q", book.Note, book.Text)
	}
}
