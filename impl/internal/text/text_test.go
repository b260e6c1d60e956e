package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestSanitize(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[1;31mred\x1b[0m\u009b2J":                              "red",
		"\x1b]8;;gopher://h\x1b\\link\x1b]0;t\a":                    "link",
		"\x1b]never ends\nnext line\a":                              "never ends\nnext line",
		"\x1b(Bé\x1b":                                               "é",
		"\ufeffa\u202eb\u00adc\U000e0041\ue000":                     "abc",
		"a\u200d\u200c\u00a0\u3000\t\r\n":                           "a\u200d\u200c\u00a0\u3000\t\r\n",
		"葛\U000e0100 ☺\ufe0f 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈":          "葛\U000e0100 ☺\ufe0f 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈",
		"a\U000e0100\U000e0101b\ufe00\ufe01\ufe02c":                 "abc",
		"a\U000e0100\u200b\U000e0101\x1b[m\U000e0102":               "a",
		"\ufe0fa \ufe0f\n\U000e0100b\u200d\ufe0f":                   "a \nb",
		"a\u200c\u200d\u200cb\u3164\uffa0\u3164c\u034f\u034f\u034f": "abc",
		"a\U000e0080\U000e0200\u2065\ufff0":                         "a",
		"\xffa":                                                     "\ufffda",
	} {
		if got := Sanitize(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestASeparatorPartsWords(t *testing.T) {
	for _, separator := range []string{"\u2028", "\u2029", "\u0085", "\v", "\f", "\u2028\u2028", "\u200b\f"} {
		text := strings.ReplaceAll("|# green|tea| and|\n|more |milk|", "|", separator)
		if got := Sanitize(text); got != "# green tea and\nmore milk" {
			t.Errorf("%q gives %q", text, got)
		}
		if got := Strip(text); got != "# greentea and\nmore milk" {
			t.Errorf("%q is stripped to %q", text, got)
		}
	}
}

func TestARunOfASCIIEndsAtAnyOtherByte(t *testing.T) {
	for c := range 256 {
		for at := range 17 {
			run := []byte(" ~ ~ ~ ~ ~ ~ ~ ~ ~")
			run[at] = byte(c)
			want := at
			if ' ' <= c && c <= '~' {
				want = len(run)
			}
			if got := endOfASCII(string(run), 0); got != want {
				t.Fatalf("%q ends at %d", run, got)
			}
		}
	}
}

func TestShortcutsAgreeWithUnicode(t *testing.T) {
	for r := rune(0xa0); r <= unicode.MaxRune; r++ {
		isInvisible := unicode.In(r, unicode.Cf, unicode.Co, unicode.Zl, unicode.Zp,
			unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
		if isHandled := isHidden(r) || isModifier(r); isHandled != isInvisible {
			t.Fatalf("%U: handled is %t", r, isHandled)
		}
	}
}

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		label, raw string
		want       Decoded
	}{
		{"", "café", Decoded{"café", "utf-8", false}},
		{"", "caf\xe9 \x93", Decoded{"café “", "latin-1", true}},
		{"UTF-8", "é caf\xe9", Decoded{"é café", "utf-8", true}},
		{"us-ascii", "é", Decoded{"é", "us-ascii", false}},
		{"latin-1", "\xe9", Decoded{"é", "latin-1", false}},
		{"cp437", "\xc9\xcd\xbb", Decoded{"╔═╗", "cp437", false}},
		{"Mac-Roman", "caf\x8e", Decoded{"café", "Mac-Roman", false}},
		{"euc_jp", "\xc6\xfc", Decoded{"日", "euc_jp", false}},
		{"utf-7", "a", Decoded{"a", "utf-8", true}},
		{"iso-2022-kr", "a", Decoded{"a", "utf-8", true}},
		{"UTF-32LE", "\xe9\x00\x00\x00", Decoded{"é", "UTF-32LE", false}},
		{"utf-32", "\x00\x00\x00\xe9", Decoded{"é", "utf-32", false}},
		{"utf-32", "\xff\xfe\x00\x00a\x00\x00\x00", Decoded{"\ufeffa", "utf-32le", false}},
		{"", "\x00\x00\xfe\xff\x00\x00\x00a", Decoded{"\ufeffa", "utf-32be", false}},
		{"latin-1", "\xff\xfea\x00", Decoded{"\ufeffa", "utf-16le", false}},
	} {
		if got := (Charset{}).OrDeclared(c.label, c.raw).Decode(c.raw); got != c.want {
			t.Errorf("%q as %q gives %+v, want %+v", c.raw, c.label, got, c.want)
		}
	}
}

func TestParseMedia(t *testing.T) {
	for meta, want := range map[string]Media{
		"Text/Gemini; LANG=en,fr; Charset=KOI8-R":    {Gemtext, "KOI8-R", "en,fr"},
		`text/gemini; lang="en, fr"`:                 {Gemtext, "", "en,fr"},
		"text/gemini; lang=en_US; charset=utf-8":     {Gemtext, "utf-8", ""},
		"text/plain charset=utf-8 lang=de":           {PlainText, "utf-8", "de"},
		"text/plain, charset=utf-8; charset=UTF-8":   {PlainText, "utf-8", ""},
		`text/plain; note="; charset=no"; charset=;`: {PlainText, "", ""},
		"text": {}, "": {},
	} {
		if got := ParseMedia(meta); got != want {
			t.Errorf("%q gives %+v, want %+v", meta, got, want)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("a\x1b[1mé\r\n\xff\u202e", "cp437")
	f.Add(strings.Repeat("日本é", 900), "")
	f.Fuzz(func(t *testing.T, raw, label string) {
		ParseMedia(raw).Refine([]byte(raw))
		clean := Sanitize(Charset{}.OrDeclared(label, raw).Decode(raw).Text)
		if !utf8.ValidString(clean) || Sanitize(clean) != clean || strings.ContainsAny(clean, "\x1b\x00\u009b\u202e") {
			t.Fatalf("%q is not clean", clean)
		}
		text, char := NewText(clean), 0
		for at := range clean + " " {
			if text.Byte(char) != at || text.Char(at) != char {
				t.Fatalf("character %d is at byte %d", char, at)
			}
			char++
		}
	})
}
