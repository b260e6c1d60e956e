package proto

import (
	"crypto/sha256"
	"fmt"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// PathProtocol is a protocol whose URLs have ordinary paths, whose queries are the user's input,
// and whose robots.txt is at the root.
type PathProtocol struct {
	Scheme uri.Scheme
	TLS    bool
	// RobotsAgents and StrictRobots are as in pipeline.Robots.
	RobotsAgents []string
	StrictRobots bool
	// Wire returns the bytes to send for a URL.
	Wire func(uri.URL) string
	// Receiver returns how the reply for a URL is read.
	Receiver func(uri.URL) pipeline.Receiver
}

// Target returns what a URL names.
func (p PathProtocol) Target(u uri.URL) *Target {
	u.Path = uri.EscapeStray(u.CleanPath())
	u.Query = uri.EscapeStray(u.Query)
	target := &Target{
		Request:  p.request(u),
		Path:     u.Path,
		HasQuery: u.Query != "",
		Binary:   doc.NameSuggestsBinary(u.Path),
		query:    u.Query,
		isSecret: u.Query != "",
	}
	if u.Path+u.Query != robotsPath { // anyone may read the rules
		target.Robots = p.robots(u)
	}
	return target
}

const robotsPath = "/robots.txt"

func (p PathProtocol) robots(u uri.URL) *pipeline.Robots {
	requestFor := func(path string) pipeline.Request {
		file := u
		file.Path = uri.EscapeStray(path)
		file.Query = ""
		return p.request(file)
	}
	return &pipeline.Robots{
		Paths:  []string{u.Path + u.Query},
		Agents: p.RobotsAgents,
		Strict: p.StrictRobots,
		Probes: func() []pipeline.Request { return []pipeline.Request{requestFor(robotsPath)} },
		MovedTo: func(location string) (pipeline.Request, bool) {
			moved, err := p.Scheme.Parse(location)
			if err != nil || moved.Endpoint != u.Endpoint || moved.Query != "" {
				return pipeline.Request{}, false
			}
			return requestFor(moved.CleanPath()), true
		},
	}
}

func (p PathProtocol) request(u uri.URL) pipeline.Request {
	req := pipeline.Request{
		Endpoint: u.Endpoint,
		URL:      u.Root + u.Path,
		Wire:     p.Wire(u),
		Submits:  u.Query != "",
		TLS:      p.TLS,
		Receive:  p.Receiver(u),
	}
	req.Key = req.URL
	if u.Query != "" {
		req.Key += fmt.Sprintf("?%x", sha256.Sum256([]byte(u.Query)))
	}
	return req
}
