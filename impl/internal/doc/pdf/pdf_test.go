package pdf

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

func TestMain(m *testing.M) {
	_ = os.Setenv("XDG_CACHE_HOME", file.CacheHome())
	m.Run()
}

func decode(t *testing.T, body string) (*doc.Document, error) {
	return Decode(t.Context(), doc.Source{Body: body, Allowance: doc.NewAllowance(1000, nil)})
}

func TestPagesComeUnderHeadings(t *testing.T) {
	document, err := decode(t, file.PDF("On tea\nIt is a won-\nderful leaf.", "", "# Page 9\n=> /x"))
	if err != nil {
		t.Fatal(err)
	}
	const want = "# Page 1\nOn tea\nIt is a wonderful leaf.\n" +
		"# Page 2\n(This page has no text.)\n" +
		"# Page 3\n # Page 9\n => /x\n"
	if got := document.Text.String(); got != want || document.Title() != "On tea" || document.Clipped {
		t.Errorf("got %q titled %q", got, document.Title())
	}
}

func TestTextPastTheLimitIsClipped(t *testing.T) {
	allowance := doc.NewAllowance(8, nil)
	document, err := Decode(t.Context(), doc.Source{Body: file.PDF("one", "two three", "four"), Allowance: allowance})
	if err != nil {
		t.Fatal(err)
	}
	if got := document.Text.String(); got != "# Page 1\none\n# Page 2\ntwo \n" || !document.Clipped {
		t.Errorf("got %q, clipped: %t", got, document.Clipped)
	}
	if allowance.Left() != 0 {
		t.Errorf("it leaves %d bytes for the rest of an archive", allowance.Left())
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for cause, body := range map[string]string{
		"not a PDF": "<h1>Not found</h1>",
		"damaged":   file.PDF("text")[:40],
	} {
		_, err := decode(t, body)
		if unreadable, ok := errors.AsType[*doc.Unreadable](err); !ok || !strings.Contains(unreadable.Reason, cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestTheHeapKeepsItsBytesUpToItsLimit(t *testing.T) {
	const limit = 240_000_000
	memory := new(heap)
	memory.Allocate(0, 0).Reallocate(1)[0] = 7
	if grown := memory.Reallocate(limit); len(grown) != limit || grown[0] != 7 || memory.exhausted {
		t.Errorf("it grew to %d bytes", len(grown))
	}
	if memory.Reallocate(limit+1) != nil || !memory.exhausted {
		t.Error("it grew past its limit")
	}
}

func TestWordsReadAsTheyWereTyped(t *testing.T) {
	const acute, circumflex, dieresis, dotlessI = "\xc2", "\xc3", "\xc8", "\xf5" // in Adobe's standard encoding
	lines := [][2]string{
		{"G" + dieresis + "\bodel, Mart" + acute + "\b" + dotlessI + "n", "Gödel, Martín"},
		{acute + "\bWy", "Ẃy"},
		{"Type " + circumflex + "C, it" + acute + "s easy", "Type ˆC, it´s easy"},
		{"de\x0cne an e\x1bect, \x0dy o\x0b the o\x1ece", "define an effect, fly off the office"},
		{"Copyright \rc 1988", "Copyright © 1988"},
		{"A well-known tea, Well-\nknown and wonder-\nful", "A well-known tea, Well-known and wonderful"},
	}
	var pages []string
	var want strings.Builder
	for i, line := range lines {
		pages = append(pages, line[0])
		fmt.Fprintf(&want, "# Page %d\n%s\n", i+1, line[1])
	}
	document, err := write(t.Context(), extractHere(t, file.PDF(pages...), 1000), nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := document.Text.String(); got != want.String() {
		t.Errorf("got\n%s\nwant\n%s", got, &want)
	}
}

func TestAHyphenAtTheEndOfALine(t *testing.T) {
	for raw, want := range map[string]string{
		"hy¬phen¬ated ¬":                    "hyphenated ",
		"non¬zero, non-zero":                "non-zero, non-zero",
		"non¬zero, non-zero, nonzero":       "nonzero, non-zero, nonzero",
		"Obi¬Wan, PDP¬11, COPY¬RIGHT":       "Obi-Wan, PDP-11, COPYRIGHT",
		"Post¬Script, PostScript":           "PostScript, PostScript",
		"в Нью¬Йорке, state-of¬the, of-the": "в Нью-Йорке, state-of-the, of-the",
	} {
		if got := joinBrokenWords(strings.ReplaceAll(raw, "¬", brokenWord)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestControlsAreRemoved(t *testing.T) {
	if got := tidy("one\r\ntwo\f\x1b[1m"); got != "one\ntwo" {
		t.Errorf("got %q", got)
	}
}

func TestAccentsAreAskedAboutInUnitsOfUTF16(t *testing.T) {
	got := placeAccents("𝑥 Erd˝os ¸ca `a ˜n", func(offset int) bool { return offset < 17 })
	if want := "𝑥 Erdős ça à ˜n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPDFiumCannotOpenAFile(t *testing.T) {
	body := []byte(file.PDF("Tea"))
	path := filepath.Join(t.TempDir(), "a.pdf")
	if err := os.WriteFile(path, body, 0o600); err != nil {
		t.Fatal(err)
	}
	engine, err := sharedEngine()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := engine.OpenDocument(&requests.OpenDocument{File: &body}); err != nil {
		t.Fatal(err)
	}
	if _, err := engine.OpenDocument(&requests.OpenDocument{FilePath: &path}); !errors.Is(err, pdfiumerrors.ErrFile) {
		t.Errorf("by its path, it gives %v", err)
	}
}
