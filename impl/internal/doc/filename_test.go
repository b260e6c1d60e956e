package doc

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func TestWhatANameSuggests(t *testing.T) {
	type suggestion struct{ text, binary bool }
	for want, names := range map[suggestion][]string{
		{text: true}:   {"/a.b/README", "READ.ME", "a.PDF", "a.epub", "a.tar.xz", "ls.1.gz", "a.gz"},
		{binary: true}: {"A.LBR", "A.ARK", "a.png", "a.iso.xz", "a.tar.Z"},
		{}:             {"A.DQC", "A.COM"},
	} {
		for _, name := range names {
			if got := (suggestion{NameSuggestsText(name), NameSuggestsBinary(name)}); got != want {
				t.Errorf("%s: got %+v", name, got)
			}
		}
	}
}

func TestWhatEachExtensionMeans(t *testing.T) {
	type meaning struct {
		hasText             bool
		mediaType, itemType string
	}
	for want, extensions := range map[meaning]string{
		{true, text.Gemtext, "9"}:   "gmi gemini",
		{true, text.HTML, "h"}:      "html htm shtml",
		{true, text.XHTML, "h"}:     "xhtml",
		{true, text.PlainText, "0"}: "txt text md",
		{true, "", "1"}:             "gph cgi dcgi",
		{true, "", "9"}: `asc nfo diz me 1st faq log org rst adoc markdown tex csv tsv json xml atom rss opml yaml yml toml
			ini conf c h go rs py pl sh el lisp scm lua asm diff patch pdf epub gpub zip tar tgz tbz tbz2 txz gz bz2 xz`,
		{false, "", "g"}: "gif",
		{false, "", "I"}: "png jpg jpeg webp",
		{false, "", "9"}: `7z arc arj ark hqx lbr lha lzh rar sit z zst apk bin deb dll dmg exe img iso jar rpm ttf djvu doc
			docx odt ps avif bmp ico tif tiff avi flac m4a mid mkv mov mp3 mp4 ogg opus wav webm iso.gz iso.bz2`,
	} {
		for extension := range strings.FieldsSeq(extensions) {
			name := "a." + extension
			got := meaning{NameSuggestsText(name), TextTypeByName(name), itemTypeFor(name)}
			if got != want || NameSuggestsBinary(name) == want.hasText {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		}
	}
}
