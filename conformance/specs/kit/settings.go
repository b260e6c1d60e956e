package kit

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// RefusesToStart asserts exit status 2, with every one of settings named on standard error.
func RefusesToStart(settings Settings) {
	GinkgoHelper()
	exit := JSON(RunTarget(settings))
	Expect(exit).To(Have(Fields{"Code": 2, "Stdout": ""}))
	for name := range settings {
		Expect(exit).To(Have(Fields{"Stderr": ContainSubstring(name)}))
	}
}
