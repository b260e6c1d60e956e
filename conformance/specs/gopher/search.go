package gopher

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("A search and its URL", Extended, Source(DocsFetching), func() {
	hits := MenuOf("0Hit\t/hit\th\t70")

	It("A search that replaces one after %09 is reported under a URL that repeats the request.",
		ID("gopher/search/replaces-tab"), func() {
			hole := StartHole()
			hole.Serve("/find", hits)
			result := Client.Gopher(hole.URL("/7/find%09old"), Args{"search": "new words"})
			Client.Gopher(result.Text("request_info.url"), Refresh)
			Expect(hole).To(HaveReceived("/find\tnew words\r\n", "/find\tnew words\r\n"))
		})

	It("A search counts towards the 8192 bytes of a URL, once it is escaped.", ID("gopher/search/url-length"), Source(DocsSecurity), func() {
		hole := StartHole()
		hole.Serve("/find", hits)
		session := WithSettings(Gopher.Setting("MAX_SEARCH_LENGTH", 4096))
		Expect(session.Gopher(hole.URL("/7/find"), Args{"search": strings.Repeat("é", 1400)})).To(FailWith("INVALID_REQUEST"))
		Expect(hole).To(BeUntouched())
		Expect(session.Gopher(hole.URL("/7/find"), Args{"search": strings.Repeat("é", 1300)})).To(Have(Fields{"kind": "menu"}))
	})
})
