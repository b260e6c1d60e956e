package reading

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Offsets", Extended, Source(DocsReading), func() {
	DescribeTable("The offset of a passage counts characters, so a read from there starts with it.",
		ID("read/offset/passage"),
		func(find, list string) {
			capsule := GemtextSite(strings.Repeat("Чай готов.\n", 100) + "Black coffee.\n" + FillerLines(500))
			passage := capsule.Read(Client, "/page", Args{"find": find}).At(list + ".0")
			Expect(capsule.Read(Client, "/page", From(passage.Int("offset")))).
				To(Have(Fields{"text": HavePrefix(passage.Text("text"))}))
		},
		Entry("a match", "black coffee", "matches"),
		Entry("a near one", "coffee black", "near"),
	)
})
