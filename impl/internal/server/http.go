package server

import (
	"context"
	"net"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/parcel"
	"github.com/gophermcp/gopher-mcp/impl/internal/server/web"
)

// Streamable returns the routes of the streamable HTTP transport, which serve both protocol eras at one URL.
func (s *Server) Streamable() http.Handler {
	// The SDK serves the modern protocol only without sessions, and elicits from older clients only with them.
	modern := mcp.NewStreamableHTTPHandler(s.forRequest, &mcp.StreamableHTTPOptions{
		Stateless:                    true,
		PropagateRequestCancellation: true,
		DisableLocalhostProtection:   true, // web.Access checks Host
	})
	older := mcp.NewStreamableHTTPHandler(s.forRequest, &mcp.StreamableHTTPOptions{
		SessionTimeout:             idleSession,
		DisableLocalhostProtection: true,
	})
	byEra := web.ByEra(modernProtocol, modern, older)
	routes := http.NewServeMux()
	routes.Handle("/mcp", byEra)
	routes.Handle("/mcp/{$}", byEra)
	return parcel.Deliver(routes)
}

// SSE returns the routes of the older HTTP transport.
func (s *Server) SSE() http.Handler {
	options := &mcp.SSEOptions{DisableLocalhostProtection: true} // web.Access checks Host
	routes := http.NewServeMux()
	routes.Handle("/sse", mcp.NewSSEHandler(s.forRequest, options))
	return parcel.Deliver(routes)
}

func (s *Server) forRequest(*http.Request) *mcp.Server { return s.mcp }

// Listen serves routes until ctx is done, and then gives the calls in flight time to answer.
func (s *Server) Listen(ctx context.Context, listener net.Listener, access web.Access, routes http.Handler) error {
	server := web.Server{Routes: routes, Access: access, Version: s.options.Version, Load: s.turns.load.Load}
	return server.Serve(ctx, listener)
}
