package proto

import (
	"io"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// This file serves the protocols whose replies start with a status line.

// MaxMeta is the most bytes that are kept of a server's own words.
const MaxMeta = 1024

// HeaderReceiver returns the receiver of a reply whose first line parse turns into its head.
func HeaderReceiver(parse func(line string) (pipeline.Head, error)) pipeline.Receiver {
	return func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
		line, err := conn.Header()
		if err != nil {
			return pipeline.Head{}, nil, err
		}
		head, err := parse(line)
		if err != nil || head.Outcome != pipeline.Content {
			return head, nil, err
		}
		return pipeline.Accepted(head, conn)
	}
}

// SafeMeta returns what a server said in its header: sanitized, short, and without the query that was sent.
func SafeMeta(meta string, sent uri.URL) string {
	const mark = " [truncated]"
	const examined = 8 * MaxMeta
	meta = conceal(text.Prefix(text.SanitizeField(meta), examined), sent.Query)
	if len(meta) > MaxMeta {
		return text.Prefix(meta, MaxMeta-len(mark)) + mark
	}
	return meta
}

// StatusFault returns the fault for a status that means one. The code is TEMPORARY_ERROR or PERMANENT_ERROR.
func StatusFault(code model.Code, status int, message, meta string) *fault.Fault {
	failure := fault.New(code, "%s (status %d).", message, status)
	failure.Meta = &meta
	failure.Status = status
	failure.Temporary = new(code == model.CodeTemporaryError)
	return failure
}

// Redirect returns the head of a redirect to location, or refuses one that leads nowhere.
func Redirect(status int, location string, sent uri.URL) pipeline.Head {
	page := sent.Root + sent.Path
	absolute := uri.Split(page).Resolve(location)
	withoutFragment, _, _ := strings.Cut(absolute, "#")
	switch {
	case location == "":
		return badRedirect(status, "names no target")
	case !isURL(location):
		return badRedirect(status, "names a target that is not a URL")
	case uri.Split(withoutFragment).String() == page+sent.Query:
		return badRedirect(status, "leads back to the same URL")
	}
	return pipeline.Head{Outcome: pipeline.Redirect, Status: status, Location: absolute}
}

func isURL(location string) bool {
	if len(location) > MaxMeta || location != text.SanitizeField(location) {
		return false
	}
	parts := uri.Split(location)
	_, err := parts.Hostname()
	return parts.Authority == "" || err == nil
}

func badRedirect(status int, problem string) pipeline.Head {
	invalid := fault.New(model.CodeInvalidRedirect, "The server's redirect %s.", problem)
	invalid.Status = status
	return pipeline.Refused(invalid)
}
