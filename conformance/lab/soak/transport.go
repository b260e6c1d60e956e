package main

import (
	"context"
	"encoding/json"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// settings keep robots.txt on. The cache is small, so that it is full by the end of the warm-up.
var settings = target.Merge(
	target.Both("RESPECT_ROBOTS_TXT", "true"),
	target.Both("TIMEOUT_SECONDS", "3"),
	target.Both("MAX_RESPONSE_SIZE", "1048576"),
	// The callers are many, and a tenth of them wait for silent servers.
	target.Both("MAX_CONCURRENT_REQUESTS", "128"),
	target.Settings{"GOPHER_MCP_MAX_CACHE_BYTES": "4000000", "GOPHER_MCP_LOG_LEVEL": "DEBUG"},
)

// server is the running subject.
type server struct {
	*process.Process
	// open returns the nth session, and a function that ends it.
	open func(ctx context.Context, n int) (*mcpclient.Client, func(), error)
}

type transport struct {
	name  string
	start func(context.Context, target.Target, target.Home) (server, error)
}

var transports = []transport{{"stdio", startStdio}, {"HTTP", startHTTP}}

func confirm(mcpclient.Question) mcpclient.Answer {
	return mcpclient.Answer{Action: "accept", Content: json.RawMessage(`{"confirm":true}`)}
}

// startStdio shares the one session among all callers.
func startStdio(ctx context.Context, subject target.Target, home target.Home) (server, error) {
	client, err := subject.Connect(ctx, home, settings, mcpclient.Options{Elicit: confirm})
	if err != nil {
		return server{}, err
	}
	return server{client.Process, func(context.Context, int) (*mcpclient.Client, func(), error) {
		return client, func() {}, nil
	}}, nil
}

// startHTTP alternates between the two protocol eras.
func startHTTP(ctx context.Context, subject target.Target, home target.Home) (server, error) {
	listener, err := subject.Listen(ctx, home, settings, "--transport", "streamable-http")
	if err != nil {
		return server{}, err
	}
	return server{listener.Process, func(ctx context.Context, n int) (*mcpclient.Client, func(), error) {
		version := [...]string{mcpclient.Legacy, mcpclient.Modern}[n%2]
		client, err := mcpclient.Dial(ctx, listener.Origin+"/mcp", mcpclient.Options{Version: version, Elicit: confirm})
		return client, func() { client.Close() }, err
	}}, nil
}
