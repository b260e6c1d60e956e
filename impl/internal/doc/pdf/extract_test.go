package pdf

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/klippa-app/go-pdfium"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
)

var (
	sharedHeap = new(heap)
	// sharedEngine saves the tests a start of PDFium for each file.
	sharedEngine = sync.OnceValues(func() (pdfium.Pdfium, error) { return userCache().start(sharedHeap) })
)

// extractHere does in this process what Decode leaves to a child.
func extractHere(t *testing.T, body string, maxBytes int) contents {
	t.Helper()
	engine, err := sharedEngine()
	if err != nil {
		t.Fatal(err)
	}
	return readFile(engine, sharedHeap, []byte(body), maxBytes)
}

func TestWhatIsFoundInAFile(t *testing.T) {
	titled := file.Draft{
		Pages:     []string{"one"},
		Objects:   []string{"<</Title<FEFF0054202E00650061000A0070006F0074>>>"}, // with a bidi override and a line end
		InTrailer: "/Info 4 0 R",
	}
	three := file.PDF("one", "two", "six")
	withoutSecond := strings.Replace(three, "6 0 R", "0 0 R", 1)
	withDRM := strings.Replace(file.EncryptedPDF(), "/Standard", "/Acme.DRM", 1)
	for name, c := range map[string]struct {
		body     string
		maxBytes int
		want     contents
	}{
		"a title":        {titled.PDF(), 99, contents{Title: "Tea pot", Text: "one\f"}},
		"a password":     {file.EncryptedPDF(), 99, contents{Encrypted: true}},
		"DRM":            {withDRM, 99, contents{Encrypted: true}},
		"only its start": {three[:40], 99, contents{Damaged: true}},
		"no pages":       {file.PDF(), 99, contents{Damaged: true}},
		"a damaged page": {withoutSecond, 99, contents{Text: "one\f\fsix\f", DamagedPages: []int{2}}},
		"text that fits": {three, 12, contents{Text: "one\ftwo\fsix\f"}},
		"too much text":  {three, 10, contents{Text: "one\ftwo\fsi", Clipped: true}},
	} {
		if got := extractHere(t, c.body, c.maxBytes); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %#v, want %#v", name, got, c.want)
		}
	}
}

func TestNothingIsTrustedOnceTheHeapHasRunOut(t *testing.T) {
	engine, err := sharedEngine()
	if err != nil {
		t.Fatal(err)
	}
	found := readFile(engine, &heap{exhausted: true}, []byte(file.PDF("one")), 99)
	if !reflect.DeepEqual(found, contents{TooLarge: true}) {
		t.Errorf("got %#v", found)
	}
}

func TestTheFirst10000PagesAreRead(t *testing.T) {
	for count, isClipped := range map[int]bool{10_000: false, 10_001: true} {
		body := strings.Replace(file.PDF("one"), "/Count 1", fmt.Sprint("/Count ", count), 1) // missing pages cost least
		found := extractHere(t, body, 1<<20)
		if read := strings.Count(found.Text, pageBreak); read != 10_000 || found.Clipped != isClipped {
			t.Errorf("%d of %d pages were read; clipped: %t", read, count, found.Clipped)
		}
	}
}

func TestTheChildHas30Seconds(t *testing.T) {
	if extraction.Deadline != 30*time.Second {
		t.Errorf("it has %v", extraction.Deadline)
	}
}
