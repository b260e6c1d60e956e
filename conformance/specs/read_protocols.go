package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

const (
	spartanSpec = "Spartan specification"
	nexSpec     = "Nex specification"
	rfc1288     = "RFC 1288"
)

var _ = Describe("What every protocol shares", extended, Source(docsTrust), func() {
	It("Gopher over TLS is pinned like Gemini: a notice at first, and no request after a change.",
		ID("gophers/trust"), func() {
			hole := gophers.start()
			Expect(hole.readsPage(client, "/a")).To(Have(Fields{"tofu_warning": words}))
			Expect(pinOn(client, hole)).To(Have(Fields{"fingerprint": hole.Certificate().Fingerprint()}))
			changeCertificate(hole)
			Expect(hole.read(client, "/b")).To(FailWith("CERTIFICATE_CHANGED"))
			Settle(hole)
			Expect(hole).To(HaveBeenAskedFor("/a"))
		})

	It("An identity is for Gemini alone, even on the same host and port.", ID("gophers/no-identity"), func() {
		hole := gophers.start()
		createIdentity(client, "gemini://"+hole.Address()+"/")
		hole.readsPage(client, "/a")
		presented(hole.Server, nobody)
	})

	It("A menu's links stay on TLS for its own server, and are plain Gopher for any other.",
		ID("gophers/links"), Source(docsReading), func() {
			hole := gophers.start()
			other := StartHole()
			hole.Serve("", menuOf(itemOn(hole.Server, "0Own", "/a"), itemOn(other, "0Other", "/b")))
			Expect(readURL(client, hole.URL("/"))).
				To(Have(pageOf("=> " + hole.URL("/0/a") + " Own\n=> " + other.URL("/0/b") + " Other")))
		})

	onEach([]protocol{gopher, gophers}, func(s *site) {
		It("A refusal is SERVER_ERROR in smolnet_read too.", ID("read/refusal"), Source(docsReading), func() {
			s.Serve("/a", menuOf("3Gone\t\terror.invalid\t1"))
			result := s.read(client, "/a")
			Expect(result).To(FailWith("SERVER_ERROR"))
			Expect(result).To(Have(Fields{"error.meta": "Gone"}))
		})
	})

	It("GEMINI_DENIED_MIME_TYPES withholds a type from read, search and feed.",
		ID("read/denied-type"), Source(docsConfiguration), func() {
			session := WithSettings(gemini.setting("DENIED_MIME_TYPES", "text/gemini"))
			capsule := gemtextSite("=> /a 2024-01-02 " + secret + "\n")
			result := capsule.read(session, "/page")
			Expect(result).NotTo(Reveal(secret))
			Expect(result).To(FailWith("CONTENT_FILTERED"))
			Expect(searchSite(session, capsule.URL("/page"), Args{"query": "2024"})).NotTo(Reveal(secret))
			result = readFeeds(session, []string{capsule.URL("/page")})
			Expect(result).NotTo(Reveal(secret))
			Expect(result).To(Have(Fields{"problems.0.code": "CONTENT_FILTERED"}))
		})

	DescribeTable("The GOPHER_ settings", ID("read/gopher-settings"), Source(docsConfiguration),
		func(code string, settings Settings) {
			session := WithSettings(settings)
			for _, p := range []protocol{gopher, gophers, spartan, nex, finger} {
				s := p.start()
				Expect(s.read(session, "/a")).To(FailWith(code))
				Expect(searchSite(session, s.listingURL("/"))).To(FailWith(code))
				Expect(readFeeds(session, []string{s.listingURL("/")})).To(Have(Fields{"problems.0.code": code}))
				Expect(s).To(BeUntouched())
			}
			gemini.start().readsPage(session, "/a")
		},
		Entry("GOPHER_ALLOW_LOCAL_HOSTS governs every protocol but Gemini, in read, search and feed.",
			ID("guard"), "BLOCKED", gopher.setting("ALLOW_LOCAL_HOSTS", unset)),
		Entry("GOPHER_ALLOWED_HOSTS covers every protocol but Gemini, in read, search and feed.",
			ID("allowlist"), "INVALID_REQUEST", gopher.setting("ALLOWED_HOSTS", "other.invalid")),
	)
})

var _ = Describe("Bad reads", extended, Source(docsReading), func() {
	const short = 1000

	DescribeTable("An unsupported scheme, or none, gets a short INVALID_REQUEST with a next step.",
		ID("read/unsupported-scheme"),
		func(url string) {
			hole := StartHole()
			result := readURL(client, aimedAt(hole, url))
			Expect(result).To(FitIn(short))
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(result).To(Have(Fields{"error.next_step": words}))
			Expect(hole).To(BeUntouched())
		},
		Entry("https", "https://{address}"),
		Entry("titan", "titan://{address}"),
		Entry("file", "file:///nowhere"),
		Entry("no scheme", "{address}/a"),
		Entry("empty", ""),
	)

	It("An unknown charset gets a short INVALID_REQUEST with a next step.", ID("read/unknown-charset"), func() {
		result := gemini.start().read(client, "/a", Args{"charset": "klingon"})
		Expect(result).To(FitIn(short))
		Expect(result).To(FailWith("INVALID_REQUEST"))
		Expect(result).To(Have(Fields{"error.next_step": words}))
	})

	onEach(everyProtocol, func(s *site) {
		DescribeTable("No argument can put CR or LF into the request line.",
			ID("read/one-line"), Source(docsSecurity),
			func(lineBreak string) {
				s.readsPage(client, "/control")
				smuggled := "a" + lineBreak + "second"
				for _, url := range []string{
					s.textURL("/" + smuggled),
					s.URL("/7/a%09" + smuggled),
					string(s.name) + "://" + smuggled + "@" + s.Address() + "/",
				} {
					readURL(client, url)
				}
				// Spartan's input is a block of its own, which may hold anything.
				if s.name != spartan.name {
					readURL(client, s.URL("/7/a"), Args{"input": smuggled})
				}
				for _, request := range s.Requests() {
					Expect(strings.ContainsAny(strings.TrimSuffix(strings.TrimSuffix(request, "\n"), "\r"), "\r\n")).
						To(BeFalse(), "line breaks in "+request)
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
