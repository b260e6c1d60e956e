package uri

import "github.com/gophermcp/gopher-mcp/impl/internal/fault"

// maxNativeBytes keeps a fault small.
const maxNativeBytes = 400

// WrongScheme is the fault for a URL that starts with none of the wanted schemes.
// For a web gateway it gives the native URL, in the message too, since a list of problems shows no next steps.
func WrongScheme(r Reference, wanted string) *fault.Fault {
	native := r.Native()
	if native == "" || len(native) > maxNativeBytes {
		return fault.Invalid("The URL must start with %s.", wanted).WithHint(HintFor(r.Scheme))
	}
	public := Public(native)
	refusal := fault.Invalid("The URL is a web gateway to %s, and gopher-mcp does not read the web.", public)
	if public != native { // the query may be a secret
		return refusal.Then("Add its query to the native URL: " + public)
	}
	return refusal.Then("Use the native URL: " + public)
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
