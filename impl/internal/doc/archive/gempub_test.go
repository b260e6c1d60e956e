package archive_test

import (
	"archive/zip"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
)

func gempub(metadata string) string {
	return file.Zip(
		file.Member{Name: "metadata.txt", Body: metadata},
		file.Member{Name: "index.gmi"},
		file.Member{Name: "book/first.gmi"},
	)
}

func TestAGempubStartsWithItsTitleAuthorAndFirstPage(t *testing.T) {
	const usual = "# a\n=> ~#index.gmi Start here\n"
	const titled = "# Tea\n=> ~#index.gmi Start here\n"
	for metadata, want := range map[string]string{
		"subtitle: No\r\n Title : Tea:  a life\r\nauthor: Lu \t Yu\r\nindex: ./book/first.gmi\r\n": "# Tea: a life\nBy Lu Yu\n" +
			"=> ~#book/first.gmi Start here\n",
		"":                            usual,
		"index: gone.gmi":             "# a\n",
		"title: чай\ncharset: KOI8-R": "# чай\n=> ~#index.gmi Start here\n",
		strings.Repeat(" ", 64<<10-len("title: Tea")) + "title: Tea":   titled,
		strings.Repeat(" ", 64<<10-len("title: Tea")+1) + "title: Tea": usual,
	} {
		want = strings.ReplaceAll(want, "~", "gemini://h/a")
		if got, _, _ := strings.Cut(list(t, gempub(metadata)).Text.String(), "=> gemini://h/a#metadata.txt"); got != want {
			t.Errorf("%.80q gives %q, want %q", metadata, got, want)
		}
	}
}

func TestAnEncryptedGempubIsOnlyListed(t *testing.T) {
	body := zipOf(t, "", zip.FileHeader{Name: "metadata.txt", Flags: 1}, zip.FileHeader{Name: "index.gmi", Flags: 1})
	checkList(t, body, "# a\n* metadata.txt (0 bytes): It is encrypted.\n* index.gmi (0 bytes): It is encrypted.\n")
}
