// Package call holds the typed ends of a tool call: its arguments and its result.
package call

import (
	"encoding/json"
	"fmt"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// Arguments are those of any tool. Unlike the model's, they leave out whatever is unset, as a host does,
// so the server's own defaults apply.
type Arguments struct {
	URL         string       `json:"url,omitzero"`
	URLs        []string     `json:"urls,omitzero"`
	Offset      int          `json:"offset,omitzero"`
	Refresh     bool         `json:"refresh,omitzero"`
	Search      string       `json:"search,omitzero"`
	Input       string       `json:"input,omitzero"`
	Format      model.Format `json:"format,omitzero"`
	Find        string       `json:"find,omitzero"`
	Section     string       `json:"section,omitzero"`
	Saved       bool         `json:"saved,omitzero"`
	MaxChars    int          `json:"max_chars,omitzero"`
	Query       string       `json:"query,omitzero"`
	MaxPages    int          `json:"max_pages,omitzero"`
	Cursor      string       `json:"cursor,omitzero"`
	Since       string       `json:"since,omitzero"`
	Action      string       `json:"action,omitzero"`
	Host        string       `json:"host,omitzero"`
	Port        int          `json:"port,omitzero"`
	Fingerprint string       `json:"fingerprint,omitzero"`
}

// Decode reads a result's structured content. The model's types refuse a kind that is not theirs.
func Decode[Result any](result *mcpclient.ToolResult) (decoded Result, err error) {
	if err := json.Unmarshal(result.Structured, &decoded); err != nil {
		return decoded, fmt.Errorf("want %T, got %.400s: %w", decoded, result.Structured, err)
	}
	return decoded, nil
}

// Value is what an optional member points to, or zero.
func Value[T any](member *T) (value T) {
	if member != nil {
		value = *member
	}
	return value
}
