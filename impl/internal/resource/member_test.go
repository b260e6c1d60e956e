package resource_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const sizeLimit = 1 << 20

// shelf is a capsule that holds one file, without a telling name or label, and a loader without a cache.
type shelf struct {
	*testing.T
	loader *resource.Loader
	site   *fake.Server
}

func shelve(t *testing.T, body string) shelf {
	s := shelf{T: t, site: apptest.Site(t, fake.Gemini)}
	s.site.Serve("/f", "20 application/octet-stream\r\n"+body)
	s.loader = apptest.New(t, func(all *settings.Settings) {
		all.Gemini.MaxResponseSize = sizeLimit
		all.Gemini.CacheEnabled = false
		all.Gemini.RespectRobotsTxt = false
	}).Loader
	return s
}

// read returns the text at a URL, with F for the file's own, or else what went wrong.
func (s shelf) read(fragment string) string {
	loaded, err := s.loader.Load(s.Context(), open(s.T, s.loader, s.site.URL("/f")+fragment), resource.Options{})
	if err != nil {
		return "error: " + err.Error()
	}
	return strings.ReplaceAll(loaded.Document.Text.String(), s.site.URL("/f"), "F")
}

func (s shelf) expect(fragment, want string) {
	s.Helper()
	if got := s.read(fragment); !strings.Contains(got, want) {
		s.Errorf("%q is %.300q, want %q", fragment, got, want)
	}
}

func member(name, body string) file.Member { return file.Member{Name: name, Body: body} }

// rawZip holds one member with any header.
func rawZip(header zip.FileHeader, packed string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	header.CompressedSize64 = uint64(len(packed))
	entry, _ := archive.CreateRaw(&header)
	_, _ = entry.Write([]byte(packed))
	_ = archive.Close()
	return out.String()
}

