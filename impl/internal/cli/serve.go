package cli

import (
	"log/slog"
	"net"
	"os"
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/server"
	"github.com/gophermcp/gopher-mcp/impl/internal/server/stdio"
	"github.com/gophermcp/gopher-mcp/impl/internal/server/web"
)

type serveCommand struct {
	Transport   string   `help:"One of stdio, streamable-http or sse." enum:"stdio,streamable-http,sse" default:"stdio"`
	Host        string   `help:"Where HTTP listens. Beyond loopback, set GOPHER_MCP_AUTH_TOKEN." default:"127.0.0.1"`
	Port        uint16   `help:"The port that HTTP listens on." default:"8000"`
	AllowedHost []string `help:"Accept this name in the Host and Origin headers. Repeatable." placeholder:"HOST[:PORT]"`
	TextResults bool     `help:"Have the smolnet tools answer in text alone, for hosts that would pass on the JSON too."`
}

func (c *serveCommand) Run(s *setup) error {
	go logRuntime(s.ctx)
	mcp := server.New(s.App, server.Options{Version: s.version, TextResults: c.TextResults})
	if c.Transport == "stdio" {
		return serveStdio(s, mcp)
	}
	return c.serveHTTP(s, mcp)
}

func serveStdio(s *setup, mcp *server.Server) error {
	if isTerminal(os.Stdin) {
		complain("waiting for an MCP host on stdin. " +
			"Ctrl-C quits. For the commands that you can use yourself, run: gopher-mcp help")
	}
	in, restore := stdio.Stdin()
	defer restore()
	return mcp.ServeStdio(s.ctx, in, os.Stdout)
}

func (c *serveCommand) serveHTTP(s *setup, mcp *server.Server) error {
	hostPort := net.JoinHostPort(strings.Trim(c.Host, "[]"), strconv.Itoa(int(c.Port)))
	address, err := net.ResolveTCPAddr("tcp", hostPort)
	if err != nil {
		return configError{err}
	}
	bound := address.AddrPort().Addr().Unmap()
	access, err := web.NewAccess(bound, c.Host, c.AllowedHost, s.Settings.GopherMCP.AuthToken)
	if err != nil {
		return configError{err}
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return err
	}
	path := "/mcp"
	routes := mcp.Streamable
	if c.Transport == "sse" {
		path = "/sse"
		routes = mcp.SSE
	}
	slog.Info("listening", "url", "http://"+listener.Addr().String()+path, "version", s.version)
	return mcp.Listen(s.ctx, listener, access, routes())
}
