package app_test

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// textOfFile serves a file, and reads it as smolnet_read does.
func textOfFile(t *testing.T, body string) string {
	t.Helper()
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/file", body)
	call := tool.Call{
		Deadline: time.Now().Add(tool.CallTime),
		Word:     func(fault.Hint) string { return "Advice." },
		Offsets:  tool.NewOffsets(memory.New(1 << 20).Notes),
	}
	args := model.ReadArguments{URL: hole.URL("/9/file"), Format: model.FormatText, MaxChars: 1000}
	answer, err := apptest.New(t).Reader.Read(t.Context(), call, args)
	page, isPage := answer.Result.(*model.Page)
	if !isPage {
		t.Fatalf("got %+v, %v; want a page", answer.Result, err)
	}
	return *page.Text
}

func tarOf(t *testing.T, kind byte) string {
	t.Helper()
	var out strings.Builder
	packer := tar.NewWriter(&out)
	if err := errors.Join(packer.WriteHeader(&tar.Header{Name: "a", Typeflag: kind}), packer.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func zipOf(t *testing.T, header zip.FileHeader, mode fs.FileMode) string {
	t.Helper()
	header.Name = "a"
	header.SetMode(mode)
	var out strings.Builder
	packer := zip.NewWriter(&out)
	_, err := packer.CreateRaw(&header)
	if err := errors.Join(err, packer.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAListSaysWhyAMemberIsNotRead(t *testing.T) {
	for name, c := range map[string]struct{ archive, reason string }{
		"symbolic link in a tar": {tarOf(t, tar.TypeSymlink), "only a link"},
		"hard link":              {tarOf(t, tar.TypeLink), "only a link"},
		"pipe":                   {tarOf(t, tar.TypeFifo), "a pipe"},
		"symbolic link in a zip": {zipOf(t, zip.FileHeader{}, fs.ModeSymlink), "only a link"},
		"encrypted":              {zipOf(t, zip.FileHeader{Flags: 1}, 0), "encrypted"},
		"imploded":               {zipOf(t, zip.FileHeader{Method: 6}, 0), "Implode"},
	} {
		if list := textOfFile(t, c.archive); !strings.Contains(list, c.reason) || strings.Contains(list, "=>") {
			t.Errorf("%s: got %q, want %q and no link", name, list, c.reason)
		}
	}
}

// EPUB 3 has the older table only for readers that know no other.
func TestABookWithBothTablesOfContentsIsReadByTheNewer(t *testing.T) {
	const navigation = `<nav epub:type="toc"><ol><li><a href="text/1.xhtml">Newer</a></li></ol></nav>`
	const ncx = `<ncx><navMap><navPoint><navLabel>Older</navLabel><content src="text/1.xhtml"/></navPoint></navMap></ncx>`
	const ncxItem = `<item id="ncx" href="ncx" media-type="application/x-dtbncx+xml"/>`
	book := file.WithContents(file.EPUBMembers("Tea", "<p>Boil it.</p>"), `properties="nav"`, navigation)
	for i := range book {
		book[i].Body = strings.Replace(book[i].Body, "</manifest>", ncxItem+"</manifest>", 1)
	}
	book = append(book, file.Member{Name: "book/ncx", Body: ncx})
	if got, want := textOfFile(t, file.Zip(book...)), "# Newer\nBoil it.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAChapterThatTheSpineRepeatsIsReadOnce(t *testing.T) {
	book := file.EPUBMembers("Tea", "<p>Pick.</p>", "<p>Boil.</p>")
	for i := range book {
		book[i].Body = strings.Replace(book[i].Body, "</spine>", `<itemref idref="c1"/></spine>`, 1)
	}
	if got, want := textOfFile(t, file.Zip(book...)), "Pick.\nBoil.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
