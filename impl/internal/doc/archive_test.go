package doc_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const zipURL = "gemini://h/a.zip"

func member(name, body string) doc.Member {
	read := func(ctx context.Context, allowance *doc.Allowance) (string, error) {
		return body, allowance.Take(ctx, len(body))
	}
	return doc.Member{Name: name, Size: len(body), Read: read}
}

func archiveOf(t *testing.T, source doc.Source, members ...doc.Member) *doc.Archive {
	t.Helper()
	archive, err := doc.NewArchive(source, members)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func open(t *testing.T, archive *doc.Archive, name, body string) doc.Source {
	t.Helper()
	source, err := archive.Open(t.Context(), member(name, body), doc.NewAllowance(1000, nil))
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestAnArchiveKeepsTheLastOfANameAndNoResourceForks(t *testing.T) {
	archive := archiveOf(t, doc.Source{},
		member("._a", ""), member("b", ""), member("a", "1"), member("d/._b", ""), member("._d/.c", ""), member("a", "22"))
	var got strings.Builder
	for _, m := range archive.Members {
		fmt.Fprint(&got, m.Name, ":", m.Size, " ")
	}
	if a, _ := archive.Member("a"); got.String() != "b:0 a:2 ._d/.c:0 " || a.Size != 2 {
		t.Errorf("got %s, and %+v", &got, a)
	}
}

func TestAPathNamesAMemberAFolderOrTheInsideOfAMember(t *testing.T) {
	longest := strings.Repeat("x", 1024)
	var members []doc.Member
	for name := range strings.FieldsSeq("index.gmi a/index.html a/index.gmi b/index.html c c/index.gmi d/e.zip ..f " + longest) {
		members = append(members, member(name, ""))
	}
	archive := archiveOf(t, doc.Source{}, members...)
	for path, want := range map[string]string{
		"": "index.gmi|", "/": "index.gmi|", "a/": "a/index.gmi|", "b": "b/index.html|", "c": "c|", "/c": "c|", "..f": "..f|",
		"d/e.zip/g/h": "d/e.zip|g/h", longest + "/g": longest + "|g",
	} {
		if found, rest, err := archive.Find(path); err != nil || found.Name+"|"+rest != want {
			t.Errorf("%q leads to %s, then %q, %v", path, found.Name, rest, err)
		}
	}
	for path, isMissing := range map[string]bool{"d": true, "C": true, "d/e.zipper": true, "c/..": false, "../c": false} {
		if _, _, err := archive.Find(path); err == nil || errors.Is(err, doc.ErrNoSuchMember) != isMissing {
			t.Errorf("%q gives %v", path, err)
		}
	}
}

func TestMembersAreOpenedTwoLevelsDeep(t *testing.T) {
	outer := archiveOf(t, doc.Source{Key: "key", URL: zipURL})
	inner := archiveOf(t, open(t, outer, "b c.zip", ""))
	inner.DeclareCharset("koi8-r")
	page := open(t, inner, "d/e f.gmi", "\xde\xc1\xca")
	for _, c := range []struct{ got, want string }{
		{page.URL, zipURL + "#b%20c.zip/d/e%20f.gmi"},
		{page.Key, "key#b%20c.zip/d/e%20f.gmi"},
		{page.FileName(), "e f.gmi"},
		{page.Media.Type, text.Gemtext},
		{page.Text().Text, "чай"},
		{fmt.Sprint(page.Allowance.Left()), "997"},
		{page.Base().Resolve("g?q#top"), zipURL + "#b%20c.zip/d/g"},
		{page.Base().Resolve("../../../g"), zipURL + "#b%20c.zip/g"},
		{page.Base().Resolve("//other/g"), "gemini://other/g"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
	if _, err := doc.NewArchive(page, nil); !doc.IsUnreadable(err) {
		t.Errorf("a third level gives %v", err)
	}
}

func TestWhyAMemberIsNotOpened(t *testing.T) {
	archive := archiveOf(t, doc.Source{Denies: func(mediaType string) bool { return mediaType == text.HTML }})
	errorOf := func(m doc.Member) error {
		_, err := archive.Open(t.Context(), m, doc.NewAllowance(3, nil))
		return err
	}
	if err := errorOf(doc.Member{Problem: "It is encrypted."}); !doc.IsUnreadable(err) || err.Error() != "It is encrypted." {
		t.Errorf("an encrypted one gives %v", err)
	}
	if err := errorOf(member("a", "1234")); !doc.IsUnreadable(err) {
		t.Errorf("a large one gives %v", err)
	}
	if denied, ok := errors.AsType[*fault.Fault](errorOf(member("a.html", ""))); !ok || denied.MIMEType != text.HTML {
		t.Errorf("a denied one gives %v", denied)
	}
}

func TestAnArchiveCountsItsMembersAndABodyThatWasUnpacked(t *testing.T) {
	body := strings.Repeat("x", 100)
	sizeOf := func(source doc.Source) int {
		return (&doc.Document{Archive: archiveOf(t, source, member("tea", ""), member("jam", ""))}).Size("")
	}
	const members = 2 * (600 + 2*len("tea"))
	_, uncompressed := decodeAs(t, doc.Source{URL: "gemini://h/a.gz", Media: text.Media{Type: packed}, Body: "\x00" + body})
	got := fmt.Sprint(sizeOf(doc.Source{Body: body}), sizeOf(open(t, archiveOf(t, doc.Source{}), "a", body)), sizeOf(uncompressed))
	if want := fmt.Sprint(members, members+100, members+100); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
