package specs

import (
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	onBoth(extended, "charset/argument", docsFetching, "The charset argument decodes a text, under a charset's common names too.", func(t *T, s *site) {
		for _, sample := range []struct{ charset, bytes, text string }{
			{"cp437", "\xc9\xcd\xbb", "╔═╗"}, {"KOI8-R", "\xf0\xd2\xc9\xd7\xc5\xd4", "Привет"}, {"cp1251", "\xcf\xf0\xe8", "При"},
			{"sjis", "\x93\xfa\x96\x7b", "日本"}, {"gb2312", "\xd6\xd0", "中"}, {"macintosh", "caf\x8e", "café"},
			{"latin-1", "caf\xc3\xa9", "cafÃ©"}, {"utf8", "café", "café"}, {"utf-16", "\xff\xfeh\x00i\x00", "hi"},
		} {
			s.serveText("/"+sample.charset, sample.bytes)
			s.fetch(t.Session, "/"+sample.charset, Args{"charset": sample.charset}).Has(s.text(sample.text)).Has(Fields{"warnings": absent})
		}
	})

	extended("gopher/charset/menu", docsFetching, "The charset argument decodes a menu's titles.", func(t *T) {
		gopherReply(t, "1", menuOf("i\xc9\xcd\xbb\t\tx\t0"), Args{"charset": "cp437"}).Has(Fields{"items.0.title": "╔═╗", "warnings": absent})
	})

	extended("gemini/charset/argument-wins", docsFetching, "The charset argument wins over the declared one.", func(t *T) {
		geminiReply(t, "20 text/plain; charset=utf-8\r\n\x1b[31m\xc9\xcd\xbb\n", Args{"charset": "cp437"}).Has(gemini.text("╔═╗\n"))
	})

	onBoth(extended, "charset/cached", docsFetching, "A cached decoding is never served for another charset.", func(t *T, s *site) {
		s.serveText("/a", "\xf0\xd2\xc9")
		for range 2 {
			s.fetch(t.Session, "/a").Has(s.text("ðÒÉ"))
			s.fetch(t.Session, "/a", Args{"charset": "koi8-r"}).Has(s.text("При"))
		}
	})

	onBoth(extended, "charset/unknown-argument", docsFetching, "An unknown charset is INVALID_REQUEST with a next step, and nothing is fetched.", func(t *T, s *site) {
		for _, charset := range []string{"klingon", "utf-7"} {
			s.fetch(t.Session, "/a", Args{"charset": charset}).Fails("INVALID_REQUEST").Has(Fields{"error.next_step": words})
		}
		t.Untouched(s.Server)
	})

	onBoth(extended, "charset/assumed", docsFetching, "Bytes that are not UTF-8 are read as windows-1252, with a warning.", func(t *T, s *site) {
		s.serveText("/a", "\x93caf\xe9\x94 \x80")
		s.fetch(t.Session, "/a").Has(s.text("“café” €")).Has(warningOf("charset_assumed")).Has(Fields{s.charsetField: "latin-1"})
	})

	onBoth(extended, "charset/mixed", docsFetching, "Beside valid UTF-8, only the stray bytes are read as Latin-1, and the charset stays utf-8.", func(t *T, s *site) {
		s.serveText("/a", "日 \xe9t\xe9 \xe0 No\xebl")
		s.fetch(t.Session, "/a").Has(s.text("日 été à Noël")).Has(warningOf("charset_assumed")).Has(Fields{s.charsetField: "utf-8"})
	})

	extended("gemini/charset/false-claim", docsFetching, "A body that is not the UTF-8 it claims to be has the warning.", func(t *T) {
		geminiReply(t, "20 text/plain; charset=utf-8\r\ncaf\xe9").Has(gemini.text("café")).Has(warningOf("charset_assumed"))
	})

	onBoth(core, "text/in-pieces", dataModels, "A reply may arrive a byte at a time, even inside a character.", func(t *T, s *site) {
		s.On("/a", fake.Drip(s.header+"é🐹\n", time.Millisecond))
		s.fetch(t.Session, "/a").Has(s.text("é🐹\n"))
	})

	onBoth(core, "text/latin-1", pythonServer, "Undeclared text that is not UTF-8 is read as Latin-1, and says so.", func(t *T, s *site) {
		s.serveText("/a", "caf\xe9")
		s.fetch(t.Session, "/a").Has(s.text("café")).Has(Fields{s.charsetField: "latin-1"})
	})

	onBoth(core, "text/one-bad-byte", pythonServer, "One bad byte does not turn a UTF-8 text into Latin-1.", func(t *T, s *site) {
		s.serveText("/a", "Привет \xff мир")
		s.fetch(t.Session, "/a").Has(Fields{s.textField: matching(`^Привет . мир$`), s.charsetField: "utf-8"})
	})
}
