package kit

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// TextBlock is the one text block of a result.
func TextBlock(result Result) string {
	GinkgoHelper()
	reply := JSON(result.Reply)
	Expect(reply).To(Have(Fields{"content.*.type": []string{"text"}}))
	return reply.Text("content.0.text")
}
