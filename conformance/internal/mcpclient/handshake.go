package mcpclient

import (
	"context"
	"encoding/json"
	"fmt"
)

// Implementation names a client or a server.
type Implementation struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

var self = Implementation{Name: "gopher-mcp-conformance", Version: "1"}

// Server is the result of initialize or server/discover.
type Server struct {
	Info         Implementation             `json:"serverInfo"`
	Version      string                     `json:"protocolVersion"`
	Supported    []string                   `json:"supportedVersions"`
	Instructions string                     `json:"instructions"`
	Capabilities map[string]json.RawMessage `json:"capabilities"`
}

type capabilities struct {
	Elicitation *struct{} `json:"elicitation,omitempty"`
}

func (c *Client) modern() bool {
	return c.options.Version >= Modern
}

func (c *Client) capabilities() *capabilities {
	if c.options.Elicit == nil {
		return &capabilities{}
	}
	return &capabilities{Elicitation: &struct{}{}}
}

// open shakes hands. It closes the client if that fails.
func (c *Client) open(ctx context.Context) (*Client, error) {
	handshake := c.initialize
	if c.modern() {
		handshake = c.discover
	}
	if err := handshake(ctx); err != nil {
		c.Abort()
		return nil, fmt.Errorf("MCP handshake: %w%s", err, c.LastWords())
	}
	return c, nil
}

func (c *Client) initialize(ctx context.Context) error {
	params := struct {
		Version      string         `json:"protocolVersion"`
		Capabilities *capabilities  `json:"capabilities"`
		Client       Implementation `json:"clientInfo"`
	}{c.options.Version, c.capabilities(), self}
	if err := c.roundTrip(ctx, "initialize", params, &c.Server); err != nil {
		return err
	}
	return c.send(ctx, message{Method: "notifications/initialized"})
}

func (c *Client) discover(ctx context.Context) error {
	var result struct {
		Server
		Meta struct {
			Info Implementation `json:"io.modelcontextprotocol/serverInfo"`
		} `json:"_meta"`
	}
	err := c.Request(ctx, "server/discover", Params{}, &result)
	c.Server = result.Server
	c.Server.Info, c.Server.Version = result.Meta.Info, c.options.Version
	return err
}
