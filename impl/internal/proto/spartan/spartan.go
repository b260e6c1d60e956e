// Package spartan speaks the Spartan protocol, as specified on 2021-03-24.
package spartan

import (
	"fmt"
	"io"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/page"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Scheme describes Spartan URLs. The specification sets no length.
var Scheme = uri.Scheme{Name: "spartan", DefaultPort: 300, MaxBytes: 64 << 10}

// Opener returns the opener of Spartan URLs. Input, or else the query, is the request's data block.
func Opener(client *pipeline.Client) resource.Opener {
	return func(text string, input *string) (*resource.Resource, error) {
		u, err := Scheme.ParseWithInput(text, input)
		if err != nil {
			return nil, err
		}
		r := resource.AtPath(client, u, describe)
		r.Render = func(reply *pipeline.Reply, charset content.Charset) *page.Page {
			if reply.Media.Type != content.Gemtext {
				return nil
			}
			return resource.FromText(charset.Decode(reply.Body), func(text string) *page.Page {
				return page.FromGemtext(text, uri.Split(r.URL), true)
			})
		}
		return r, nil
	}
}

func describe(u uri.URL, req *pipeline.Request) {
	data := uri.Unescape(strings.TrimPrefix(u.Query, "?"))
	req.Wire = fmt.Sprintf("%s %s %d\r\n%s", u.HostPort(u.Port), u.Path, len(data), data)
	req.Receive = func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) { return receive(conn, u) }
}

func receive(conn *pipeline.Conn, u uri.URL) (pipeline.Head, io.Reader, error) {
	line, err := conn.Header()
	if err != nil {
		return pipeline.Head{}, nil, err
	}
	status, meta, _ := strings.Cut(line, " ")
	meta = strings.TrimSpace(meta)
	switch status {
	case "2":
		return pipeline.Accepted(pipeline.Head{Status: 2, Media: content.ParseMedia(resource.Words(meta, u))}, conn)
	case "3":
		if !strings.HasPrefix(meta, "/") || strings.HasPrefix(meta, "//") {
			return pipeline.Refused(fault.New(model.CodeInvalidRedirect, "A Spartan redirect must name a path on the same host.")), nil, nil
		}
		return resource.Redirect(pipeline.Head{Status: 3}, meta, u), nil, nil
	case "4":
		return pipeline.Refused(resource.Failure(4, false, "The server refused the request", resource.Words(meta, u))), nil, nil
	case "5":
		return pipeline.Refused(resource.Failure(5, true, "The server failed", resource.Words(meta, u)).Then("Try again later.")), nil, nil
	}
	return pipeline.Head{}, nil, pipeline.Malformed("it does not start with a status from 2 to 5")
}
