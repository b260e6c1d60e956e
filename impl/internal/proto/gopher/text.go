package gopher

import (
	"strings"

	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// decodeText removes the terminator and, only if there was one, the doubling of leading dots:
// a server that sends no terminator doubles no dots either.
func decodeText(reply string, charset content.Charset) content.Decoded {
	decoded := charset.Decode(reply)
	decoded.Text = content.UnixLines(strings.TrimPrefix(decoded.Text, "\ufeff"))
	body, terminated := strings.CutSuffix(strings.TrimSuffix(decoded.Text, "\n"), ".")
	if terminated && (body == "" || strings.HasSuffix(body, "\n")) {
		if strings.HasPrefix(body, "..") {
			body = body[1:]
		}
		decoded.Text = strings.ReplaceAll(body, "\n..", "\n.")
	}
	return decoded
}
