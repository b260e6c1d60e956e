// Package nex speaks the Nex protocol: a path goes out, and the file comes back.
package nex

import (
	"cmp"
	"io"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/plain"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Open is a proto.Opener.
func Open(url string, input *string) (*proto.Target, error) {
	u, err := uri.Nex.Parse(url)
	switch {
	case err != nil:
		return nil, err
	case proto.HasInput(input):
		return nil, proto.ErrNoInput
	case strings.ContainsFunc(uri.Unescape(u.Path+u.Query), uri.IsControl):
		return nil, fault.Invalid("A Nex path cannot hold a control character.")
	}
	return proto.PathProtocol{Scheme: uri.Nex, Wire: wire, Receiver: receiver}.Target(u), nil
}

func wire(u uri.URL) string { return uri.Unescape(u.Path+u.Query) + "\r\n" }

func receiver(u uri.URL) pipeline.Receiver {
	return func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
		return pipeline.Accepted(pipeline.Head{Media: text.Media{Type: mediaType(u.Path)}}, conn)
	}
}

// mediaType goes by the name, since a reply has no header.
func mediaType(name string) string {
	if strings.HasSuffix(name, "/") {
		return plain.ListingType
	}
	return cmp.Or(doc.TextTypeByName(name), text.PlainText)
}
