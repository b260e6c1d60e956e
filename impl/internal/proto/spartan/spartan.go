// Package spartan speaks the Spartan protocol, as specified on 2021-03-24.
package spartan

import (
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Open is a proto.Opener. Input, or else the query, is the request's data block.
func Open(url string, input *string) (*proto.Target, error) {
	u, err := uri.Spartan.ParseWithInput(url, input)
	if err != nil {
		return nil, err
	}
	return proto.PathProtocol{Scheme: uri.Spartan, Wire: wire, Receiver: receiver}.Target(u), nil
}

func wire(u uri.URL) string {
	data := uri.Unescape(strings.TrimPrefix(u.Query, "?"))
	hostAlone := u.HostPort(u.Port)
	return fmt.Sprintf("%s %s %d\r\n%s", hostAlone, u.Path, len(data), data)
}

func receiver(sent uri.URL) pipeline.Receiver {
	return proto.HeaderReceiver(func(line string) (pipeline.Head, error) { return parseHeader(line, sent) })
}

func parseHeader(line string, sent uri.URL) (pipeline.Head, error) {
	status, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	meta := proto.SafeMeta(rest, sent)
	switch status {
	case "2":
		return pipeline.Head{Status: 2, Media: text.ParseMedia(text.Prefix(rest, proto.MaxMeta))}, nil
	case "3":
		if !strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "//") {
			const notAPath = "A Spartan redirect must name a path on the same host."
			return pipeline.Refused(fault.New(model.CodeInvalidRedirect, notAPath)), nil
		}
		return proto.Redirect(3, rest, sent), nil
	case "4":
		refusal := proto.StatusFault(model.CodePermanentError, 4, "The server refused the request", meta)
		return pipeline.Refused(refusal), nil
	case "5":
		failure := proto.StatusFault(model.CodeTemporaryError, 5, "The server failed", meta)
		return pipeline.Refused(failure.Then("Try again later.")), nil
	}
	return pipeline.Head{}, pipeline.Malformed("it does not start with a status from 2 to 5")
}
