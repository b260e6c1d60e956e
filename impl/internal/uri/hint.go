package uri

import "github.com/gophermcp/gopher-mcp/impl/internal/fault"

// maxNativeBytes keeps a fault small.
const maxNativeBytes = 1024

// WrongScheme is the fault for a URL that starts with none of the wanted schemes.
// For a web gateway, its next step gives the native URL.
func WrongScheme(r Reference, wanted string) *fault.Fault {
	refusal := fault.Invalid("The URL must start with %s.", wanted)
	native := r.Native()
	if native == "" || len(native) > maxNativeBytes {
		return refusal.WithHint(HintFor(r.Scheme))
	}
	public := Public(native)
	if public != native { // the query may be a secret
		return refusal.Then("That is a web gateway. Add its query to the native URL: " + public)
	}
	return refusal.Then("That is a web gateway. Use the native URL: " + native)
}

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
