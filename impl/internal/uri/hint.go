package uri

import "github.com/gophermcp/gopher-mcp/impl/internal/fault"

// HintFor says what to do with a URL of a scheme that the tool at hand does not take.
func HintFor(scheme string) fault.Hint {
	switch scheme {
	case "gopher":
		return fault.UseGopherTool
	case "gemini":
		return fault.UseGeminiTool
	case "http", "https":
		return fault.UseWebTool
	}
	return fault.UseOtherTool
}
