package gopher

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("What a Gopher reply really says", Extended, Source(DocsFetching), func() {
	It("A text goes on after a lone dot and a pause.", ID("gopher/text/dot-then-pause"), func() {
		hole := Gopher.Start()
		hole.On("/a", fake.Send("one\r\n.\r\n"), fake.Delay(1300*time.Millisecond), fake.Send("two\r\n"))
		Expect(hole.Fetch(Client, "/a")).To(Have(Fields{"text": "one\n.\ntwo\n", "warnings": Absent}))
	})

	DescribeTable("A text that ends in a dot but no close comes with a warning, and is not cached.",
		ID("gopher/text/end-unconfirmed"),
		func(ending ...fake.Step) {
			hole := Gopher.Start()
			hole.On("/a", append([]fake.Step{fake.Send("one\r\n.\r\n")}, ending...)...)
			session := WithSettings(OneSecondDeadline)
			Expect(hole.Fetch(session, "/a")).To(Have(Fields{"text": "one\n", "warnings": []string{"end_unconfirmed"}}))
			hole.ServeText("/a", "whole")
			Expect(hole.Fetch(session, "/a")).To(Have(hole.Text("whole"), Uncached))
		},
		Entry("silence", fake.HoldOpen()),
		Entry("reset", fake.Delay(200*time.Millisecond), fake.Reset()),
	)

	DescribeTable("A table whose rows start with 3 or i is a text, not a refusal.", ID("gopher/text/table"),
		func(table string) {
			Expect(GopherReply("0", table)).To(Have(Fields{"kind": "text", "text": table}))
		},
		Entry("with a header", "id\tname\tqty\tprice\n301\ttea\t4\t250\n"),
		Entry("without one", "301\ttea\tgreen\t250\n302\ttea\tblack\t300\n"),
		Entry("of words", "3M tape\tblue\twide\troll\n"),
	)

	It("A mirror leads to an item of the type that it mirrors, in every window.",
		ID("gopher/menu/mirror"), Source("RFC 1436"), func() {
			hole := Gopher.Start()
			hole.Serve("/", MenuOf(ItemOn(hole.Server, "1Docs", "/a"), "iNote\t\tx\t0", ItemOn(hole.Server, "+Docs", "/b")))
			mirror := Fields{"type": "+", "next_url": hole.URL("/1/b")}
			Expect(Client.Gopher(hole.URL("/1/")).At("items.2")).To(Have(mirror))
			Expect(Client.Gopher(hole.URL("/1/"), From(2)).At("items.0")).To(Have(mirror))
		})

	It("A selector /URL: is a link out, as URL: is.", ID("gopher/menu/url-after-slash"), func() {
		menu := MenuOf("hWeb\t/URL:https://example.org/\th\t70", "0Notes\t/URL:notes\th\t70")
		Expect(GopherReply("1", menu)).To(Have(Fields{
			"items.*.next_url": []string{"https://example.org/", "gopher://h:70/0/URL%3Anotes"},
		}))
	})
})
