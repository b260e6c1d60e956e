package safety

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = DescribeTable("A redirect's target loses the part that repeats the input, and keeps the rest.",
	ID("gemini/input/in-redirect"), Extended, Source(DocsSecurity),
	func(input, location, shown string) {
		capsule := Gemini.Start()
		capsule.Redirects("/ask", location)
		Expect(capsule.Fetch(Client, "/ask", Args{"input": input})).To(Have(Fields{"new_url": capsule.URL(shown)}))
	},
	Entry("in a fragment", Secret, "/next?page=2#"+Secret, "/next?page=2"),
	Entry("a PIN within a query", "1234", "/next?pin=1234", "/next"),
	Entry("a short input as the whole query", "123", "/next?123", "/next"),
	Entry("a short input within a query", "123", "/next?page=123", "/next?page=123"),
)
