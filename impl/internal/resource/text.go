package resource

import (
	"regexp"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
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

var ownDeclaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)^\s*(?:<.*?)??<(?:\?xml|meta)\b[^>]*?(?:encoding|charset)\s*=\s*["']?([\w.:-]+)`)
})

// Charset returns the one to read a reply in. Servers call everything UTF-8, and Gopher says nothing,
// so an HTML or XML document that is not UTF-8 is taken at its own word.
func Charset(reply *pipeline.Reply, requested content.Charset) content.Charset {
	const head = 1024
	label := reply.Media.Charset
	if found := ownDeclaration().FindStringSubmatch(content.Prefix(reply.Body, head)); found != nil && content.Declared(label).Guesses(reply.Body) {
		label = found[1]
	}
	return requested.Or(label, reply.Body)
}

// Text decodes a reply once, however many windows are cut from it.
func Text(response pipeline.Response, requested content.Charset, decode func(string, content.Charset) content.Decoded) *Decoded {
	return pipeline.View(response, requested.Label, func() (*Decoded, int) {
		decoded := decode(response.Body, Charset(response.Reply, requested))
		text := &Decoded{Text: content.NewText(content.Sanitize(decoded.Text)), Charset: decoded.Charset, Assumed: decoded.Assumed}
		if response.Media.Type == content.Gemtext {
			text.Gemtext = gemtext.Index(text.Text)
		}
		return text, text.SizeBeside(response.Body) + text.Gemtext.Size()
	})
}
