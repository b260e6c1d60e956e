package fake

import (
	"cmp"
	"errors"
	"io"
	"syscall"
)

// Exchange is the record of one connection.
type Exchange struct {
	Request
	// Reply is the start of what the server sent, up to 4 KiB.
	Reply string
	// ServerName is the TLS server name indication, empty if none came.
	ServerName string
	// ClientCertificate is the DER of the certificate presented, even in a handshake that failed.
	ClientCertificate []byte
	// TLSVersion and CipherSuite are crypto/tls constants, zero without a complete handshake.
	TLSVersion, CipherSuite uint16
	// HungUp is set once nothing more can arrive. While a script waits, that is the client's doing.
	HungUp bool

	answered bool
	// clientEnding is recorded only if it came before serverEnding.
	clientEnding, serverEnding string
}

// Ending says in words how the connection ended: who ended it, and whether by a close or a reset.
func (e Exchange) Ending() string {
	if e.clientEnding != "" && e.serverEnding != "" {
		return e.clientEnding + ", then " + e.serverEnding
	}
	return cmp.Or(e.clientEnding, e.serverEnding, "the connection was still open")
}

const maxRecordedReply = 4096

// Exchanges lists every connection in the order accepted.
func (s *Server) Exchanges() []Exchange {
	s.mu.Lock()
	defer s.mu.Unlock()
	exchanges := make([]Exchange, len(s.exchanges))
	for i, exchange := range s.exchanges {
		exchanges[i] = *exchange
	}
	return exchanges
}

// Requests lists the raw bytes of each connection that brought any.
func (s *Server) Requests() []string {
	return s.collect(func(r Request) string { return r.Raw })
}

// Paths lists the path of each request.
func (s *Server) Paths() []string {
	return s.collect(func(r Request) string { return r.Path })
}

func (s *Server) collect(part func(Request) string) []string {
	parts := []string{}
	for _, exchange := range s.Exchanges() {
		if exchange.Raw != "" {
			parts = append(parts, part(exchange.Request))
		}
	}
	return parts
}

// Connections counts the connections accepted so far.
func (s *Server) Connections() int {
	return s.count(&s.connections)
}

// Open counts the connections that have not ended. Once it is zero, the records are final.
func (s *Server) Open() int {
	return s.count(&s.open)
}

// Peak is the most connections that waited for a reply at one time. A connection stops
// counting just before its first byte goes out, so a client's next one cannot overlap it.
func (s *Server) Peak() int {
	return s.count(&s.peak)
}

func (s *Server) count(counter *int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return *counter
}

func (s *Server) record(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *Server) begin() *Exchange {
	exchange := &Exchange{}
	s.record(func() {
		s.connections++
		s.open++
		s.waiting++
		s.peak = max(s.peak, s.waiting)
		if !s.config.Unrecorded {
			s.exchanges = append(s.exchanges, exchange)
		}
	})
	return exchange
}

// serverEnds records the first way in which the server ends a connection.
func (s *Server) serverEnds(exchange *Exchange, how string) {
	s.record(func() { exchange.serverEnding = cmp.Or(exchange.serverEnding, "the server "+how) })
}

// clientEnds records the error that ended reading from the client, or nil for an orderly end.
func (s *Server) clientEnds(exchange *Exchange, err error) {
	how := "the client closed its side"
	switch {
	case errors.Is(err, syscall.ECONNRESET):
		how = "the client reset the connection"
	case err != nil && !errors.Is(err, io.EOF):
		how = "reading failed (" + err.Error() + ")"
	}
	s.record(func() {
		if exchange.serverEnding == "" {
			exchange.clientEnding = how
		}
	})
}

func (s *Server) answer(exchange *Exchange, data string) {
	s.record(func() {
		if !exchange.answered {
			exchange.answered = true
			s.waiting--
		}
		exchange.Reply += data[:min(len(data), maxRecordedReply-len(exchange.Reply))]
	})
}
