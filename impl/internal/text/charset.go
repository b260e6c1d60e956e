package text

import (
	"cmp"
	"context"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Charset is a way to read bytes as text. The zero Charset is one that nobody named.
type Charset struct {
	Label    string
	encoding encoding.Encoding // nil for UTF-8
	unknown  string            // the label of a declared charset that we lack
}

const maxLabel = 40

// Spellings that people use and neither index lists.
var charsetAliases = map[string]string{
	"ascii":    "utf-8",
	"usascii":  "utf-8",
	"cp932":    "shift_jis",
	"cp936":    "gbk",
	"cp949":    "euc-kr",
	"macroman": "macintosh",
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// Declared returns the charset that a server named. One that we do not know reads as undeclared.
func Declared(label string) Charset {
	if label == "" {
		return Charset{}
	}
	if len(label) > maxLabel {
		return Charset{unknown: Prefix(label, maxLabel)}
	}
	compact := separators.Replace(strings.ToLower(label))
	if found := utf32Encoding(compact); found != nil {
		return Charset{Label: label, encoding: found}
	}
	spellings := []string{charsetAliases[compact], label, compact, strings.ReplaceAll(label, "_", "-")}
	for _, name := range spellings {
		found, _ := htmlindex.Get(name)
		if found == nil {
			found, _ = ianaindex.IANA.Encoding(name)
		}
		if found == unicode.UTF8 {
			return Charset{Label: label}
		}
		if found != nil && found != encoding.Replacement {
			return Charset{Label: label, encoding: found}
		}
	}
	return Charset{unknown: label}
}

// utf32Encoding stands in for the indexes, which lack these encodings.
func utf32Encoding(compactLabel string) encoding.Encoding {
	switch compactLabel {
	case "utf32le":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case "utf32be", "utf32":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	}
	return nil
}

// Requested returns the charset that a caller named, which must be known.
func Requested(label string) (Charset, error) {
	charset := Declared(strings.TrimSpace(label))
	if charset.unknown != "" {
		return charset, fault.Invalid("That is not a charset that gopher-mcp knows.").
			Then("Leave it out, or use a name such as utf-8, latin-1, cp437, koi8-r, shift_jis or macintosh.")
	}
	return charset, nil
}

// OrDeclared returns c if a caller named it. Otherwise it goes by the byte order mark of raw, or else by label.
func (c Charset) OrDeclared(label, raw string) Charset {
	if c.Label != "" {
		return c
	}
	return Declared(cmp.Or(markedCharset(raw), label))
}

// Unknown returns the label of a charset that was declared and that we lack, or "".
func (c Charset) Unknown() string { return c.unknown }

// DecodeFile reads a file that only its byte order mark can name a charset for.
func DecodeFile(raw string) string { return Declared(markedCharset(raw)).Decode(raw).Text }

// markedCharset returns the charset whose byte order mark raw starts with, or "".
func markedCharset(raw string) string {
	switch {
	case strings.HasPrefix(raw, "\xef\xbb\xbf"):
		return "utf-8"
	case strings.HasPrefix(raw, "\xff\xfe\x00\x00"):
		return "utf-32le"
	case strings.HasPrefix(raw, "\x00\x00\xfe\xff"):
		return "utf-32be"
	case strings.HasPrefix(raw, "\xff\xfe"):
		return "utf-16le"
	case strings.HasPrefix(raw, "\xfe\xff"):
		return "utf-16be"
	}
	return ""
}

// Decoded is valid UTF-8, not yet sanitized.
type Decoded struct {
	Text    string
	Charset string
	Assumed bool // the charset was in part a guess
}

// Decode reads raw as text. It never fails: a byte that does not fit is replaced.
func (c Charset) Decode(raw string) Decoded { return c.DecodeUntil(context.Background(), raw) }

// DecodeUntil is Decode for a long text. What it returns is incomplete if ctx has ended.
func (c Charset) DecodeUntil(ctx context.Context, raw string) Decoded {
	if c.encoding != nil {
		decoded, _, _ := transform.String(stoppable{ctx, c.encoding.NewDecoder()}, raw) // decoders replace bad bytes
		return Decoded{Text: decoded, Charset: c.Label}
	}
	if !utf8.ValidString(raw) {
		return readStrayBytes(ctx, raw)
	}
	if c.Label == "" {
		c.Label = "utf-8"
	}
	return Decoded{Text: raw, Charset: c.Label, Assumed: c.unknown != ""}
}

// readStrayBytes keeps what is UTF-8, and reads each other byte as Latin-1, as RFC 1436 prescribes.
func readStrayBytes(ctx context.Context, raw string) Decoded {
	size := 0
	charset := "latin-1"
	for r, isUTF8 := range strayRunes(ctx, raw) {
		size += utf8.RuneLen(r)
		if isUTF8 && r >= utf8.RuneSelf {
			charset = "utf-8"
		}
	}
	var decoded strings.Builder
	decoded.Grow(size) // it may be three times the source, which growing by steps would double again
	for r := range strayRunes(ctx, raw) {
		decoded.WriteRune(r)
	}
	return Decoded{Text: decoded.String(), Charset: charset, Assumed: true}
}

// strayRunes yields each character, and whether it was written in UTF-8.
func strayRunes(ctx context.Context, raw string) iter.Seq2[rune, bool] {
	return func(yield func(rune, bool) bool) {
		watch := watch{ctx: ctx}
		for rest := raw; rest != "" && !watch.hasEnded(len(raw)-len(rest)); {
			r, size := utf8.DecodeRuneInString(rest)
			isStray := r == utf8.RuneError && size == 1
			if isStray {
				r = charmap.Windows1252.DecodeByte(rest[0])
			}
			if !yield(r, !isStray) {
				return
			}
			rest = rest[size:]
		}
	}
}

// Guesses reports whether decoding raw would involve a guess.
func (c Charset) Guesses(raw string) bool {
	if c.unknown != "" {
		return true
	}
	return c.encoding == nil && !utf8.ValidString(raw)
}
