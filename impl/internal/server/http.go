package server

import (
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/parcel"
)

const (
	idleSession = 30 * time.Minute
	stopGrace   = 10 * time.Second
)

// Streamable returns the routes of the streamable HTTP transport, which serve both protocol eras at one URL.
func (s *Server) Streamable() http.Handler {
	// The SDK serves the modern protocol only without sessions, and elicits from older clients only with them.
	modern := mcp.NewStreamableHTTPHandler(s.forRequest, &mcp.StreamableHTTPOptions{
		Stateless:                    true,
		PropagateRequestCancellation: true,
		DisableLocalhostProtection:   true, // the gate checks Host
	})
	sessions := mcp.NewStreamableHTTPHandler(s.forRequest, &mcp.StreamableHTTPOptions{
		SessionTimeout:             idleSession,
		DisableLocalhostProtection: true, // the gate checks Host
	})
	byEra := func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= modernProtocol {
			modern.ServeHTTP(w, r)
		} else {
			sessions.ServeHTTP(w, r)
		}
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/mcp", byEra)
	routes.HandleFunc("/mcp/{$}", byEra)
	return parcel.Deliver(routes)
}

// SSE returns the routes of the older HTTP transport.
func (s *Server) SSE() http.Handler {
	options := &mcp.SSEOptions{DisableLocalhostProtection: true} // the gate checks Host
	routes := http.NewServeMux()
	routes.Handle("/sse", mcp.NewSSEHandler(s.forRequest, options))
	return parcel.Deliver(routes)
}

func (s *Server) forRequest(*http.Request) *mcp.Server { return s.mcp }

// Listen serves routes behind gate until ctx is done, and then gives the calls in flight time to answer.
func (s *Server) Listen(ctx context.Context, listener net.Listener, gate Gate, routes http.Handler) error {
	mux := http.NewServeMux()
	mux.Handle("/", gate.protect(routes))
	mux.HandleFunc("GET /health", s.health)

	streams, endStreams := context.WithCancel(context.WithoutCancel(ctx))
	defer endStreams()
	web := &http.Server{
		Handler:           mux,
		BaseContext:       func(net.Listener) context.Context { return streams },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	grace, giveUp := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer giveUp()
	// Shutdown would wait for the event streams, which never end by themselves.
	web.RegisterOnShutdown(func() {
		s.awaitCalls(grace)
		endStreams()
	})
	if web.Shutdown(grace) != nil {
		slog.Warn("stopped with requests still open")
	}
	return web.Close()
}

// awaitCalls returns one tick after the last call has, so that its answer is on its way.
func (s *Server) awaitCalls(ctx context.Context) {
	const tick = 50 * time.Millisecond
	for s.calls.Load() > 0 && ctx.Err() == nil {
		time.Sleep(tick)
	}
	time.Sleep(tick)
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	type report struct {
		Status  string `json:"status"`
		Version string `json:"version"`
	}
	_ = json.NewEncoder(w).Encode(report{Status: "ok", Version: s.version})
}
