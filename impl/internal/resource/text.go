package resource

import (
	"github.com/gophermcp/gopher-mcp/impl/internal/content"
	"github.com/gophermcp/gopher-mcp/impl/internal/fetch"
	"github.com/gophermcp/gopher-mcp/impl/internal/gemtext"
)

// BinaryNote explains a result that describes a file instead of holding it.
const BinaryNote = "Not text, so not returned. smolnet_read shows images; the user can save any file with: gopher-mcp get URL -o FILE"

// Decoded is a reply as sanitized text, with its links and lines as the server wrote them.
type Decoded struct {
	content.Text
	Charset string
	Assumed bool
	Gemtext gemtext.Document // set if the reply is gemtext
}

// Text decodes a reply once, however many windows are cut from it.
func Text(response fetch.Response, requested content.Charset, decode func(string, content.Charset) content.Decoded) *Decoded {
	return fetch.View(response, requested.Label, func() (*Decoded, int) {
		decoded := decode(response.Body, requested.Or(response.Media.Charset, response.Body))
		text := &Decoded{Text: content.NewText(content.Sanitize(decoded.Text)), Charset: decoded.Charset, Assumed: decoded.Assumed}
		if response.Media.Type == content.Gemtext {
			text.Gemtext = gemtext.Index(text.Text)
		}
		return text, text.SizeBeside(response.Body) + text.Gemtext.Size()
	})
}
