package pdf

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/klippa-app/go-pdfium/structs"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

func TestEachAccentOfTeXFindsItsLetter(t *testing.T) {
	got := placeAccents("`a ´e ˆo ˜n ¯a ˘g ˙z ¨ı ˚u ˝o ˇc ¸c ´x ´", func(int) bool { return true })
	if want := "à é ô ñ ā ğ ż ï ů ő č ç ´x ´"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachLigatureOfTeXIsSpelledOut(t *testing.T) {
	const want = "off, fine, fly, office, waffle"
	for encoding, raw := range map[string]string{
		"OT1": "o\x0b, \x0cne, \x0dy, o\x0ece, wa\x0fe",
		"T1":  "o\x1b, \x1cne, \x1dy, o\x1ece, wa\x1fe",
	} {
		if got := spellLigatures(raw); got != want {
			t.Errorf("%s gives %q", encoding, got)
		}
	}
}

func TestTheCodeOfALigatureIsNoneOutsideAWord(t *testing.T) {
	for _, raw := range []string{"one\rTwo", "one\f two", "1\x0b 2"} {
		if got := spellLigatures(raw); got != raw {
			t.Errorf("%q became %q", raw, got)
		}
	}
}

func TestATiltedLineGoesByTheNearestQuarterTurn(t *testing.T) {
	for degrees, want := range map[float64]int{-40: 0, 40: 0, 50: 1, 130: 1, 140: 2, 220: 2, 230: 3, 310: 3} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if got := quarterTurns(structs.FPDF_FS_MATRIX{A: float32(cos), B: float32(sin)}); got != want {
			t.Errorf("%v degrees give %d turns, want %d", degrees, got, want)
		}
	}
}

func TestADamagedPageKeepsItsPlace(t *testing.T) {
	found := contents{Title: "Tea", Text: "one\f\fsix\f", DamagedPages: []int{2}}
	document, err := write(t.Context(), found, nil)
	if err != nil {
		t.Fatal(err)
	}
	const want = "# Page 1\none\n# Page 2\n(This page is damaged.)\n# Page 3\nsix\n"
	if got := document.Text.String(); got != want || document.Title() != "Tea" {
		t.Errorf("got %q titled %q", got, document.Title())
	}
}

func TestAFileIsRefusedOnlyIfItHasNothingToShow(t *testing.T) {
	for cause, found := range map[string]contents{
		"240 MB":   {TooLarge: true},
		"password": {Encrypted: true},
		"damaged":  {Text: "\f\f", DamagedPages: []int{2}},
		"no text":  {Text: "\f\f"},
	} {
		if err := refusal(found); !doc.IsUnreadable(err) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	for _, found := range []contents{{Text: "one\f\f", DamagedPages: []int{2}}, {Text: "\f", Clipped: true}} {
		if err := refusal(found); err != nil {
			t.Errorf("%#v gives %v", found, err)
		}
	}
}

func TestAPDFMayStartAfter1024Bytes(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel() // so that a file that is taken for a PDF starts no child
	for before, isPDF := range map[int]bool{1024: true, 1025: false} {
		body := strings.Repeat(" ", before) + "%PDF-1.4"
		_, err := Decode(ended, doc.Source{Body: body, Allowance: doc.NewAllowance(9, nil)})
		if errors.Is(err, context.Canceled) != isPDF || doc.IsUnreadable(err) == isPDF {
			t.Errorf("after %d bytes it gives %v", before, err)
		}
	}
}
