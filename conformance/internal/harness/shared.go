package harness

import (
	"context"
	"fmt"
	"maps"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// sharedSessions holds one session for each settings profile in use.
type sharedSessions map[string]*sharedSession

type sharedSession struct {
	client *mcpclient.Client
	// recent is set while the running spec has used the session.
	recent bool
}

// baseProfile is the key of the settings that change nothing.
const baseProfile = ""

func (s *suite) sharedClient(ctx context.Context, settings target.Settings) (*mcpclient.Client, error) {
	key := baseProfile
	if len(settings) > 0 {
		key = fmt.Sprint(settings)
	}
	if s.shared[key] == nil {
		home, err := s.newHome()
		if err != nil {
			return nil, err
		}
		client, err := s.Target.Connect(ctx, home, settings, mcpclient.Options{})
		if err != nil {
			return nil, err
		}
		s.shared[key] = &sharedSession{client: client}
	}
	s.shared[key].recent = true
	return s.shared[key].client, nil
}

// forget drops a client that can no longer be trusted, so that the next spec gets a new one.
func (shared sharedSessions) forget(client *mcpclient.Client) {
	maps.DeleteFunc(shared, func(_ string, session *sharedSession) bool { return session.client == client })
}

// closeIdle ends the profiles that the last spec did not use. Specs that share one stand
// together, and dozens of idle interpreters would fill a small CI machine.
func (shared sharedSessions) closeIdle() {
	for key, session := range shared {
		if !session.recent && key != baseProfile {
			session.client.Close()
			delete(shared, key)
		}
		session.recent = false
	}
}

func (shared sharedSessions) closeAll() {
	for _, session := range shared {
		session.client.Close()
	}
}
