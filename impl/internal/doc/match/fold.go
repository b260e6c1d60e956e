package match

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// state is what came just before, which decides what white space and hyphens fold to.
type state uint8

const (
	afterSpace  state = iota // more white space adds nothing
	afterBreak               // nor does the > of a quoted line
	afterLetter              // a line may break after a hyphen here
	afterOther
)

// fold appends text in the form in which phrases are compared: no case, no accents,
// one space for any run of white space, and none where a line break needs no space.
func fold(folded []byte, text string, s state) ([]byte, state) {
	for i := 0; i < len(text); i++ {
		c := text[i]
		if lower := c | 0x20; 'a' <= lower && lower <= 'z' {
			folded, s = append(folded, lower), afterLetter
			continue
		}
		if c >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(text[i:])
			i += size - 1
			plain := plainForm(r)
			if len(plain.text) != 1 {
				if plain.text != "" {
					folded, s = append(folded, plain.text...), plain.leaves
				}
				continue
			}
			c = plain.text[0]
		}
		switch {
		case c <= ' ':
			if s > afterBreak {
				folded, s = append(folded, ' '), afterSpace
			}
			if c == '\n' {
				s = afterBreak
			}
		case c == '>' && s == afterBreak:
		case c == '-' && s == afterLetter:
			folded, s = append(folded, c), afterSpace
		case 'a' <= c && c <= 'z':
			folded, s = append(folded, c), afterLetter
		default:
			folded, s = append(folded, c), afterOther
		}
	}
	return folded, s
}

type simplified struct {
	text   string
	leaves state
}

// plainForms is filled a block at a time, as normalizing each character of a page would be slow.
var plainForms [unicode.MaxRune>>8 + 1]atomic.Pointer[[256]simplified]

func plainForm(r rune) *simplified {
	block := plainForms[r>>8].Load()
	if block == nil {
		block = new([256]simplified)
		for i := range block {
			block[i] = simplify(r&^0xff | rune(i))
		}
		plainForms[r>>8].Store(block)
	}
	return &block[r&0xff]
}

// lookalikes are the letters and marks that people type in plain form and that Unicode does not decompose.
var lookalikes = strings.NewReplacer(
	"ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe",
	"‘", "'", "’", "'", "“", `"`, "”", `"`, "‐", "-", "–", "-", "—", " ", "−", "-",
)

func simplify(r rune) simplified {
	text := string(r)
	if !unicode.In(r, unicode.Hangul, unicode.Hiragana, unicode.Katakana) { // their parts are not accents
		text = norm.NFKD.String(cases.Fold().String(norm.NFKD.String(text)))
	}
	text = lookalikes.Replace(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36f {
			return -1
		}
		return r
	}, text))
	switch {
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) || strings.ContainsRune("、。ー", r):
		return simplified{text, afterSpace} // these scripts wrap anywhere
	case unicode.IsLetter(r):
		return simplified{text, afterLetter}
	}
	return simplified{text, afterOther}
}
