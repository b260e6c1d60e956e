package file

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// PDF has one page for each text, which is in Adobe's standard encoding, ASCII for the most part.
// A backspace moves back under an accent. An empty text gives a page with only a drawing.
func PDF(pages ...string) string { return Draft{Pages: pages}.PDF() }

// EncryptedPDF is a PDF that no password opens.
func EncryptedPDF() string {
	key := strings.Repeat("ab", 32)
	encryption := fmt.Sprintf("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%[1]s>>>", key)
	return Draft{Pages: []string{"Hidden"}, InTrailer: encryption}.PDF()
}

// Draft is a PDF's pages, and what is added to it in PDF's own syntax.
type Draft struct {
	Pages []string
	// These are entries of a dictionary.
	InCatalog, InEachPage, InTrailer string
	// Drawing starts each page's content.
	Drawing string
	// Objects are numbered from 4. Object 3 is the font, which each page calls /F.
	Objects []string
}

// PDF returns the file.
func (d Draft) PDF() string {
	var kids strings.Builder
	for i := range d.Pages {
		fmt.Fprintf(&kids, "%d 0 R ", 4+len(d.Objects)+2*i)
	}
	objects := append([]string{
		"<</Type/Catalog/Pages 2 0 R" + d.InCatalog + ">>",
		fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 595 842]>>", len(d.Pages), &kids),
		"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
	}, d.Objects...)
	for _, text := range d.Pages {
		const page = "<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R%s>>"
		drawing := d.Drawing + " " + draw(text)
		objects = append(objects, fmt.Sprintf(page, len(objects)+2, d.InEachPage))
		objects = append(objects, fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(drawing), drawing))
	}

	var out, offsets strings.Builder
	out.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&offsets, "%010d 00000 n \n", out.Len())
		fmt.Fprintf(&out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	const end = "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[1]d/Root 1 0 R%[3]s>>\nstartxref\n%d\n%%%%EOF\n"
	fmt.Fprintf(&out, end, len(objects)+1, &offsets, d.InTrailer, out.Len())
	return out.String()
}

func draw(text string) string {
	var drawing strings.Builder
	drawing.WriteString("10 10 20 20 re f BT /F 10 Tf 12 TL 50 800 Td ")
	for line := range strings.Lines(text) {
		var pieces []string
		for piece := range strings.SplitSeq(strings.TrimSuffix(line, "\n"), "\b") {
			pieces = append(pieces, fmt.Sprintf("<%x>", piece))
		}
		fmt.Fprintf(&drawing, "[%s] TJ T* ", strings.Join(pieces, " 333 "))
	}
	return drawing.String() + "ET"
}

// CacheHome returns a value for XDG_CACHE_HOME that all the tests of a checkout share, so that a PDF reader is
// compiled only once. Outside a checkout it is "", which leaves a target to its own temporary home.
func CacheHome() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "conformance", "fake", "file")); err == nil {
			return filepath.Join(folder, ".cache", "tests")
		}
	}
	return ""
}