func TestFilesAsTheyAreReallyServed(t *testing.T) {
	tea := member("./docs//tea.txt", "Tea\n")
	likeAJar := append([]file.Member{member("META-INF/", "")}, file.EPUBMembers("T", "Tea")...)
	fromMacOS := file.Zip(member("__MACOSX/._a", "\x00\x05"), member("._a", "\x00\x05"), member("a", ""))
	for name, c := range map[string]struct{ body, fragment, want string }{
		"a script":            {"#!/bin/sh\necho tea\n", "", "echo tea"},
		"a text like an exe":  {"MZ motorcycles\n", "", "MZ motorcycles"},
		"a text about PDF":    {"It starts with %PDF-1.4\n", "", "It starts"},
		"a printed manual":    {"T\bTea leaves\n", "", "leaves"},
		"a tar like an exe":   {file.Tar(member("MZ.txt", "Tea")), "#MZ.txt", "Tea"},
		"a tar like a PDF":    {file.Tar(member("a.pdf", file.PDF("Hay")), tea), "#docs/tea.txt", "Tea"},
		"an EPUB like a jar":  {file.Zip(likeAJar...), "", "Tea"},
		"resource forks":      {fromMacOS, "", "# f\n=> F#a a (0 bytes)"},
		"a CP/M text":         {"Tea\r\n" + strings.Repeat("\x1a", 123), "", "Tea\n"},
		"gzip in two streams": {file.Gzip("Green ") + file.Gzip("tea"), "", "Green tea"},
		"gzip and a dot":      {file.Gzip("Tea") + ".\r\n", "", "Tea"},
		"bzip2 and a dot":     {file.Bzip2 + ".\r\n", "", "Tea from"},
		"a fragment on text":  {file.Gzip("Tea"), "#top", "Tea"},
		"tar.gz":              {file.Gzip(file.Tar(tea)), "#docs/tea.txt", "Tea"},
		"a replaced member":   {file.Tar(tea, member("docs/tea.txt", "New")), "#docs/tea.txt", "New"},
		"a DOS path":          {file.Zip(member("D\\CAF\x90.TXT", "Tea")), "#D/CAF%C3%89.TXT", "Tea"},
		"an awkward name":     {file.Zip(member("a #1?%.txt", "")), "", "=> F#a%20%231%3F%25.txt a #1?%.txt (0 bytes)"},
		"a name with a line":  {file.Zip(member("a\n=> b\x1b[1m", "")), "", "\n=> F#a%3D%3E%20b a=> b (0 bytes)"},
		"two levels":          {file.Zip(member("in.tar", file.Tar(tea))), "#in.tar/docs/tea.txt", "Tea"},
		"their links":         {file.Zip(member("in.tar", file.Tar(tea))), "#in.tar", "=> F#in.tar/docs/tea.txt"},
		"a compressed member": {file.Tar(member("d/a.gmi.gz", file.Gzip("=> b"))), "#d/a.gmi.gz", "=> F#d/b"},
		"a folder's index":    {file.Zip(member("d/index.gmi", "Tea")), "#d/", "Tea"},
		"half a tar":          {file.Tar(tea, tea)[:1100], "", "may be missing.\n=> F#docs/tea.txt"},
	} {
		t.Run(name, func(t *testing.T) { shelve(t, c.body).expect(c.fragment, c.want) })
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	bomb := strings.Repeat("a", sizeLimit+1)
	tea := member("a", "Tea")
	nested := file.Zip(member("2", file.Zip(member("3", file.Zip(tea)))))
	symlink := zip.FileHeader{Name: "a"}
	symlink.SetMode(fs.ModeSymlink)
	crowd := make([]file.Member, 10_001)
	encrypted := append(file.EPUBMembers("T", "Tea"), member("META-INF/encryption.xml", "<encryption/>"))
	encrypted = append(encrypted, member("book/text/1.xhtml", "\x8f\x00\x13random"))
	for name, c := range map[string]struct{ body, fragment, want string }{
		"gzip bomb":      {file.Gzip(bomb), "", "size limit of 1048576 bytes"},
		"bzip2 bomb":     {file.Bzip2Bomb, "", "size limit"},
		"zip bomb":       {file.Zip(member("a", bomb)), "#a", "size limit"},
		"EPUB bomb":      {file.Zip(file.EPUBMembers("T", bomb)...), "", "size limit"},
		"a false size":   {rawZip(zip.FileHeader{Name: "a", UncompressedSize64: 1}, "Tea"), "#a", "damaged"},
		"endless gzip":   {file.Gzip(file.Gzip(file.Gzip(file.Gzip("Tea")))), "", "more than 3 times"},
		"three levels":   {nested, "#2/3/a", "only 2 levels"},
		"a crowd":        {file.Gzip(file.Zip(crowd...)), "", "10000 members"},
		"half a gzip":    {file.Gzip(bomb[:1000])[:20], "", "gzip file is damaged"},
		"half a zip":     {file.Zip(tea)[:60], "", "zip archive is damaged"},
		"implode":        {rawZip(zip.FileHeader{Name: "a", Method: 6}, ""), "#a", "Implode"},
		"a password":     {rawZip(zip.FileHeader{Name: "a", Flags: 1}, ""), "#a", "encrypted"},
		"a symlink":      {rawZip(symlink, ""), "#a", "only a link"},
		"DRM":            {file.Zip(encrypted...), "", "encrypted"},
		"dots, listed":   {file.Tar(member("../a", "")), "", "\n* ../a (0 bytes): Its path has a .."},
		"dots, asked":    {file.Tar(member("../a", "")), "#../a", "cannot hold a .."},
		"no such member": {file.Zip(tea), "#b", "no such member"},
		"into a text":    {file.Zip(tea), "#a/b", "no such member"},
	} {
		t.Run(name, func(t *testing.T) { shelve(t, c.body).expect(c.fragment, c.want) })
	}
}

func TestAGempubLeadsFromMemberToMember(t *testing.T) {
	book := shelve(t, file.Zip(
		member("metadata.txt", "\ufeffTitle : On Tea\r\nauthor: The gardener\r\nindex: ./text/start.gmi\r\n"),
		member("text/start.gmi", "=> one.gmi#top\n=> ../../art/a.png\n=> /metadata.txt\n=> //h/a\n"),
	))
	book.expect("", "# On Tea\nBy The gardener\n=> F#text/start.gmi Start here\n")
	book.expect("#text/start.gmi", "=> F#text/one.gmi\n=> F#art/a.png\n=> F#metadata.txt\n=> gemini://h/a\n")
}

func TestAWalkGetsEveryMemberWithinOneLimit(t *testing.T) {
	large := strings.Repeat("a", sizeLimit*2/3)
	s := shelve(t, file.Zip(
		member("in.zip", file.Zip(member("a", large))),
		member("b", large),
		member("c.png", "\x89PNG\r\n\x1a\n"),
		member("d.epub", file.Zip(file.EPUBMembers("T", "Tea")...)),
	))
	url := s.site.URL("/f")
	var got []string
	for document, err := range load(t, s.loader, url, resource.Options{}).Members(t.Context()) {
		_, refused := errors.AsType[*doc.Unreadable](err)
		got = append(got, fmt.Sprint(strings.TrimPrefix(document.Key, url), " ", refused))
	}
	want := []string{"#in.zip false", "#in.zip/a false", "#b true", "#c.png true", "#d.epub false"}
	if !slices.Equal(got, want) || len(s.site.Requests()) != 1 {
		t.Errorf("got %q from %d requests", got, len(s.site.Requests()))
	}
}

func TestAWalkCanStopAtAMemberOfAnInnerArchive(t *testing.T) {
	s := shelve(t, file.Tar(member("in.tar", file.Tar(member("a", "Tea"), member("b", "Tea"))), member("c", "Tea")))
	var got []string
	for document := range load(t, s.loader, s.site.URL("/f"), resource.Options{}).Members(t.Context()) {
		_, name, _ := strings.Cut(document.URL, "#")
		if got = append(got, name); name == "in.tar/a" {
			break
		}
	}
	if !slices.Equal(got, []string{"in.tar", "in.tar/a"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheTrailToAMissingMemberNamesNoMoreThanAMembersPathCanHold(t *testing.T) {
	s := shelve(t, file.Tar(member("a", "Tea")))
	longest := s.site.URL("/f#") + strings.Repeat("b", doc.MaxMemberName)
	loaded, err := s.loader.Load(t.Context(), open(t, s.loader, longest+"more"), resource.Options{})
	if err == nil || loaded.Target.URL != longest {
		t.Errorf("the trail ends at %s, with the error %v", loaded.Target.URL, err)
	}
}

func TestAMemberThatCannotBeUnpackedHasItsSizeAndAnUnknownType(t *testing.T) {
	s := shelve(t, rawZip(zip.FileHeader{Name: "a", Method: 6, UncompressedSize64: 7}, ""))
	_, err := s.loader.Load(t.Context(), open(t, s.loader, s.site.URL("/f#a")), resource.Options{})
	refusal, isRefusal := errors.AsType[*doc.Unreadable](err)
	if !isRefusal || *refusal.Member != (doc.FileInfo{MediaType: "application/octet-stream", Size: 7}) {
		t.Errorf("got %#v", err)
	}
}

func TestWithoutACacheOnlyAMemberUsesTheLastDownload(t *testing.T) {
	s := shelve(t, file.Tar(member("a", "Tea")))
	for _, fragment := range []string{"", "", "#a"} {
		s.read(fragment)
	}
	if got := s.site.Connections(); got != 2 {
		t.Errorf("%d requests, want 2", got)
	}
}

func TestAMemberIsDecodedAgainForAnotherCharset(t *testing.T) {
	s := shelve(t, file.Tar(member("a.txt", "caf\xe9")))
	for label, want := range map[string]string{"latin1": "café", "windows-1251": "cafй"} {
		opts := resource.Options{Charset: text.Declared(label)}
		if got := load(t, s.loader, s.site.URL("/f#a.txt"), opts).Document.Text.String(); got != want {
			t.Errorf("in %s it reads %q", label, got)
		}
	}
}

func TestTheListOfAnArchiveSaysWhenItsLinksLackTheQuery(t *testing.T) {
	shelve(t, file.Tar(member("a", "Tea"))).expect("?key", "leave out the query")
}

func TestTheTrailToAMemberHasTheMembersKey(t *testing.T) {
	s := shelve(t, file.Tar(member("a", "Tea")))
	if got := load(t, s.loader, s.site.URL("/f#a"), resource.Options{}).Target.Key; got != s.site.URL("/f#a") {
		t.Errorf("the key is %q", got)
	}
}
