package kit

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

func From(offset int) Args {
	return Args{"offset": offset}
}

// WindowsOf follows next_offset from the start of a resource to its end.
func WindowsOf(fetch func(Args) Result) []Result {
	GinkgoHelper()
	var windows []Result
	for offset := 0; ; {
		window := fetch(From(offset))
		windows = append(windows, window)
		if window.Is(Fields{"next_offset": nil}) {
			Expect(window).To(Have(Fields{"truncated": false}))
			return windows
		}
		Expect(window).To(Have(Fields{"truncated": true, "next_offset": BeBetween(offset+1, 1e9)}))
		Expect(len(windows)).To(BeBetween(1, 1000), "windows so far")
		offset = window.Int("next_offset")
	}
}

// PartsOf is [WindowsOf] for the tools that omit next_offset at the end.
func PartsOf(call func(Args) Result) []Result {
	GinkgoHelper()
	parts := []Result{call(From(0))}
	for offset := 0; !parts[len(parts)-1].Is(Fields{"next_offset": Absent}); {
		Expect(len(parts)).To(BeBetween(1, 1000), "parts so far")
		result := parts[len(parts)-1]
		Expect(result).To(Have(Fields{"next_offset": BeBetween(offset+1, 1e9)}))
		offset = result.Int("next_offset")
		parts = append(parts, call(From(offset)))
	}
	return parts
}

// CallsOf follows the cursor to the end of a walk.
func CallsOf(call func(cursor Args) Result) []Result {
	GinkgoHelper()
	calls := []Result{call(Args{})}
	for last := calls[0]; !last.Is(Fields{"cursor": Absent}); calls = append(calls, last) {
		Expect(len(calls)).To(BeBetween(1, 100), "calls so far")
		last = call(Args{"cursor": last.Text("cursor")})
	}
	return calls
}

// Gathered joins the strings at path from every call.
func Gathered(calls []Result, path string) []string {
	var all []string
	for _, call := range calls {
		all = append(all, call.Texts(path)...)
	}
	return all
}
