package fetching

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Charsets", Source(DocsFetching), func() {
	OnBoth(func(s *Site) {
		DescribeTable("The charset argument decodes a text, under a charset's common names too.",
			ID("charset/argument"), Extended,
			func(charset, sent, text string) {
				s.ServeText("/"+charset, sent)
				result := s.Fetch(Client, "/"+charset, Args{"charset": charset})
				Expect(result).To(Have(s.Text(text), Fields{"warnings": Absent}))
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

		It("A cached decoding is never served for another charset.", ID("charset/cached"), Extended, func() {
			s.ServeText("/a", "\xf0\xd2\xc9")
			for range 2 {
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text("ðÒÉ")))
				Expect(s.Fetch(Client, "/a", Args{"charset": "koi8-r"})).To(Have(s.Text("При")))
			}
		})

		DescribeTable("An unknown charset is INVALID_REQUEST with a next step, and nothing is fetched.",
			ID("charset/unknown-argument"), Extended,
			func(charset string) {
				result := s.Fetch(Client, "/a", Args{"charset": charset})
				Expect(result).To(FailWith("INVALID_REQUEST"))
				Expect(result).To(Have(Fields{"error.next_step": Words}))
				Expect(s).To(BeUntouched())
			},
			EntryDescription("%v"),
			Entry(nil, "klingon"),
			Entry(nil, "utf-7"),
		)

		It("Bytes that are not UTF-8 are read as windows-1252, with a warning.",
			ID("charset/assumed"), Extended, func() {
				s.ServeText("/a", "\x93caf\xe9\x94 \x80")
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text("“café” €"), WarningOf("charset_assumed"), Fields{
					s.CharsetField: "latin-1",
				}))
			})

		It("Beside valid UTF-8, only the stray bytes are read as Latin-1, and the charset stays utf-8.",
			ID("charset/mixed"), Extended, func() {
				s.ServeText("/a", "日 \xe9t\xe9 \xe0 No\xebl")
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text("日 été à Noël"), WarningOf("charset_assumed"), Fields{
					s.CharsetField: "utf-8",
				}))
			})

		It("A reply may arrive a byte at a time, even inside a character.",
			ID("text/in-pieces"), Core, Section("core/content.md#charsets"), func() {
				s.On("/a", fake.Drip(s.Header+"é🐹\n", time.Millisecond))
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text("é🐹\n")))
			})

		It("Undeclared text that is not UTF-8 is read as Latin-1, and says so.",
			ID("text/latin-1"), Core, Section("core/content.md#charsets"), func() {
				s.ServeText("/a", "caf\xe9")
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text("café"), Fields{s.CharsetField: "latin-1"}))
			})

		It("One bad byte does not turn a UTF-8 text into Latin-1.",
			ID("text/one-bad-byte"), Core, Section("core/content.md#charsets"), func() {
				s.ServeText("/a", "Привет \xff мир")
				Expect(s.Fetch(Client, "/a")).To(Have(Fields{
					s.TextField:    MatchRegexp(`^Привет . мир$`),
					s.CharsetField: "utf-8",
				}))
			})
	})

	It("The charset argument decodes a menu's titles.", ID("gopher/charset/menu"), Extended, func() {
		result := GopherReply("1", MenuOf("i\xc9\xcd\xbb\t\tx\t0"), Args{"charset": "cp437"})
		Expect(result).To(Have(Fields{"items.0.title": "╔═╗", "warnings": Absent}))
	})

	It("The charset argument wins over the declared one.", ID("gemini/charset/argument-wins"), Extended, func() {
		result := GeminiReply("20 text/plain; charset=utf-8\r\n\x1b[31m\xc9\xcd\xbb\n", Args{"charset": "cp437"})
		Expect(result).To(Have(Gemini.Text("╔═╗\n")))
	})

	It("A body that is not the UTF-8 it claims to be has the warning.",
		ID("gemini/charset/false-claim"), Extended, func() {
			result := GeminiReply("20 text/plain; charset=utf-8\r\ncaf\xe9")
			Expect(result).To(Have(Gemini.Text("café"), WarningOf("charset_assumed")))
		})
})
