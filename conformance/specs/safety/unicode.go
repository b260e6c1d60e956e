package safety

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Unicode", Extended, Source(DocsSecurity), func() {
	OnBoth(func(s *Site) {
		DescribeTable("Runs of invisible characters are removed, and the few that writing needs stay.",
			ID("sanitize/invisible-runs"),
			func(sent, text string) {
				s.ServeText("/a", sent)
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text(text)))
				Expect(s.Read(Client, "/a")).To(Have(PageOf(text)))
			},
			Entry("selectors", "a\U000e0158\U000e0159\ufe01b", "ab"),
			Entry("selectors between other hidden characters", "a\U000e0158\u200b\U000e0159b", "ab"),
			Entry("joiners", "a\u200c\u200d\u200d\u200cb", "ab"),
			Entry("one after each letter", "a\U000e0158b\ufe0fé\ufe01я\U000e0100c\u180b", "abéяc"),
			Entry("one of the wrong kind", "葛\U000e0158茶\ufe0f❤\U000e0100", "葛茶❤"),
			Entry("keycaps and symbols", "1\ufe0f\u20e3 ℹ\ufe0f ©\ufe0e ∩\ufe00", "1\ufe0f\u20e3 ℹ\ufe0f ©\ufe0e ∩\ufe00"),
			Entry("one after an ideograph", "葛\U000e0100", "葛\U000e0100"),
			Entry("an emoji sequence", "🏳\ufe0f\u200d🌈", "🏳\ufe0f\u200d🌈"),
		)

		DescribeTable("UTF-32 is known by its byte order mark.",
			ID("charset/utf-32-mark"), Source(DocsFetching),
			func(sent string) {
				s.ServeText("/a", sent)
				Expect(s.Fetch(Client, "/a")).To(Have(s.Text("é"), Fields{"warnings": Absent}))
				Expect(s.Read(Client, "/a")).To(Have(PageOf("é"), Fields{"warnings": Absent}))
			},
			Entry("little-endian", "\xff\xfe\x00\x00\xe9\x00\x00\x00"),
			Entry("big-endian", "\x00\x00\xfe\xff\x00\x00\x00\xe9"),
		)
	})

	It("A page that is declared as UTF-32 is decoded.", ID("charset/utf-32"), Source(DocsFetching), func() {
		capsule := Gemini.Start()
		capsule.Serve("/a", "20 text/plain; charset=utf-32le\r\nh\x00\x00\x00\xe9\x00\x00\x00")
		Expect(capsule.Read(Client, "/a")).To(Have(PageOf("hé"), Fields{"warnings": Absent}))
	})

	It("A page in a charset that the server lacks has a note that names it.",
		ID("charset/lacking"), Source(DocsFetching), func() {
			capsule := Gemini.Start()
			capsule.Serve("/a", "20 text/plain; charset=x-klingon\r\nqapla")
			Expect(capsule.Read(Client, "/a")).
				To(Have(PageOf("qapla"), WarningOf("charset_assumed"), Fields{"note": ContainSubstring("x-klingon")}))
		})
})
