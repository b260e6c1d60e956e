package reading

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Following redirects", Extended, Source(DocsReading), func() {
	OnEach(TakingInput, func(s *Site) {
		It("A page behind three redirects takes one call, which reports the chain.", ID("read/redirect/chain"), func() {
			hops := s.ChainOf(3)
			Expect(s.Read(Client, "/0")).To(Have(PageOf("/3"), Fields{
				"url":       s.URL("/3"),
				"redirects": Numbered(s.URL("/%d"), 0, 3),
			}))
			Expect(s).To(HaveBeenAskedFor(append(hops, "/3")...))
		})

		It("Five redirects are followed. A sixth is INVALID_REDIRECT, and its target is not requested.",
			ID("read/redirect/limit"), func() {
				hops := s.ChainOf(6)
				Expect(s.Read(Client, "/0")).To(FailWith("INVALID_REDIRECT"))
				Expect(s).To(HaveBeenAskedFor(hops...))
				Expect(s.Read(Client, "/1")).To(Have(PageOf("/6")))
			})

		It("A loop is INVALID_REDIRECT as soon as it closes.", ID("read/redirect/loop"), func() {
			s.Redirects("/a", "/b")
			s.Redirects("/b", "/a")
			Expect(s.Read(Client, "/a")).To(FailWith("INVALID_REDIRECT"))
			Expect(s).To(HaveBeenAskedFor("/a", "/b"))
		})

		It("A hop never carries the input, and the chain does not show it.",
			ID("read/redirect/drops-input"), Source(DocsSecurity), func() {
				s.Redirects("/a", "/b")
				result := s.Read(Client, "/a", SecretInput)
				Expect(result).NotTo(Reveal(Secret))
				Expect(result).To(Have(PageOf("/b"), Fields{"redirects": []string{s.URL("/a")}}))
				Expect(LastExchange(s.Server).Raw).NotTo(ContainSubstring(Secret), "last request")
			})

		It("Reading on in a page that an input was redirected to does not submit the input again.",
			ID("read/redirect/read-on-after-input"), Source(DocsSecurity), func() {
				s.Redirects("/post", "/thread")
				s.Publish("/thread", FillerLines(500))
				next := s.Read(Client, "/post", SecretInput, Args{"max_chars": 100}).Int("next_offset")
				result := s.Read(Client, "/post", SecretInput, From(next))
				Expect(result).To(Have(Fields{"kind": "page", "url": s.URL("/thread")}))
				Expect(s.Read(Client, "/post", SecretInput, Args{"find": "harbour"})).To(Have(Fields{"kind": "page"}))
				Expect(s).To(HaveBeenAskedFor("/post", "/thread"))
			})
	})

	It("Links are resolved against the final URL.", ID("read/redirect/links"), func() {
		capsule := Gemini.Start()
		capsule.Serve("/about", "31 about/\r\n")
		capsule.PublishListing("/about/", "About", Link("me.gmi", "Me"))
		Expect(capsule.Read(Client, "/about")).To(Have(Fields{"text": ContainSubstring(capsule.URL("/about/me.gmi"))}))
	})

	It("A redirect to another protocol that can be read is followed.", ID("read/redirect/other-protocol"), func() {
		capsule := Gemini.Start()
		hole := Gopher.Start()
		capsule.Redirects("/a", hole.TextURL("/b"))
		Expect(capsule.Read(Client, "/a")).To(Have(PageOf("/b"), Fields{"url": hole.TextURL("/b")}))
	})

	It("A redirect to an unsupported scheme is returned, with a note, and not followed.",
		ID("read/redirect/unsupported-scheme"), func() {
			capsule := Gemini.Start()
			web := StartHole()
			location := "https://" + web.Address() + "/a"
			capsule.Redirects("/a", location)
			Expect(capsule.Read(Client, "/a")).To(Have(Fields{
				"kind":    "redirect",
				"url":     capsule.URL("/a"),
				"new_url": location,
				"note":    Words,
			}))
			Expect(web).To(BeUntouched())
		})
})

var _ = Describe("The checks on each redirect", Extended, Source(DocsSecurity), func() {
	It("Each hop passes the guard and the allowlist of its own protocol.", ID("read/redirect/guard"), func() {
		session := WithSettings(Gopher.Setting("ALLOW_LOCAL_HOSTS", false),
			Gemini.Setting("ALLOWED_HOSTS", "127.0.0.1"))
		capsule := Gemini.Start()
		hole := StartHole()
		unlisted := StartCapsule()
		capsule.Redirects("/local", hole.URL("/"))
		capsule.Redirects("/unlisted", unlisted.URLAt("localhost", "/"))
		Expect(capsule.Read(session, "/local")).To(FailWith("BLOCKED"))
		Expect(capsule.Read(session, "/unlisted")).To(FailWith("INVALID_REQUEST", "INVALID_REDIRECT"))
		Expect(hole).To(BeUntouched())
		Expect(unlisted).To(BeUntouched())
	})

	It("Each hop passes robots.txt.", ID("read/redirect/robots"), Source(DocsReading), func() {
		capsule := Gemini.Start()
		other := Gemini.Start()
		other.Policy(DisallowPrivate)
		capsule.Redirects("/a", other.URL("/private"))
		Expect(capsule.Read(WithSettings(ObeyingRobots), "/a")).To(FailWith("BLOCKED_BY_ROBOTS"))
		Expect(other).To(HaveBeenAskedFor("/robots.txt"))
	})

	It("A redirect into an identity's scope from outside it is returned, and not followed.",
		ID("read/redirect/into-scope"), func() {
			capsule := Gemini.Start()
			other := Gemini.Start()
			CreateIdentity(Client, capsule.URL("/app/"))
			CreateIdentity(Client, capsule.URL("/forum/"))
			action := capsule.URL("/app/delete")
			for _, outside := range []struct {
				site *Site
				path string
			}{{capsule, "/a"}, {capsule, "/forum/a"}, {other, "/app/a"}} {
				outside.site.Redirects(outside.path, action)
				result := outside.site.Read(Client, outside.path)
				Expect(result).To(Have(Fields{"kind": "redirect", "new_url": action, "note": Words}))
			}
			Expect(capsule).To(HaveBeenAskedFor("/a", "/forum/a"))
		})

	It("A redirect within an identity's scope keeps the identity, and one out of it does not.",
		ID("read/redirect/within-scope"), Source(DocsTrust), func() {
			capsule := Gemini.Start()
			fingerprint := CreateIdentity(Client, capsule.URL("/app/"))
			capsule.Redirects("/app/in", "home")
			capsule.Redirects("/app/out", "/public")
			Expect(capsule.Read(Client, "/app/in")).To(Have(PageOf("/app/home")))
			Presented(capsule.Server, fingerprint)
			Expect(capsule.Read(Client, "/app/out")).To(Have(PageOf("/public")))
			Presented(capsule.Server, Nobody)
		})
})
