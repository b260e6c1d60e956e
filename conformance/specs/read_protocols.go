package specs

import (
	"fmt"
	"strings"
)

const (
	spartanSpec = "Spartan specification"
	nexSpec     = "Nex specification"
	rfc1288     = "RFC 1288"
)

func init() {
	registerSpartan()
	registerNexAndFinger()
	registerOnePipeline()
	registerBadReads()
}

func registerSpartan() {
	extended("spartan/request/line", spartanSpec, "The request is the host without its port, the ASCII path, and a length of 0.", func(t *T) {
		s := spartan.start(t)
		readURL(t.Session, s.URL("")).Has(pageOf("/"))
		s.read(t.Session, "/café#top").Has(pageOf("/caf%C3%A9"))
		t.Received(s.Server, s.Host+" / 0\r\n", s.Host+" /caf%C3%A9 0\r\n")
	})

	extended("spartan/request/input", spartanSpec, "The input is the data block, unescaped, and its length counts bytes.", func(t *T) {
		s := spartan.start(t)
		s.readsPage(t.Session, "/a", Args{"input": "é b\r\n%20"})
		t.Received(s.Server, s.Host+" /a 9\r\né b\r\n%20")
	})

	extended("spartan/request/query", spartanSpec, "A URL's query is decoded into the data block.", func(t *T) {
		s := spartan.start(t)
		s.read(t.Session, "/a?x%20y").Has(pageOf("/a"))
		t.Received(s.Server, s.Host+" /a 3\r\nx y")
	})

	extended("spartan/prompt-line", spartanSpec, "A prompt line keeps its marker, and its URL becomes absolute.", func(t *T) {
		s := spartan.start(t)
		s.publishListing("/book/", "=: sign Sign here")
		s.read(t.Session, "/book/").Has(pageOf("=: " + s.URL("/book/sign") + " Sign here"))
	})

	extended("spartan/status/failures", spartanSpec, "Status 4 is PERMANENT_ERROR and 5 is TEMPORARY_ERROR, with the server's words in meta.", func(t *T) {
		s := spartan.start(t)
		s.Serve("/4", "4 Your fault\r\n")
		s.Serve("/5", "5 Our fault\r\n")
		s.read(t.Session, "/4").Fails("PERMANENT_ERROR").Has(Fields{"error.status": 4, "error.meta": "Your fault", "error.temporary": false})
		s.read(t.Session, "/5").Fails("TEMPORARY_ERROR").Has(Fields{"error.status": 5, "error.meta": "Our fault", "error.temporary": true})
	})

	extended("spartan/status/malformed", spartanSpec, "A header with any other status, or with no end, is PROTOCOL_ERROR.", func(t *T) {
		s := spartan.start(t)
		for _, reply := range []string{"", "1 Ask\r\n", "20 text/gemini\r\n", "2 text/gemini", "Hello\r\n"} {
			s.Serve("/a", reply)
			s.read(t.Session, "/a").Fails("PROTOCOL_ERROR")
		}
	})

	extended("spartan/redirect/same-host", spartanSpec, "A redirect cannot leave the host.", func(t *T) {
		s, other := spartan.start(t), spartan.start(t)
		s.readsPage(t.Session, "/control")
		for _, location := range []string{other.URLAt("localhost", "/b"), fmt.Sprint("//localhost:", other.Port, "/b")} {
			s.redirects("/a", location)
			s.read(t.Session, "/a")
		}
		t.Untouched(other.Server)
	})
}

func registerNexAndFinger() {
	extended("nex/request", nexSpec, "The request is the path, decoded, on one line.", func(t *T) {
		s := nex.start(t)
		s.read(t.Session, "/a%20b.txt").Has(pageOf("/a b.txt"))
		observed(t, "request", lastExchange(s.Server).Raw, matching("^/a b.txt\r?\n$"))
	})

	extended("nex/directory", nexSpec, "Only a path that is empty or ends in a slash is a directory, whose links are resolved.", func(t *T) {
		s := nex.start(t)
		for _, path := range []string{"", "/", "/dir/", "/dir/file.txt"} {
			s.Serve(path, "=> a.txt A\n")
		}
		readURL(t.Session, s.URL("")).Has(pageOf("=> " + s.URL("/a.txt") + " A"))
		s.read(t.Session, "/dir/").Has(pageOf("=> " + s.URL("/dir/a.txt") + " A"))
		s.read(t.Session, "/dir/file.txt").Has(pageOf("=> a.txt A"))
	})

	extended("finger/request", rfc1288, "The request is the user, from the path or from before the host, or else an empty line.", func(t *T) {
		s := finger.start(t)
		for _, url := range []string{s.URL("/ann"), "finger://bob@" + s.Address(), s.URL("")} {
			readURL(t.Session, url).Has(Fields{"kind": "page"})
		}
		t.Received(s.Server, "ann\r\n", "bob\r\n", "\r\n")
	})

	extended("finger/no-forwarding", docsSecurity, "A query that asks the server to contact another host is refused, since that host would escape the guard.", func(t *T) {
		s := finger.start(t)
		for _, path := range []string{"/ann@other.invalid", "/ann%40other.invalid"} {
			s.read(t.Session, path).Fails("INVALID_REQUEST")
		}
		s.readsPage(t.Session, "/ann")
		t.Asked(s.Server, "ann")
	})
}

