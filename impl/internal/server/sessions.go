package server

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	maxSessions = 256
	idleSession = 30 * time.Minute
)

// sessions bounds the sessions of streamable HTTP. Many clients never end theirs,
// so a new one is not refused: the one that was used longest ago is closed.
type sessions struct {
	mu       sync.Mutex
	lastUsed map[*mcp.ServerSession]time.Time
}

func newSessions() *sessions { return &sessions{lastUsed: map[*mcp.ServerSession]time.Time{}} }

// tracking notes each use of a session, and keeps its handshake small.
func (s *sessions) tracking(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		trimHandshake(request.GetParams())
		session, ok := request.GetSession().(*mcp.ServerSession)
		if ok && session.ID() != "" {
			s.use(session)
		}
		return next(ctx, method, request)
	}
}

func (s *sessions) use(session *mcp.ServerSession) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.lastUsed[session]; !known {
		go s.forgetOnceClosed(session)
	}
	s.lastUsed[session] = time.Now()
	if len(s.lastUsed) <= maxSessions {
		return
	}
	oldest := slices.MinFunc(slices.Collect(maps.Keys(s.lastUsed)), func(a, b *mcp.ServerSession) int {
		return s.lastUsed[a].Compare(s.lastUsed[b])
	})
	delete(s.lastUsed, oldest)
	go oldest.Close() // it waits for the session's calls
}

func (s *sessions) forgetOnceClosed(session *mcp.ServerSession) {
	_ = session.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.lastUsed, session)
}

// trimHandshake drops all that we do not read from the params that the SDK keeps for a session's life.
func trimHandshake(params mcp.Params) {
	switch params := params.(type) {
	case *mcp.InitializeParams:
		used := new(mcp.ClientCapabilities)
		if params.Capabilities != nil {
			used.Elicitation = params.Capabilities.Elicitation
		}
		params.Capabilities = used
		params.ClientInfo = new(mcp.Implementation)
		params.Meta = nil
	case *mcp.InitializedParams:
		if params != nil {
			params.Meta = nil
		}
	}
}
