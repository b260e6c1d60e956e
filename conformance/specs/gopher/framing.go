package gopher

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("The first and last line of a Gopher reply", Section("core/gopher.md#texts"), func() {
	returnsText := func(reply string, text any) {
		Expect(GopherReply("0", reply)).To(Have(Fields{"kind": "text", "text": text}))
	}

	DescribeTable("A doubled dot is undone on every line of a terminated text.",
		ID("gopher/text/doubled-dots"), Core, returnsText,
		Entry("first line", "..a\r\nb\r\n.\r\n", ".a\nb\n"),
		Entry("every line", "..a\r\n..b\r\n..c\r\n.\r\n", ".a\n.b\n.c\n"),
		Entry("nothing else on the line", "..\r\n..\r\n.\r\n", ".\n.\n"),
		Entry("only one of three", "...a\r\n...b\r\n.\r\n", "..a\n..b\n"),
	)

	DescribeTable("A text's terminator is its last line, if that is one dot.",
		ID("gopher/text/terminator"), Core, returnsText,
		Entry("the only line", ".\r\n", ""),
		Entry("with LF", "a\n.\n", "a\n"),
		Entry("without a line end", "a\r\n.", OneOf{"a\n", "a"}),
		Entry("after empty lines", "\r\na\r\n\r\n.\r\n", "\na\n\n"),
		Entry("not the first line", ".\r\na\r\n", ".\na\n"),
		Entry("not the end of a sentence", "..a\r\nThe end.\r\n", "..a\nThe end.\n"),
		Entry("not two dots", "a\r\n..\r\n", "a\n..\n"),
	)

	const item = "1A\t/a\th\t70\r\n"
	const other = "1B\t/b\th\t70\r\n"

	DescribeTable("A menu ends at the first line that is one dot, apart from spaces.",
		ID("gopher/menu/terminator-forms"), Core, Section("core/gopher.md#menu-lines"),
		func(reply string, titles []string) {
			Expect(GopherReply("1", reply)).To(Have(Fields{"items.*.title": titles}))
		},
		Entry("the first line", ".\r\n"+item, []string{}),
		Entry("with a space", item+". \r\n"+other, []string{"A"}),
		Entry("with LF", item+".\n"+other, []string{"A"}),
		Entry("without a line end", item+".", []string{"A"}),
		Entry("not an item of type dot", ".Odd\t/o\th\t70\r\n"+item, []string{"Odd", "A"}),
	)

	It("A byte order mark does not hide a menu's first item.",
		ID("gopher/menu/byte-order-mark"), Extended, Source(DocsFetching), func() {
			Expect(GopherReply("1", "\ufeff"+item)).To(Have(Fields{"items.0.type": "1", "items.0.title": "A"}))
		})

	It("A menu whose last line feed never comes is complete, though the server never closes.",
		ID("gopher/no-close/menu-without-line-feed"), Extended, Source(DocsFetching), func() {
			hole := StartHole()
			hole.On("/menu", fake.Send("0Hit\t/hit\th\t70\r\n.\r"), fake.HoldOpen())
			Expect(Client.Gopher(hole.URL("/1/menu"))).To(Have(Fields{"items.*.title": []string{"Hit"}, "warnings": Absent}))
		})
})
