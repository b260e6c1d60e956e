// Package nex speaks the Nex protocol: a path goes out, and the file comes back.
package nex

import (
	"cmp"
	"io"
	"path"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/page"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Scheme describes Nex URLs.
var Scheme = uri.Scheme{Name: "nex", DefaultPort: 1900, MaxBytes: 8192}

// A reply has no type, so the extension decides. Without one it is plain text.
var mediaByExtension = map[string]string{".gmi": content.Gemtext, ".gemini": content.Gemtext, ".html": content.HTML, ".htm": content.HTML}

// Opener returns the opener of Nex URLs.
func Opener(client *pipeline.Client) resource.Opener {
	return func(text string, input *string) (*resource.Resource, error) {
		u, err := Scheme.Parse(text)
		switch {
		case err != nil:
			return nil, err
		case input != nil && *input != "":
			return nil, resource.ErrNoInput
		case strings.ContainsFunc(uri.Unescape(u.Path+u.Query), uri.IsControl):
			return nil, fault.Invalid("A Nex path cannot hold a control character.")
		}
		r := resource.AtPath(client, u, describe)
		if strings.HasSuffix(r.Path, "/") {
			r.Render = func(reply *pipeline.Reply, charset content.Charset) *page.Page {
				return resource.FromText(charset.Decode(reply.Body), func(text string) *page.Page {
					return page.FromListing(text, uri.Split(r.URL))
				})
			}
		}
		return r, nil
	}
}

func describe(u uri.URL, req *pipeline.Request) {
	req.Wire = uri.Unescape(u.Path+u.Query) + "\r\n"
	media := content.Media{Type: cmp.Or(mediaByExtension[strings.ToLower(path.Ext(u.Path))], content.PlainText)}
	req.Receive = func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
		return pipeline.Accepted(pipeline.Head{Media: media}, conn)
	}
}
