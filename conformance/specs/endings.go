package specs

import (
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// A cutShort is one way for a body to end early, under [impatient].
type cutShort struct {
	cause string
	steps []fake.Step
}

var (
	// The deadline also bounds the fetches that must succeed, which a busy machine slows down.
	impatient = target.Merge(smallReplies, both("TIMEOUT_SECONDS", "2"))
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

func init() {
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
		hole.read(t.With(smallReplies), "/a").Has(Fields{"incomplete": "size_cap"})
		hole.fetch(t.With(smallReplies), "/a", from(100)).Fails("FETCH_ERROR")
	})

	extended("read/incomplete/binary", docsReading, "A binary that was cut short is an error, not a description with a wrong size.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("/a", pngFile+fillerLines(4096))
		readURL(t.With(smallReplies), hole.URL("/9/a")).Fails("FETCH_ERROR")
		hole.works(t)
	})

	extended("read/incomplete", docsReading, "On every protocol, what arrived of a broken-off text comes back with the cause, and is not cached.", func(t *T) {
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
}
