package specs

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Charsets", Source(docsFetching), func() {
	onBoth(func(s *site) {
		DescribeTable("The charset argument decodes a text, under a charset's common names too.",
			ID("charset/argument"), extended,
			func(charset, sent, text string) {
				s.serveText("/"+charset, sent)
				result := s.fetch(client, "/"+charset, Args{"charset": charset})
				Expect(result).To(Have(s.text(text), Fields{"warnings": Absent}))
			},
			EntryDescription("%[1]s"),
			Entry(nil, "cp437", "\xc9\xcd\xbb", "╔═╗"),
			Entry(nil, "KOI8-R", "\xf0\xd2\xc9\xd7\xc5\xd4", "Привет"),
			Entry(nil, "cp1251", "\xcf\xf0\xe8", "При"),
			Entry(nil, "sjis", "\x93\xfa\x96\x7b", "日本"),
			Entry(nil, "gb2312", "\xd6\xd0", "中"),
			Entry(nil, "macintosh", "caf\x8e", "café"),
			Entry(nil, "latin-1", "caf\xc3\xa9", "cafÃ©"),
			Entry(nil, "utf8", "café", "café"),
			Entry(nil, "utf-16", "\xff\xfeh\x00i\x00", "hi"),
		)

		It("A cached decoding is never served for another charset.", ID("charset/cached"), extended, func() {
			s.serveText("/a", "\xf0\xd2\xc9")
			for range 2 {
				Expect(s.fetch(client, "/a")).To(Have(s.text("ðÒÉ")))
				Expect(s.fetch(client, "/a", Args{"charset": "koi8-r"})).To(Have(s.text("При")))
			}
		})

		DescribeTable("An unknown charset is INVALID_REQUEST with a next step, and nothing is fetched.",
			ID("charset/unknown-argument"), extended,
			func(charset string) {
				result := s.fetch(client, "/a", Args{"charset": charset})
				Expect(result).To(FailWith("INVALID_REQUEST"))
				Expect(result).To(Have(Fields{"error.next_step": words}))
				Expect(s).To(BeUntouched())
			},
			EntryDescription("%v"),
			Entry(nil, "klingon"),
			Entry(nil, "utf-7"),
		)

		It("Bytes that are not UTF-8 are read as windows-1252, with a warning.",
			ID("charset/assumed"), extended, func() {
				s.serveText("/a", "\x93caf\xe9\x94 \x80")
				Expect(s.fetch(client, "/a")).To(Have(s.text("“café” €"), warningOf("charset_assumed"), Fields{
					s.charsetField: "latin-1",
				}))
			})

		It("Beside valid UTF-8, only the stray bytes are read as Latin-1, and the charset stays utf-8.",
			ID("charset/mixed"), extended, func() {
				s.serveText("/a", "日 \xe9t\xe9 \xe0 No\xebl")
				Expect(s.fetch(client, "/a")).To(Have(s.text("日 été à Noël"), warningOf("charset_assumed"), Fields{
					s.charsetField: "utf-8",
				}))
			})

		It("A reply may arrive a byte at a time, even inside a character.",
			ID("text/in-pieces"), core, Section("core/content.md#charsets"), func() {
				s.On("/a", fake.Drip(s.header+"é🐹\n", time.Millisecond))
				Expect(s.fetch(client, "/a")).To(Have(s.text("é🐹\n")))
			})

		It("Undeclared text that is not UTF-8 is read as Latin-1, and says so.",
			ID("text/latin-1"), core, Section("core/content.md#charsets"), func() {
				s.serveText("/a", "caf\xe9")
				Expect(s.fetch(client, "/a")).To(Have(s.text("café"), Fields{s.charsetField: "latin-1"}))
			})

		It("One bad byte does not turn a UTF-8 text into Latin-1.",
			ID("text/one-bad-byte"), core, Section("core/content.md#charsets"), func() {
				s.serveText("/a", "Привет \xff мир")
				Expect(s.fetch(client, "/a")).To(Have(Fields{
					s.textField:    MatchRegexp(`^Привет . мир$`),
					s.charsetField: "utf-8",
				}))
			})
	})

	It("The charset argument decodes a menu's titles.", ID("gopher/charset/menu"), extended, func() {
		result := gopherReply("1", menuOf("i\xc9\xcd\xbb\t\tx\t0"), Args{"charset": "cp437"})
		Expect(result).To(Have(Fields{"items.0.title": "╔═╗", "warnings": Absent}))
	})

	It("The charset argument wins over the declared one.", ID("gemini/charset/argument-wins"), extended, func() {
		result := geminiReply("20 text/plain; charset=utf-8\r\n\x1b[31m\xc9\xcd\xbb\n", Args{"charset": "cp437"})
		Expect(result).To(Have(gemini.text("╔═╗\n")))
	})

	It("A body that is not the UTF-8 it claims to be has the warning.",
		ID("gemini/charset/false-claim"), extended, func() {
			result := geminiReply("20 text/plain; charset=utf-8\r\ncaf\xe9")
			Expect(result).To(Have(gemini.text("café"), warningOf("charset_assumed")))
		})
})
