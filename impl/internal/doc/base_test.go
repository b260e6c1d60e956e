package doc

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func TestABaseResolvesAsRFC3986Does(t *testing.T) {
	segments := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b.c", ".", "..", "", "..."}), 0, 6)
	_ = flag.Set("rapid.seed", "1")
	rapid.Check(t, func(t *rapid.T) {
		page := uri.Split("gemini://h/" + strings.Join(segments.Draw(t, "page"), "/") + "?secret")
		page.Path = uri.RemoveDots(page.Path)
		link := strings.Join(segments.Draw(t, "link"), "/") + rapid.SampledFrom([]string{"", "?q", "#f"}).Draw(t, "end")
		if got, want := baseOfURL(page.String()).Resolve(link), page.Resolve(link); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestLinksOverGopherGetAnItemType(t *testing.T) {
	for _, c := range []struct{ page, link, want string }{
		{"/h/doc/a.html", "/doc/b.html", "/h/doc/b.html"},
		{"/h/doc/a.html", "b.html#top", "/h/doc/b.html#top"},
		{"/h/doc/a.html", "../../../notes.TXT", "/0/notes.TXT"},
		{"/h/doc/a.html", "cat.png", "/I/doc/cat.png"},
		{"/h/doc/a.html", "../files/", "/1/files/"},
		{"/h/doc/a.html", "/", "/1/"},
		{"/h/doc/a.html", "book.epub", "/9/doc/book.epub"},
		{"/h/doc/a.html", "/0/README", "/0/README"},
		{"/h/doc/a.html", "/h/b.html", "/h/b.html"},
		{"/h/doc/a.html", "/1/b.html", "/h/1/b.html"},
		{"/h/doc/a.html", "./../b.html", "/h/b.html"},
		{"/h/doc/a.html", "//h/1/b", "/1/b"},
		{"/h/doc/a.html", "/0/", "/0/"},
		{"/h/doc/a.html", "/1/a.d", "/1/a.d"},
		{"/h/doc/a.html", "/7/find?tea", "/7/find?tea"},
		{"/h/doc/a.html", "/9/a.txt", "/9/a.txt"},
		{"/h/doc/a.html", "/I/a.gif", "/I/a.gif"},
		{"/h/doc/a.html", "/a/b.txt", "/0/a/b.txt"},
		{"/h/doc/a.html", "/10/b.txt", "/0/10/b.txt"},
		{"/h/doc/a.html", "a0/b.txt", "/0/doc/a0/b.txt"},
		{"/hdoc/a.html", "/b.html", "/h/b.html"},
		{"/é/doc/a.html", "b.html", "/h/doc/b.html"},
		{"/%", "b.html", "/hb.html"},
		{"/hdoc/a.html", "b.html", "/hdoc/b.html"},
		{"/hindex.html", "b.html", "/hb.html"},
		{"/%3B/doc/a.html", "b.html", "/h/doc/b.html"},
	} {
		if got := baseOfURL("gopher://h" + c.page).Resolve(c.link); got != "gopher://h"+c.want {
			t.Errorf("%s on %s is %s, want %s", c.link, c.page, got, c.want)
		}
	}
}

func TestADocumentMayNameAnotherBase(t *testing.T) {
	for base, want := range map[string]string{
		"sub/":                 "gemini://h/dir/sub/a.txt",
		"/sub/page":            "gemini://h/sub/a.txt",
		"//other/sub/":         "gemini://other/sub/a.txt",
		"gophers://other/1/b/": "gophers://other/0/b/a.txt",
	} {
		if got := baseOfURL("gemini://h/dir/page").Rebase(base).Resolve("a.txt"); got != want {
			t.Errorf("from %s: got %s, want %s", base, got, want)
		}
	}
	if got := baseOfURL("gemini://h/dir/page").Rebase("/sub/").Resolve("../../a"); got != "gemini://h/a" {
		t.Errorf("above the top of a new base lies %s", got)
	}
}
