// Package gemini speaks the Gemini protocol, version 0.24.1.
package gemini

import (
	"io"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Protocol opens Gemini URLs.
type Protocol struct {
	// DeniedTypes are media types, or families such as image/*, whose replies are refused.
	DeniedTypes []string
}

var paths = proto.PathProtocol{
	Scheme: uri.Gemini,
	TLS:    true,
	// Of the virtual agents that Gemini defines, these are nearest to what an assistant does with a page.
	RobotsAgents: []string{"webproxy", "indexer"},
	StrictRobots: true,
	Wire:         wire,
	Receiver:     receiver,
}

// Open is a proto.Opener. Input answers a prompt.
func (p Protocol) Open(url string, input *string) (*proto.Target, error) {
	u, err := ParseURL(url, input)
	if err != nil {
		return nil, err
	}
	return p.Target(u), nil
}

// Target returns what a URL names.
func (p Protocol) Target(u URL) *proto.Target {
	target := paths.Target(u.URL)
	target.Scope = new(u.Scope())
	if len(p.DeniedTypes) > 0 { // the list does not apply to the probe for robots.txt
		target.Receive = p.refusingDenied(target.Receive)
	}
	return target
}

func wire(u uri.URL) string { return u.Root + u.Path + u.Query + "\r\n" }

// refusingDenied refuses a media type, whether the server declares it or the file's signature shows it.
func (p Protocol) refusingDenied(receive pipeline.Receiver) pipeline.Receiver {
	return func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
		head, body, err := receive(conn)
		if err != nil || head.Outcome != pipeline.Content {
			return head, body, err
		}
		declared := text.ParseMedia(head.Meta).Type
		for _, mediaType := range []string{declared, head.Media.Type} {
			if p.Denies(mediaType) {
				filtered := fault.New(model.CodeContentFiltered, "This server is set to refuse the reply's media type.")
				filtered.MIMEType = mediaType
				return pipeline.Refused(filtered), nil, nil
			}
		}
		return head, body, nil
	}
}

// Denies reports whether a media type is among DeniedTypes.
func (p Protocol) Denies(mediaType string) bool {
	family, _, _ := strings.Cut(mediaType, "/")
	for _, rule := range p.DeniedTypes {
		if strings.EqualFold(rule, mediaType) || strings.EqualFold(rule, family+"/*") {
			return true
		}
	}
	return false
}
