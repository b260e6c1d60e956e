// Package finger speaks the Finger protocol (RFC 1288).
package finger

import (
	"cmp"
	"io"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Open takes finger://host/user and finger://user@host.
// Finger has no robots.txt: asking for one would be asking after a user of that name.
func Open(url string, input *string) (*proto.Target, error) {
	u, err := uri.Finger.Parse(url)
	if err != nil {
		return nil, err
	}
	query := uri.Unescape(cmp.Or(strings.TrimPrefix(u.Path, "/")+u.Query, u.User))
	switch {
	case proto.HasInput(input):
		return nil, proto.ErrNoInput
	case strings.ContainsFunc(query, uri.IsControl):
		return nil, fault.Invalid("A Finger query cannot hold a control character.")
	case strings.Contains(query, "@"): // it would reach a host that the guard never saw
		return nil, fault.Invalid("A Finger query is not forwarded through one host to another.").
			Then("Ask the person's own host: finger://host/user.")
	}
	path := "/" + uri.EscapeQuery(query)
	request := pipeline.Request{
		Endpoint: u.Endpoint,
		URL:      u.Root + path,
		Key:      u.Root + path,
		Wire:     query + "\r\n",
		Receive:  receive,
	}
	return &proto.Target{Request: request, Path: path, Leaf: true}, nil
}

func receive(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
	return pipeline.Accepted(pipeline.Head{Media: text.Media{Type: text.PlainText}}, conn)
}
