package gopher

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Gopher refusals", Extended, Source(DocsFetching), func() {
	const refusal = "3No such thing\t\terror.invalid\t1"

	DescribeTable("A refusal is SERVER_ERROR whatever type was asked for, with the server's words in meta alone.",
		ID("gopher/refusal/any-type"),
		func(itemType string) {
			result := GopherReply(itemType, MenuOf(refusal))
			Expect(result).To(FailWith("SERVER_ERROR"))
			Expect(result).To(Have(Fields{
				"error.meta":    ContainSubstring("No such thing"),
				"error.message": Not(ContainSubstring("No such thing")),
				"error.status":  Absent,
			}))
		},
		Entry("text", "0"),
		Entry("menu", "1"),
		Entry("search", "7"),
		Entry("binary", "9"),
		Entry("image", "I"),
		Entry("HTML", "h"),
	)

	It("Info lines may stand beside a refusal, and it needs no terminator.", ID("gopher/refusal/banner"), func() {
		result := GopherReply("0", "iOops\t\tx\t0\r\n"+refusal+"\r\niSorry\t\tx\t0\r\n")
		Expect(result).To(FailWith("SERVER_ERROR"))
	})

	It("The plain text with which gophernicus reports a missing file is a refusal.",
		ID("gopher/refusal/gophernicus"), func() {
			result := GopherReply("0",
				"Error: File or directory not found!\r\n"+strings.Repeat("_", 67)+
					"\r\n  Gophered by Gophernicus/3.1.1 on Debian\r\n")
			Expect(result).To(FailWith("SERVER_ERROR"))
			Expect(result).To(Have(Fields{"error.meta": ContainSubstring("not found")}))
		})

	It("A type-3 line beside a link is an item of a menu.", ID("gopher/refusal/beside-links"), func() {
		result := GopherReply("1", MenuOf(refusal, "1Home\t/\th\t70"))
		Expect(result).To(Have(Fields{"items.*.type": []string{"3", "1"}}))
	})

	DescribeTable("Prose that starts like a refusal is text.",
		ID("gopher/refusal/lookalikes"),
		func(text string) {
			Expect(GopherReply("0", text)).To(Have(Gopher.Text(text)))
		},
		Entry("digit", "3 ways to brew tea\n"),
		Entry("error", "Error: a memoir\n"),
		Entry("tab", "3\tapples\n"),
		Entry("quoted refusal", refusal+"\nis what a server sends.\n"),
	)

	It("A refusal is not cached.", ID("gopher/refusal/not-cached"), func() {
		hole := Gopher.Start()
		hole.Serve("/a", MenuOf(refusal))
		Expect(hole.Fetch(Client, "/a")).To(FailWith("SERVER_ERROR"))
		hole.Serve("/a", "Back")
		Expect(hole.Fetch(Client, "/a")).To(Have(Gopher.Text("Back")))
	})
})
