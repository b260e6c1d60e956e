package pdf

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

func TestMain(m *testing.M) {
	_ = os.Setenv("XDG_CACHE_HOME", file.CacheHome())
	m.Run()
}

func decode(t *testing.T, body string, limit int) (*doc.Document, error) {
	return Decode(t.Context(), doc.Source{Body: body, Allowance: doc.NewAllowance(limit)})
}

func TestPagesComeUnderHeadings(t *testing.T) {
	document, err := decode(t, file.PDF("On tea\nIt is a won-\nderful leaf.", "", "# Page 9\n=> /x"), 1000)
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
	document, err := decode(t, file.PDF("one", "two three", "four"), 8)
	if err != nil {
		t.Fatal(err)
	}
	if got := document.Text.String(); got != "# Page 1\none\n# Page 2\ntwo \n" || !document.Clipped {
		t.Errorf("got %q, clipped: %t", got, document.Clipped)
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for cause, body := range map[string]string{
		"not a PDF": "<h1>Not found</h1>",
		"damaged":   file.PDF("text")[:40],
		"encrypted": file.EncryptedPDF(),
		"no text":   file.PDF("", ""),
	} {
		_, err := decode(t, body, 1000)
		if unreadable, ok := errors.AsType[*doc.Unreadable](err); !ok || !strings.Contains(unreadable.Reason, cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestTheHeapKeepsItsBytesUpToItsLimit(t *testing.T) {
	memory := new(heap)
	memory.Allocate(0, 0).Reallocate(1)[0] = 7
	if grown := memory.Reallocate(maxHeap); len(grown) != maxHeap || grown[0] != 7 || memory.exhausted {
		t.Errorf("it grew to %d bytes", len(grown))
	}
	if memory.Reallocate(maxHeap+1) != nil || !memory.exhausted {
		t.Error("it grew past its limit")
	}
}

func TestTidy(t *testing.T) {
	for raw, want := range map[string]string{
		"one\r\ntwo\f\x1b[1m":          "one\ntwo",
		"hy\ufffephen":                 "hyphen",
		"G¨odel, Erd˝os, Mart´ın, ¸ca": "Gödel, Erdős, Martín, ça",
		"it´s `a' ˜/bin ¨":             "it´s `a' ˜/bin ¨",
	} {
		if got := tidy(raw); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
