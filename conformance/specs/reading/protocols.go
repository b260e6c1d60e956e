package reading

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

const (
	spartanSpec = "Spartan specification"
	nexSpec     = "Nex specification"
	rfc1288     = "RFC 1288"
)

var _ = Describe("What every protocol shares", Extended, Source(DocsTrust), func() {
	It("Gopher over TLS is pinned like Gemini: a notice at first, and no request after a change.",
		ID("gophers/trust"), func() {
			hole := Gophers.Start()
			Expect(hole.ReadsPage(Client, "/a")).To(Have(Fields{"tofu_warning": Words}))
			Expect(PinOn(Client, hole)).To(Have(Fields{"fingerprint": hole.Certificate().Fingerprint()}))
			ChangeCertificate(hole)
			Expect(hole.Read(Client, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
			Settle(hole)
			Expect(hole).To(HaveBeenAskedFor("/a"))
		})

	It("An identity is for Gemini alone, even on the same host and port.", ID("gophers/no-identity"), func() {
		hole := Gophers.Start()
		CreateIdentity(Client, "gemini://"+hole.Address()+"/")
		hole.ReadsPage(Client, "/a")
		Presented(hole.Server, Nobody)
	})

	It("A menu's links stay on TLS for its own server, and are plain Gopher for any other.",
		ID("gophers/links"), Source(DocsReading), func() {
			hole := Gophers.Start()
			other := StartHole()
			hole.Serve("", MenuOf(ItemOn(hole.Server, "0Own", "/a"), ItemOn(other, "0Other", "/b")))
			Expect(ReadURL(Client, hole.URL("/"))).
				To(Have(PageOf("=> " + hole.URL("/0/a") + " Own\n=> " + other.URL("/0/b") + " Other")))
		})

	OnEach([]Protocol{Gopher, Gophers}, func(s *Site) {
		It("A refusal is SERVER_ERROR in smolnet_read too.", ID("read/refusal"), Source(DocsReading), func() {
			s.Serve("/a", MenuOf("3Gone\t\terror.invalid\t1"))
			result := s.Read(Client, "/a")
			Expect(result).To(FailWith("SERVER_ERROR"))
			Expect(result).To(Have(Fields{"error.meta": "Gone"}))
		})
	})

	It("GEMINI_DENIED_MIME_TYPES withholds a type from read, search and feed.",
		ID("read/denied-type"), Source(DocsConfiguration), func() {
			session := WithSettings(Gemini.Setting("DENIED_MIME_TYPES", "text/gemini"))
			capsule := GemtextSite("=> /a 2024-01-02 " + Secret + "\n")
			result := capsule.Read(session, "/page")
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(FailWith("CONTENT_FILTERED"))
			Expect(SearchSite(session, capsule.URL("/page"), Args{"query": "2024"})).NotTo(Reveal(Secret))
			result = ReadFeeds(session, []string{capsule.URL("/page")})
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(Have(Fields{"problems.0.code": "CONTENT_FILTERED"}))
		})

	DescribeTable("The GOPHER_ settings", ID("read/gopher-settings"), Source(DocsConfiguration),
		func(code string, settings Settings) {
			session := WithSettings(settings)
			for _, p := range []Protocol{Gopher, Gophers, Spartan, Nex, Finger} {
				s := p.Start()
				Expect(s.Read(session, "/a")).To(FailWith(code))
				Expect(SearchSite(session, s.ListingURL("/"))).To(FailWith(code))
				Expect(ReadFeeds(session, []string{s.ListingURL("/")})).To(Have(Fields{"problems.0.code": code}))
				Expect(s).To(BeUntouched())
			}
			Gemini.Start().ReadsPage(session, "/a")
		},
		Entry("GOPHER_ALLOW_LOCAL_HOSTS governs every protocol but Gemini, in read, search and feed.",
			ID("guard"), "BLOCKED", Gopher.Setting("ALLOW_LOCAL_HOSTS", Unset)),
		Entry("GOPHER_ALLOWED_HOSTS covers every protocol but Gemini, in read, search and feed.",
			ID("allowlist"), "INVALID_REQUEST", Gopher.Setting("ALLOWED_HOSTS", "other.invalid")),
	)
})

var _ = Describe("Bad reads", Extended, Source(DocsReading), func() {
	const short = 1000

	DescribeTable("An unsupported scheme, or none, gets a short INVALID_REQUEST with a next step.",
		ID("read/unsupported-scheme"),
		func(url string) {
			hole := StartHole()
			result := ReadURL(Client, AimedAt(hole, url))
			Expect(result).To(FitIn(short))
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(result).To(Have(Fields{"error.next_step": Words}))
			Expect(hole).To(BeUntouched())
		},
		Entry("https", "https://{address}"),
		Entry("titan", "titan://{address}"),
		Entry("file", "file:///nowhere"),
		Entry("no scheme", "{address}/a"),
		Entry("empty", ""),
	)

	It("An unknown charset gets a short INVALID_REQUEST with a next step.", ID("read/unknown-charset"), func() {
		result := Gemini.Start().Read(Client, "/a", Args{"charset": "klingon"})
		Expect(result).To(FitIn(short))
		Expect(result).To(FailWith("INVALID_REQUEST"))
		Expect(result).To(Have(Fields{"error.next_step": Words}))
	})

	OnEach(EveryProtocol, func(s *Site) {
		DescribeTable("No argument can put CR or LF into the request line.",
			ID("read/one-line"), Source(DocsSecurity),
			func(lineBreak string) {
				s.ReadsPage(Client, "/control")
				smuggled := "a" + lineBreak + "second"
				for _, url := range []string{
					s.TextURL("/" + smuggled),
					s.URL("/7/a%09" + smuggled),
					string(s.Name) + "://" + smuggled + "@" + s.Address() + "/",
				} {
					ReadURL(Client, url)
				}
				// Spartan's input is a block of its own, which may hold anything.
				if s.Name != Spartan.Name {
					ReadURL(Client, s.URL("/7/a"), Args{"input": smuggled})
				}
				for _, request := range s.Requests() {
					Expect(request).To(MatchRegexp(`^[^\r\n]*\r?\n?$`), "a request of one line")
				}
			},
			Entry("CRLF", "\r\n"),
			Entry("LF", "\n"),
			Entry("CR", "\r"),
			Entry("escaped CRLF", "%0D%0A"),
			Entry("escaped LF", "%0a"),
			Entry("escaped CR", "%0d"),
		)
	})
})
