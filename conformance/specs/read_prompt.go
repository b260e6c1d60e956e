package specs

import "strings"

func init() {
	extended("read/prompt/gemini", docsReading, "A prompt is an input result, with the URL to which the answer goes.", func(t *T) {
		capsule := gemini.start(t)
		capsule.redirects("/a", "/login")
		capsule.Serve("/login", "11 Password?\r\n")
		capsule.Serve("/name", "10 Name?\r\n")
		capsule.read(t.Session, "/a").Has(Fields{"kind": "input", "url": capsule.URL("/login"), "prompt": "Password?", "sensitive": true})
		capsule.read(t.Session, "/name").Has(Fields{"kind": "input", "prompt": "Name?", "sensitive": absent})
	})

	extended("read/input/gemini", docsReading, "On Gemini, input is escaped into the query.", func(t *T) {
		capsule := gemini.start(t)
		capsule.readsPage(t.Session, "/a", Args{"input": "a b+c\n"})
		t.Received(capsule.Server, capsule.URL("/a?a%20b%2Bc%0A\r\n"))
	})

	onEach([]protocol{gopher, gophers}, "read/search", docsReading, "A type-7 URL is an input result until input gives the search.", func(t *T, s *site) {
		s.publishListing("/find", "One result")
		readURL(t.Session, s.URL("/7/find")).Has(Fields{"kind": "input", "url": s.URL("/7/find")})
		t.Untouched(s.Server)
		readURL(t.Session, s.URL("/7/find"), Args{"input": "green tea?"}).Has(pageOf("One result"))
		t.Received(s.Server, "/find\tgreen tea?\r\n")
	})

	onEach([]protocol{gopher, nex, finger}, "read/input-not-taken", docsReading, "Input for a URL that takes none is not sent, and is not dropped silently.", func(t *T, s *site) {
		if result := s.read(t.Session, "/a", secretInput); !result.Is(Fields{"kind": "page", "note": words}) {
			result.Fails("INVALID_REQUEST")
		}
		s.readsPage(t.Session, "/b")
		observed(t, "requests", strings.Join(s.Requests(), ""), lacking(secret))
	})

	extended("read/certificate", docsReading, "A request for a client certificate is a certificate result, with a next step.", func(t *T) {
		capsule := gemini.start(t)
		capsule.Serve("/a", "60 Who are you?\r\n")
		capsule.read(t.Session, "/a").Has(Fields{"kind": "certificate", "url": capsule.URL("/a"), "status": 60, "message": "Who are you?", "next_step": words})
	})
}
