// Package web is the HTTP server around the SDK's handlers: who may call, and how much they may send and keep.
package web

import (
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"
)

const (
	maxConnections = 2048
	maxHeaderBytes = 16 << 10
	// How long a client may take to send its header, to send its body, or to accept one write.
	clientTimeout  = 10 * time.Second
	idleConnection = 2 * time.Minute
	stopGrace      = 10 * time.Second
)

// Server is the routes, and what they are served under.
type Server struct {
	Routes  http.Handler
	Access  Access
	Version string
	// Load returns the weight of the calls that have no answer yet.
	Load func() int64
}

// Serve serves until ctx is done, and then gives the calls in flight time to answer.
func (s Server) Serve(ctx context.Context, listener net.Listener) error {
	mux := http.NewServeMux()
	mux.Handle("/", s.Access.protect(newScreen(s.Load, s.Routes)))
	mux.HandleFunc("GET /health", s.health)

	streams, endStreams := context.WithCancel(context.WithoutCancel(ctx))
	defer endStreams()
	server := &http.Server{
		Handler:           streaming(mux),
		BaseContext:       func(net.Listener) context.Context { return streams },
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: clientTimeout,
		IdleTimeout:       idleConnection,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	grace, giveUp := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer giveUp()
	// Shutdown would wait for the event streams, which never end by themselves.
	server.RegisterOnShutdown(func() {
		s.awaitAnswers(grace)
		endStreams()
	})
	if server.Shutdown(grace) != nil {
		slog.Warn("stopped with requests still open")
	}
	return server.Close()
}

func (s Server) awaitAnswers(ctx context.Context) {
	const tick = 50 * time.Millisecond
	for s.Load() > 0 && ctx.Err() == nil {
		time.Sleep(tick)
	}
}

func (s Server) health(w http.ResponseWriter, _ *http.Request) {
	type report struct {
		Status  string `json:"status"`
		Version string `json:"version"`
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(report{Status: "ok", Version: s.Version})
}

// streaming keeps replies moving. It drops a client that stops reading, as Server.WriteTimeout would,
// but leaves quiet event streams open.
func streaming(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Accel-Buffering", "no") // or a reverse proxy may hold a stream's events back
		timed := timedWriter{ResponseWriter: w}
		defer timed.renewDeadline() // for what net/http writes after the handler
		next.ServeHTTP(timed, r)
	})
}

type timedWriter struct{ http.ResponseWriter }

func (w timedWriter) Write(p []byte) (int, error) {
	w.renewDeadline()
	return w.ResponseWriter.Write(p)
}

// Unwrap lets an http.ResponseController flush.
func (w timedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w timedWriter) renewDeadline() {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(clientTimeout))
}
