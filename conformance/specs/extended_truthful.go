package specs

import (
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	registerEndings()
	registerRefusals()
	registerNothingDropped()
	registerArgumentErrors()
}

// A cutShort is one way for a body to end early, under [impatient].
type cutShort struct {
	cause string
	steps []fake.Step
}

var (
	impatient = Settings{
		"GOPHER_TIMEOUT_SECONDS": "1", "GEMINI_TIMEOUT_SECONDS": "1", "GOPHER_MAX_RESPONSE_SIZE": "2048", "GEMINI_MAX_RESPONSE_SIZE": "2048",
	}
	cutsShort = []cutShort{
		{"deadline", []fake.Step{fake.HoldOpen()}},
		{"size_cap", []fake.Step{fake.Send(fillerLines(4096))}},
		{"connection_lost", []fake.Step{fake.Delay(200 * time.Millisecond), fake.Reset()}},
	}
)

// breaksOff serves the start of a text at /cause, for each cause. It runs check on them all at once.
func (s *site) breaksOff(t *T, check func(path, cause string)) {
	var causes []string
	for _, cut := range cutsShort {
		s.On(s.wirePath("/"+cut.cause), append([]fake.Step{fake.Send(s.header + "The start\n")}, cut.steps...)...)
		causes = append(causes, cut.cause)
	}
	t.Together(eachOf(causes, func(cause string) { check("/"+cause, cause) })...)
}

func registerEndings() {
	extended("gemini/warning/no-close-notify", docsFetching, "A body that ends without close_notify has a warning, which its cached copy keeps. An orderly one has none.", func(t *T) {
		for _, config := range []fake.Config{{}, {TLS12: true}} {
			capsule := gemini.start(t, config)
			capsule.On("/abrupt", fake.Send(plainHeader+"hi\n"), fake.NoCloseNotify())
			capsule.fetch(t.Session, "/abrupt").Has(gemini.text("hi\n")).Has(warningOf("no_close_notify"))
			capsule.fetch(t.Session, "/abrupt").Has(Fields{"cached": true}).Has(warningOf("no_close_notify"))
			capsule.read(t.Session, "/abrupt").Has(pageOf("hi\n")).Has(warningOf("no_close_notify"))
			capsule.reads(t.Session, "/orderly").Has(Fields{"warnings": absent})
		}
	})

	onBoth(extended, "cut-short/not-cached", docsFetching, "A body that the deadline, the size cap or a reset cuts short is FETCH_ERROR, and is not cached.", func(t *T, s *site) {
		s.breaksOff(t, func(path, _ string) {
			s.fetch(t.With(impatient), path).Hides("The start").Fails("FETCH_ERROR")
			s.serveText(path, "Whole")
			s.fetch(t.With(impatient), path).Has(s.text("Whole"))
		})
	})

	extended("gemini/cut-short/inside-record", docsFetching, "A connection that ends inside a TLS record is a body cut short, not a missing close_notify.", func(t *T) {
		capsule := gemini.start(t)
		capsule.On("/a", fake.Send(plainHeader+"The start\n"), fake.CutInsideRecord())
		capsule.fetch(t.Session, "/a").Fails("FETCH_ERROR")
		capsule.read(t.Session, "/a").Has(pageOf("The start")).Has(Fields{"incomplete": "connection_lost"})
	})

	extended("read/incomplete/not-for-fetch", docsFetching, "The part that smolnet_read was given never reaches a fetch tool as a whole text.", func(t *T) {
		hole := gopher.start(t)
		hole.publish("/a", fillerLines(4096))
		hole.read(t.With(impatient), "/a").Has(Fields{"incomplete": "size_cap"})
		hole.fetch(t.With(impatient), "/a", from(100)).Fails("FETCH_ERROR")
	})

	extended("read/incomplete/binary", docsReading, "A binary that was cut short is an error, not a description with a wrong size.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("/a", pngFile+fillerLines(4096))
		readURL(t.With(impatient), hole.URL("/9/a")).Fails("FETCH_ERROR")
		hole.works(t)
	})

	extended("read/incomplete", docsReading, "On every protocol, a text that was cut short is returned as far as it came, with the cause, and is not cached.", func(t *T) {
		var checks []func()
		for _, p := range everyProtocol {
			// The connections to one host are limited, so each protocol has its own process.
			s, session := p.start(t), t.Start(impatient)
			checks = append(checks, func() {
				s.breaksOff(t, func(path, cause string) {
					s.read(session, path).Has(Fields{"kind": "page", "text": matching("^The start\n"), "incomplete": cause})
					s.publish(path, "Whole")
					s.read(session, path).Has(pageOf("Whole")).Has(Fields{"incomplete": absent})
				})
			})
		}
		t.Together(checks...)
	})

	onBoth(extended, "limit/default-size", docsConfiguration, "By default a reply may be 16 MiB, and no more.", func(t *T, s *site) {
		s.works(t)
		body := strings.Repeat("x", 16*megabyte-len(s.header))
		s.serveText("/fits", body)
		s.serveText("/over", body+"x")
		s.fetch(t.Session, "/fits").Has(Fields{s.sizeField: len(body)})
		s.fetch(t.Session, "/over").Fails("FETCH_ERROR")
	})

	extended("gopher/no-close/menu", docsFetching, "A menu is complete at its terminator, though the server never closes.", func(t *T) {
		hole := t.Hole()
		hole.On("/a", fake.Send("iA\t\tx\t0\r\n."), fake.Delay(20*time.Millisecond), fake.Send("\r\n"), fake.HoldOpen())
		t.Gopher(hole.URL("/1/a")).Has(Fields{"items.*.title": []string{"A"}})
	})

	extended("gopher/no-close/text", docsFetching, "A text is complete when silence follows its terminator, though the server never closes.", func(t *T) {
		hole := gopher.start(t)
		hole.On("/a", fake.Send("a\r\n..b\r\n.\r\n"), fake.HoldOpen())
		hole.fetch(t.Session, "/a").Has(gopher.text("a\n.b\n"))
	})

	extended("gopher/no-close/dot-in-pieces", docsFetching, "A dot that ends one packet is no terminator if its line goes on.", func(t *T) {
		hole := t.Hole()
		hole.On("/a", fake.Send("iA\t\tx\t0\r\n."), fake.Delay(50*time.Millisecond), fake.Send("B\t/b\th\t70\r\niC\t\tx\t0\r\n.\r\n"))
		t.Gopher(hole.URL("/1/a")).Has(Fields{"items.*.title": []string{"A", "B", "C"}})
	})

	extended("gemini/no-close/header", docsFetching, "Any status but 2x is complete at its header, though the server never closes.", func(t *T) {
		capsule := gemini.start(t)
		for _, answer := range []struct {
			header string
			result Fields
		}{
			{"10 Q", Fields{"kind": "input"}}, {"30 /b", Fields{"kind": "redirect"}}, {"40 Later", Fields{"error.status": 40}},
			{"51 No", Fields{"error.status": 51}}, {"60 Who", Fields{"kind": "certificate"}},
		} {
			capsule.On("/a", fake.Send(answer.header+"\r\n"), fake.HoldOpen())
			capsule.fetch(t.Session, "/a").Has(answer.result)
		}
	})

	extended("gemini/robots/dead-capsule", docsFetching, "A dead capsule reports its real fault, though the robots probe met it first.", func(t *T) {
		gemini.works(t)
		closed := gemini.start(t)
		closed.Close()
		for range 2 {
			closed.fetch(t.With(obeyingRobots), "/a").Fails("FETCH_ERROR")
		}
		impostor := *fake.NewCertificate(fake.Template{})
		impostor.Key = closed.Certificate().Key
		gemini.start(t, fake.Config{Certificate: &impostor}).fetch(t.With(obeyingRobots), "/a").Fails("TLS_ERROR")
	})

	extended("gopher/robots/one-deadline", docsSecurity, "The robots probe and the fetch share one deadline.", func(t *T) {
		gopher.works(t)
		hole, mostOfIt := gopher.start(t), fake.Delay(650*time.Millisecond)
		hole.onRobots(mostOfIt)
		hole.On("/a", mostOfIt, fake.Send("late"))
		hole.fetch(t.With(obeyingRobots, impatient), "/a").Fails("FETCH_ERROR")
	})
}

