package specs

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

var secretInput = Args{"input": secret}

func init() {
	registerQueryEchoes()
	registerHeldReplies()
}

func registerQueryEchoes() {
	extended("gemini/query/typed-never-echoed", docsSecurity, "A query typed into a URL is not echoed by any tool, even when the URL is refused.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Session, "/control")
		for _, url := range []string{
			capsule.URL("/a?" + secret), capsule.URL("/a?" + strings.Repeat(secret, 60)), capsule.URL("/a b?" + secret),
			capsule.URL("/a?" + secret + "\n"), "gemini://user@" + capsule.Address() + "/?" + secret, "gemini://" + capsule.Host + ":99999/?" + secret,
			"gemini://[?" + secret, "gemini:?" + secret,
		} {
			for _, tool := range []string{"gemini_fetch", "gopher_fetch", "smolnet_read", "smolnet_search"} {
				t.Call(tool, Args{"url": url}).Hides(secret)
			}
			for _, tool := range []string{"gemini_batch_fetch", "gopher_batch_fetch", "smolnet_feed"} {
				t.Call(tool, Args{"urls": []string{url}}).Hides(secret)
			}
		}
	})

	extended("gemini/query/mistyped-never-echoed", docsSecurity, "An input of the wrong type is refused without being repeated.", func(t *T) {
		gemini.works(t)
		for _, tool := range []string{"gemini_fetch", "smolnet_read"} {
			t.Call(tool, Args{"url": t.Capsule().URL("/"), "input": []string{secret}}).Hides(secret).Fails("INVALID_REQUEST")
		}
	})

	extended("gemini/query/redirect-to-fragment", docsSecurity, "A redirect to a bare fragment neither reveals the input nor sends it again.", func(t *T) {
		gemini.works(t)
		capsule := gemini.start(t)
		capsule.Otherwise(func(request fake.Request) fake.Script {
			if request.Query == "" {
				return fake.Script{fake.Send(plainHeader + "Welcome")}
			}
			return fake.Script{fake.Send("30 #top\r\n")}
		})
		capsule.fetch(t.Session, "/a", secretInput).Hides(secret).Has(Fields{"kind": "redirect", "new_url": capsule.URL("/a#top")})
		capsule.read(t.Session, "/a", secretInput).Hides(secret).Has(pageOf("Welcome"))
		sent := capsule.URL("/a?" + secret + "\r\n")
		t.Received(capsule.Server, sent, sent, capsule.URL("/a\r\n"))
	})

	onEach(takingInput, "read/links-after-input", docsSecurity, "The links of a reply keep their own queries, and none inherits the input.", func(t *T, s *site) {
		s.publishListing("/a", "Done", listedLink{"#top", "Top"}, listedLink{"?page=2", "Next"})
		s.read(t.Session, "/a", secretInput).Hides(secret).Has(Fields{"url": s.URL("/a"), "text": containing("=> " + s.URL("/a?page=2") + " Next")})
	})

	onEach(takingInput, "read/failure-after-input", docsSecurity, "No failure of smolnet_read repeats the input.", func(t *T, s *site) {
		s.Serve("/junk", "junk\r\n")
		s.On("/reset", fake.Reset())
		s.read(t.Session, "/junk", secretInput).Hides(secret).Fails("PROTOCOL_ERROR")
		s.read(t.Session, "/reset", secretInput).Hides(secret).Fails("FETCH_ERROR", "TLS_ERROR")
	})
}

func registerHeldReplies() {
	long := fillerLines(3 * windowChars)

	extended("gemini/query/held-copy", docsFetching, "Later windows of a reply to a query come from a held copy, even with the cache off.", func(t *T) {
		capsule := gemini.start(t)
		capsule.serveText("/a", long)
		var whole strings.Builder
		for _, window := range windowsOf(t, func(offset Args) Result { return capsule.fetch(t.With(withoutCache), "/a", offset, secretInput) }) {
			whole.WriteString(window.Hides(secret).Text("content"))
		}
		observed(t, "text", whole.String(), long)
		t.Asked(capsule.Server, "/a")
	})

	onEach(takingInput, "read/held-copy", docsReading, "offset, find, section and format use the held reply to an input, even with the cache off.", func(t *T, s *site) {
		s.publishListing("/a", "# One\n"+long+"# Two\nneedle", linksTo("/b")...)
		read := func(args Args) Result { return s.read(t.With(withoutCache), "/a", secretInput, args) }
		read(from(read(Args{"max_chars": 100}).Int("next_offset"))).Has(Fields{"kind": "page"})
		read(Args{"find": "needle"}).Has(Fields{"total_matches": 1})
		read(Args{"section": "Two"}).Has(Fields{"text": containing("needle")})
		read(Args{"format": "outline"}).Has(Fields{"headings": ofLength(2)})
		read(Args{"format": "links"}).Has(Fields{"text": containing(s.URL("/b"))})
		t.Asked(s.Server, "/a")
	})

	onEach(takingInput, "read/input-always-sent", docsReading, "Reading a reply from its start submits the input again, and so does a find with no held copy.", func(t *T, s *site) {
		s.readsPage(t.Session, "/a", secretInput)
		s.readsPage(t.Session, "/a", secretInput).Has(Fields{"cache_age_seconds": absent})
		s.read(t.Session, "/a", Args{"input": "other", "find": "a"}).Has(Fields{"total_matches": 1})
		t.Asked(s.Server, "/a", "/a", "/a")
	})

	extended("gemini/query/held-per-input", docsFetching, "A held copy belongs to one input, and reading on without one is an error that sends nothing.", func(t *T) {
		capsule := gemini.start(t)
		capsule.serveText("/a", long)
		capsule.fetch(t.Session, "/a", secretInput).Has(Fields{"next_offset": windowChars})
		for _, args := range []Args{{"input": "other"}, {"input": "other", "refresh": true}} {
			capsule.fetch(t.Session, "/a", args, from(windowChars)).Has(Fields{"kind": "error", "error.next_step": words})
			capsule.read(t.Session, "/a", args, from(windowChars)).Has(Fields{"kind": "error"})
		}
		t.Asked(capsule.Server, "/a")
	})

	extended("gemini/query/held-copy-gone", docsFetching, "When the held copy has been pushed out, reading on is an error and never submits the input twice.", func(t *T) {
		session, capsule := t.With(smallCache), gemini.start(t)
		for _, input := range numbered("%d", 0, 12) {
			capsule.serveText("/a", fillerLines(smallCacheBytes/4))
			capsule.fetch(session, "/a", Args{"input": input}).Has(Fields{"next_offset": windowChars})
		}
		var kinds []string
		for _, input := range numbered("%d", 0, 12) {
			kinds = append(kinds, capsule.fetch(session, "/a", Args{"input": input}, from(windowChars)).Text("kind"))
		}
		observed(t, "kinds", kinds, including("error"))
		observed(t, "requests", capsule.Requests(), ofLength(12))
	})
}
