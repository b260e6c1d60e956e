package match

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/onsi/gomega/types"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

// Result is a tool's structured result, and the MCP reply around it.
type Result struct {
	Value
	Reply *mcpclient.ToolResult
}

// FailWith matches an error result that has one of codes.
func FailWith(codes ...string) types.GomegaMatcher {
	var accepted OneOf
	for _, code := range codes {
		accepted = append(accepted, code)
	}
	return Have(Fields{"kind": "error", "error.code": accepted})
}

// HaveIsError matches a [Result] whose reply has that value of isError. An absent one is false.
func HaveIsError(expected bool) types.GomegaMatcher {
	return comparison[Result]{
		description: fmt.Sprint("have isError ", expected),
		differences: func(result Result) []string {
			return JSON(result.Reply).differences(Fields{"isError": expected})
		},
	}
}

// Reveal matches a [Result] that holds text anywhere, in its structured form or in a content block.
func Reveal(text string) types.GomegaMatcher {
	quoted := Encode(text)
	return comparison[Result]{
		description: fmt.Sprintf("reveal %s", quoted),
		differences: func(result Result) []string {
			everything := slices.Concat(Encode(result.JSON), Encode(result.Reply.Content))
			if bytes.Contains(everything, quoted[1:len(quoted)-1]) {
				return nil
			}
			return []string{fmt.Sprintf("the reply does not hold %s", quoted)}
		},
	}
}

// FitIn matches a [Result] whose compact JSON has at most limit bytes.
func FitIn(limit int) types.GomegaMatcher {
	return comparison[Result]{
		description: fmt.Sprintf("fit in %d bytes", limit),
		differences: func(result Result) []string {
			var compact bytes.Buffer
			if err := json.Compact(&compact, result.Reply.Structured); err != nil {
				return []string{"structuredContent: " + err.Error()}
			}
			if compact.Len() > limit {
				return []string{difference("bytes of JSON", fmt.Sprint("at most ", limit), fmt.Sprint(compact.Len()))}
			}
			return nil
		},
	}
}