func registerRefusals() {
	const refusal = "3No such thing\t\terror.invalid\t1"

	extended("gopher/refusal/any-type", docsFetching, "A refusal is SERVER_ERROR whatever type was asked for, with the server's words in meta alone.", func(t *T) {
		for _, itemType := range []string{"0", "1", "7", "9", "I", "h"} {
			gopherReply(t, itemType, menuOf(refusal)).Fails("SERVER_ERROR").Has(Fields{
				"error.meta": containing("No such thing"), "error.message": lacking("No such thing"), "error.status": absent,
			})
		}
	})

	extended("gopher/refusal/banner", docsFetching, "Info lines may stand beside a refusal, and it needs no terminator.", func(t *T) {
		gopherReply(t, "0", "iOops\t\tx\t0\r\n"+refusal+"\r\niSorry\t\tx\t0\r\n").Fails("SERVER_ERROR")
	})

	extended("gopher/refusal/gophernicus", docsFetching, "The plain text with which gophernicus reports a missing file is a refusal.", func(t *T) {
		gopherReply(t, "0", "Error: File or directory not found!\r\n"+strings.Repeat("_", 67)+"\r\n  Gophered by Gophernicus/3.1.1 on Debian\r\n").
			Fails("SERVER_ERROR").Has(Fields{"error.meta": containing("not found")})
	})

	extended("gopher/refusal/beside-links", docsFetching, "A type-3 line beside a link is an item of a menu.", func(t *T) {
		gopherReply(t, "1", menuOf(refusal, "1Home\t/\th\t70")).Has(Fields{"items.*.type": []string{"3", "1"}})
	})

	extended("gopher/refusal/lookalikes", docsFetching, "Prose that starts like a refusal is text.", func(t *T) {
		for _, text := range []string{"3 ways to brew tea\n", "Error: a memoir\n", "3\tapples\n", refusal + "\nis what a server sends.\n"} {
			gopherReply(t, "0", text).Has(gopher.text(text))
		}
	})

	extended("gopher/refusal/not-cached", docsFetching, "A refusal is not cached.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("/a", menuOf(refusal))
		hole.fetch(t.Session, "/a").Fails("SERVER_ERROR")
		hole.Serve("/a", "Back")
		hole.fetch(t.Session, "/a").Has(gopher.text("Back"))
	})
}