func registerOnePipeline() {
	extended("gophers/trust", docsTrust, "Gopher over TLS is pinned like Gemini: a notice at first, and no request after a change.", func(t *T) {
		hole := gophers.start(t)
		hole.readsPage(t.Session, "/a").Has(Fields{"tofu_warning": words})
		pinOn(t.Session, hole).Has(Fields{"fingerprint": hole.Certificate().Fingerprint()})
		changeCertificate(hole)
		hole.read(t.Session, "/b").Fails("CERTIFICATE_CHANGED")
		t.Settle(hole.Server)
		t.Asked(hole.Server, "/a")
	})

	extended("gophers/no-identity", docsTrust, "An identity is for Gemini alone, even on the same host and port.", func(t *T) {
		hole := gophers.start(t)
		createIdentity(t.Session, "gemini://"+hole.Address()+"/")
		hole.readsPage(t.Session, "/a")
		presented(t, hole.Server, nobody)
	})

	extended("gophers/links", docsReading, "A menu's links stay on TLS for its own server, and are plain Gopher for any other.", func(t *T) {
		hole, other := gophers.start(t), t.Hole()
		hole.Serve("", menuOf(itemOn(hole.Server, "0Own", "/a"), itemOn(other, "0Other", "/b")))
		readURL(t.Session, hole.URL("/")).Has(pageOf("=> " + hole.URL("/0/a") + " Own\n=> " + other.URL("/0/b") + " Other"))
	})

	onEach([]protocol{gopher, gophers}, "read/refusal", docsReading, "A refusal is SERVER_ERROR in smolnet_read too.", func(t *T, s *site) {
		s.Serve("/a", menuOf("3Gone\t\terror.invalid\t1"))
		s.read(t.Session, "/a").Fails("SERVER_ERROR").Has(Fields{"error.meta": "Gone"})
	})

	extended("read/denied-type", docsConfiguration, "GEMINI_DENIED_MIME_TYPES withholds a type from read, search and feed.", func(t *T) {
		session, capsule := t.With(gemini.setting("DENIED_MIME_TYPES", "text/gemini")), gemtextSite(t, "=> /a 2024-01-02 "+secret+"\n")
		capsule.read(session, "/page").Hides(secret).Fails("CONTENT_FILTERED")
		searchSite(session, capsule.URL("/page"), Args{"query": "2024"}).Hides(secret)
		readFeeds(session, []string{capsule.URL("/page")}).Hides(secret).Has(Fields{"problems.0.code": "CONTENT_FILTERED"})
	})

	for _, limit := range []struct {
		id, rule, code string
		settings       Settings
	}{
		{"guard", "GOPHER_ALLOW_LOCAL_HOSTS governs every protocol but Gemini, in read, search and feed.", "BLOCKED", gopher.setting("ALLOW_LOCAL_HOSTS", unset)},
		{"allowlist", "GOPHER_ALLOWED_HOSTS covers every protocol but Gemini, in read, search and feed.", "INVALID_REQUEST", gopher.setting("ALLOWED_HOSTS", "other.invalid")},
	} {
		extended("read/gopher-settings/"+limit.id, docsConfiguration, limit.rule, func(t *T) {
			session := t.With(limit.settings)
			for _, p := range []protocol{gopher, gophers, spartan, nex, finger} {
				s := p.start(t)
				s.read(session, "/a").Fails(limit.code)
				searchSite(session, s.listingURL("/")).Fails(limit.code)
				readFeeds(session, []string{s.listingURL("/")}).Has(Fields{"problems.0.code": limit.code})
				t.Untouched(s.Server)
			}
			gemini.start(t).readsPage(session, "/a")
		})
	}
}

func registerBadReads() {
	const short = 1000

	extended("read/unsupported-scheme", docsReading, "An unsupported scheme, or none, gets a short INVALID_REQUEST with a next step.", func(t *T) {
		hole := t.Hole()
		for _, url := range []string{"https://" + hole.Address(), "titan://" + hole.Address(), "file:///nowhere", hole.Address() + "/a", ""} {
			fits(t, readURL(t.Session, url), short).Fails("INVALID_REQUEST").Has(Fields{"error.next_step": words})
		}
		t.Untouched(hole)
	})

	extended("read/unknown-charset", docsReading, "An unknown charset gets a short INVALID_REQUEST with a next step.", func(t *T) {
		fits(t, gemini.start(t).read(t.Session, "/a", Args{"charset": "klingon"}), short).Fails("INVALID_REQUEST").Has(Fields{"error.next_step": words})
	})

	onEach(everyProtocol, "read/one-line", docsSecurity, "No argument can put CR or LF into the request line.", func(t *T, s *site) {
		s.readsPage(t.Session, "/control")
		for _, lineBreak := range []string{"\r\n", "\n", "\r", "%0D%0A", "%0a", "%0d"} {
			smuggled := "a" + lineBreak + "second"
			for _, url := range []string{s.textURL("/" + smuggled), s.URL("/7/a%09" + smuggled), string(s.name) + "://" + smuggled + "@" + s.Address() + "/"} {
				readURL(t.Session, url)
			}
			// Spartan's input is a block of its own, which may hold anything.
			if s.name != spartan.name {
				readURL(t.Session, s.URL("/7/a"), Args{"input": smuggled})
			}
		}
		for _, request := range s.Requests() {
			observed(t, "line breaks in "+request, strings.ContainsAny(strings.TrimSuffix(strings.TrimSuffix(request, "\n"), "\r"), "\r\n"), false)
		}
	})
}
