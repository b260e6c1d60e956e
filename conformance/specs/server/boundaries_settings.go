package server

import (
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// A span is the values that a setting allows, both ends included.
type span struct{ least, most int }

// startsOnlyWithin asserts that the target starts at both ends of each span, and not beyond them.
func startsOnlyWithin(prefix string, spans map[string]span) {
	GinkgoHelper()
	least := Settings{}
	most := Settings{}
	below := Settings{}
	above := Settings{}
	for name, allowed := range spans {
		least[prefix+name] = strconv.Itoa(allowed.least)
		most[prefix+name] = strconv.Itoa(allowed.most)
		below[prefix+name] = strconv.Itoa(allowed.least - 1)
		above[prefix+name] = strconv.Itoa(allowed.most + 1)
	}
	Expect(RunTarget(least)).To(Have(Fields{"Code": 0}))
	Expect(RunTarget(most)).To(Have(Fields{"Code": 0}))
	RefusesToStart(below)
	RefusesToStart(above)
}

var _ = Describe("The ranges of the settings", Section("standard/settings.md#bad-values"), func() {
	ofBothProtocols := map[string]span{
		"MAX_RESPONSE_SIZE":              {1024, 104857600},
		"TIMEOUT_SECONDS":                {1, 300},
		"CACHE_TTL_SECONDS":              {0, 86400},
		"MAX_CACHE_ENTRIES":              {1, 100000},
		"ALLOWED_PORTS":                  {1, 65535},
		"MAX_RENDERED_CHARS":             {0, 10485760},
		"REQUESTS_PER_MINUTE":            {0, 6000},
		"MAX_CONCURRENT_REQUESTS":        {0, 1000},
		"ROBOTS_CACHE_TTL_SECONDS":       {0, 604800},
		"ROBOTS_FAILURE_BACKOFF_SECONDS": {0, 3600},
	}
	ofGopher := map[string]span{
		"MAX_SELECTOR_LENGTH": {1, 65536},
		"MAX_SEARCH_LENGTH":   {1, 4096},
		"MAX_MENU_ITEMS":      {0, 1000000},
	}

	DescribeTable("A setting may be at either end of its range. One step further stops start-up.",
		ID("settings/boundary"), Standard, startsOnlyWithin,
		Entry("gopher", "GOPHER_", ofBothProtocols),
		Entry("gemini", "GEMINI_", ofBothProtocols),
		Entry("gopher only", "GOPHER_", ofGopher),
	)

	It("REQUEST_BURST is from 1 to 1000.", ID("settings/burst-boundary"), Extended, Source(DocsConfiguration), func() {
		startsOnlyWithin("", map[string]span{"GOPHER_REQUEST_BURST": {1, 1000}, "GEMINI_REQUEST_BURST": {1, 1000}})
	})
})