func registerNothingDropped() {
	extended("gopher/menu/line-without-tabs", docsFetching, "A menu line without tabs becomes an info item, with all of its text.", func(t *T) {
		gopherReply(t, "1", menuOf("==: not found", "1T\t/\th\t70")).Has(Fields{
			"items.*.type": []string{"i", "1"}, "items.0.title": "==: not found", "items.0.next_url": "",
		})
	})

	extended("gopher/binary/asked-as-text", docsFetching, "A file with a binary signature is a binary, even if asked for as text or as a menu.", func(t *T) {
		file := pngFile + "\r\n.\r\n"
		for _, itemType := range []string{"0", "1"} {
			gopherReply(t, itemType, file+"more").Has(Fields{"kind": "binary", "mime_type": "image/png", "bytes": len(file) + 4})
		}
	})

	extended("gemini/mime/json-and-xml", docsFetching, "JSON, XML and the types built on them are text.", func(t *T) {
		for _, subtype := range []string{"json", "xml", "atom+xml", "ld+json"} {
			geminiReply(t, "20 application/"+subtype+"\r\n<é>").Has(gemini.text("<é>")).Has(Fields{"mime_type.subtype": subtype})
		}
	})

	extended("gemini/mime/bad-parameter", docsFetching, "A bad parameter loses neither the type nor the charset.", func(t *T) {
		for _, rest := range []string{"; lang=en_US", "; lang=en,fr", "; charset=KOI8-R", "; nonsense", `; a="unclosed`, ";;"} {
			geminiReply(t, "20 text/plain; charset=koi8-r"+rest+"\r\n\xf0\xd2\xc9").Has(gemini.text("При"))
		}
	})

	extended("gemini/link/unparseable", docsFetching, "A link that is no URL costs neither the page nor the other links.", func(t *T) {
		capsule := gemtextSite(t, "=> //[::1 Broken\n=> 100%.gmi Percent\n=> a#%zz Fragment\n=> /good Good\n")
		capsule.fetch(t.Session, "/page").Has(Fields{
			"document.lines": ofLength(4), "document.lines.1.link.url": containing(capsule.URL("/100%")), "document.lines.3.link.url": capsule.URL("/good"),
		})
	})
}

func registerArgumentErrors() {
	extended("arguments/named", docsFetching, "An argument that breaks a tool's schema, or is unknown, gives INVALID_REQUEST and is named.", func(t *T) {
		hole := t.Hole()
		url := hole.URL("/")
		for _, call := range []struct {
			tool, culprit string
			args          Args
		}{
			{"gopher_fetch", "url", Args{}},
			{"gopher_fetch", "offset", Args{"url": url, "offset": -1}},
			{"gopher_fetch", "serach", Args{"url": url, "serach": "x"}},
			{"gemini_fetch", "refresh", Args{"url": url, "refresh": "maybe"}},
			{"gemini_trust_list", "host", Args{"host": 7}},
			{"gemini_trust_update", "action", Args{"action": "forget", "host": "h.invalid", "fingerprint": anyFingerprint}},
			{"gemini_client_cert_update", "url", Args{"action": "create"}},
			{"smolnet_read", "format", Args{"url": url, "format": "markdown"}},
			{"smolnet_read", "max_chars", Args{"url": url, "max_chars": 0}},
			{"smolnet_search", "max_pages", Args{"url": url, "max_pages": 501}},
			{"smolnet_search", "max_depth", Args{"url": url, "max_depth": -1}},
			{"smolnet_feed", "limit", Args{"urls": []string{url}, "limit": 0}},
			{"smolnet_feed", "urls", Args{"urls": url}},
		} {
			t.Call(call.tool, call.args).Fails("INVALID_REQUEST").Has(Fields{"error.message": containing(call.culprit)})
		}
		t.Untouched(hole)
	})

	extended("arguments/null", docsFetching, "A null counts as absent, for an optional argument of any type.", func(t *T) {
		hole := gopher.start(t)
		hole.reads(t.Session, "/a", Args{"refresh": nil, "offset": nil, "charset": nil})
		hole.readsPage(t.Session, "/a", Args{"format": nil, "find": nil, "section": nil, "input": nil, "max_chars": nil})
		t.Call("gopher_fetch", Args{"url": nil}).Fails("INVALID_REQUEST")
	})
}
