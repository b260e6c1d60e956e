package specs

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// chainOf makes /0 lead to /length, and returns the paths that redirect.
func (s *site) chainOf(length int) []string {
	hops := numbered("/%d", 0, length)
	for i, hop := range hops {
		s.redirects(hop, fmt.Sprint("/", i+1))
	}
	return hops
}

var _ = Describe("Following redirects", extended, Source(docsReading), func() {
	onEach(takingInput, func(s *site) {
		It("A page behind three redirects takes one call, which reports the chain.", ID("read/redirect/chain"), func() {
			hops := s.chainOf(3)
			Expect(s.read(client, "/0")).To(Have(pageOf("/3"), Fields{
				"url":       s.URL("/3"),
				"redirects": numbered(s.URL("/%d"), 0, 3),
			}))
			Expect(s).To(HaveBeenAskedFor(append(hops, "/3")...))
		})

		It("Five redirects are followed. A sixth is INVALID_REDIRECT, and its target is not requested.",
			ID("read/redirect/limit"), func() {
				hops := s.chainOf(6)
				Expect(s.read(client, "/0")).To(FailWith("INVALID_REDIRECT"))
				Expect(s).To(HaveBeenAskedFor(hops...))
				Expect(s.read(client, "/1")).To(Have(pageOf("/6")))
			})

		It("A loop is INVALID_REDIRECT as soon as it closes.", ID("read/redirect/loop"), func() {
			s.redirects("/a", "/b")
			s.redirects("/b", "/a")
			Expect(s.read(client, "/a")).To(FailWith("INVALID_REDIRECT"))
			Expect(s).To(HaveBeenAskedFor("/a", "/b"))
		})

		It("A hop never carries the input, and the chain does not show it.",
			ID("read/redirect/drops-input"), Source(docsSecurity), func() {
				s.redirects("/a", "/b")
				result := s.read(client, "/a", secretInput)
				Expect(result).NotTo(Reveal(secret))
				Expect(result).To(Have(pageOf("/b"), Fields{"redirects": []string{s.URL("/a")}}))
				Expect(lastExchange(s.Server).Raw).NotTo(ContainSubstring(secret), "last request")
			})

		It("Reading on in a page that an input was redirected to does not submit the input again.",
			ID("read/redirect/read-on-after-input"), Source(docsSecurity), func() {
				s.redirects("/post", "/thread")
				s.publish("/thread", fillerLines(500))
				next := s.read(client, "/post", secretInput, Args{"max_chars": 100}).Int("next_offset")
				result := s.read(client, "/post", secretInput, from(next))
				Expect(result).To(Have(Fields{"kind": "page", "url": s.URL("/thread")}))
				Expect(s.read(client, "/post", secretInput, Args{"find": "harbour"})).To(Have(Fields{"kind": "page"}))
				Expect(s).To(HaveBeenAskedFor("/post", "/thread"))
			})
	})

	It("Links are resolved against the final URL.", ID("read/redirect/links"), func() {
		capsule := gemini.start()
		capsule.Serve("/about", "31 about/\r\n")
		capsule.publishListing("/about/", "About", listedLink{"me.gmi", "Me"})
		Expect(capsule.read(client, "/about")).To(Have(Fields{"text": ContainSubstring(capsule.URL("/about/me.gmi"))}))
	})

	It("A redirect to another protocol that can be read is followed.", ID("read/redirect/other-protocol"), func() {
		capsule := gemini.start()
		hole := gopher.start()
		capsule.redirects("/a", hole.textURL("/b"))
		Expect(capsule.read(client, "/a")).To(Have(pageOf("/b"), Fields{"url": hole.textURL("/b")}))
	})

	It("A redirect to an unsupported scheme is returned, with a note, and not followed.",
		ID("read/redirect/unsupported-scheme"), func() {
			capsule := gemini.start()
			web := StartHole()
			location := "https://" + web.Address() + "/a"
			capsule.redirects("/a", location)
			Expect(capsule.read(client, "/a")).To(Have(Fields{
				"kind":    "redirect",
				"url":     capsule.URL("/a"),
				"new_url": location,
				"note":    words,
			}))
			Expect(web).To(BeUntouched())
		})
})

var _ = Describe("The checks on each redirect", extended, Source(docsSecurity), func() {
	It("Each hop passes the guard and the allowlist of its own protocol.", ID("read/redirect/guard"), func() {
		session := WithSettings(gopher.setting("ALLOW_LOCAL_HOSTS", false),
			gemini.setting("ALLOWED_HOSTS", "127.0.0.1"))
		capsule := gemini.start()
		hole := StartHole()
		unlisted := StartCapsule()
		capsule.redirects("/local", hole.URL("/"))
		capsule.redirects("/unlisted", unlisted.URLAt("localhost", "/"))
		Expect(capsule.read(session, "/local")).To(FailWith("BLOCKED"))
		Expect(capsule.read(session, "/unlisted")).To(FailWith("INVALID_REQUEST", "INVALID_REDIRECT"))
		Expect(hole).To(BeUntouched())
		Expect(unlisted).To(BeUntouched())
	})

	It("Each hop passes robots.txt.", ID("read/redirect/robots"), Source(docsReading), func() {
		capsule := gemini.start()
		other := gemini.start()
		other.policy(disallowPrivate)
		capsule.redirects("/a", other.URL("/private"))
		Expect(capsule.read(WithSettings(obeyingRobots), "/a")).To(FailWith("BLOCKED_BY_ROBOTS"))
		Expect(other).To(HaveBeenAskedFor("/robots.txt"))
	})

	It("A redirect into an identity's scope from outside it is returned, and not followed.",
		ID("read/redirect/into-scope"), func() {
			capsule := gemini.start()
			other := gemini.start()
			createIdentity(client, capsule.URL("/app/"))
			createIdentity(client, capsule.URL("/forum/"))
			action := capsule.URL("/app/delete")
			for _, outside := range []struct {
				site *site
				path string
			}{{capsule, "/a"}, {capsule, "/forum/a"}, {other, "/app/a"}} {
				outside.site.redirects(outside.path, action)
				result := outside.site.read(client, outside.path)
				Expect(result).To(Have(Fields{"kind": "redirect", "new_url": action, "note": words}))
			}
			Expect(capsule).To(HaveBeenAskedFor("/a", "/forum/a"))
		})

	It("A redirect within an identity's scope keeps the identity, and one out of it does not.",
		ID("read/redirect/within-scope"), Source(docsTrust), func() {
			capsule := gemini.start()
			fingerprint := createIdentity(client, capsule.URL("/app/"))
			capsule.redirects("/app/in", "home")
			capsule.redirects("/app/out", "/public")
			Expect(capsule.read(client, "/app/in")).To(Have(pageOf("/app/home")))
			presented(capsule.Server, fingerprint)
			Expect(capsule.read(client, "/app/out")).To(Have(pageOf("/public")))
			presented(capsule.Server, nobody)
		})
})
