package harness

import (
	"context"
	"fmt"
	"maps"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// sharedSessions holds one session for each profile of settings in use.
type sharedSessions map[string]*sharedSession

type sharedSession struct {
	client *mcpclient.Client
	// used is set once the running spec has used the session.
	used bool
	// spent is set once a spec has asked it to change a store.
	spent bool
}

// baseProfile is the key of the settings that change nothing.
const baseProfile = ""

func (shared sharedSessions) client(ctx context.Context, settings target.Settings) (*mcpclient.Client, error) {
	suite.mu.Lock()
	defer suite.mu.Unlock()
	key := baseProfile
	if len(settings) > 0 {
		key = fmt.Sprint(settings)
	}
	if shared[key] == nil {
		home, err := newHome()
		if err != nil {
			return nil, err
		}
		client, err := suite.Target.Connect(ctx, home, settings, mcpclient.Options{})
		if err != nil {
			return nil, err
		}
		shared[key] = &sharedSession{client: client}
	}
	shared[key].used = true
	return shared[key].client, nil
}

// forget drops a client that can no longer be trusted, so that the next call gets a new one.
func (shared sharedSessions) forget(client *mcpclient.Client) {
	suite.mu.Lock()
	defer suite.mu.Unlock()
	maps.DeleteFunc(shared, func(_ string, session *sharedSession) bool { return session.client == client })
}

// spend ends client's session with the running spec, so that no other meets what it has stored.
func (shared sharedSessions) spend(client *mcpclient.Client) {
	suite.mu.Lock()
	defer suite.mu.Unlock()
	for _, session := range shared {
		session.spent = session.spent || session.client == client
	}
}

// release runs after each spec. It ends the spent sessions, and the profiles that the spec did not use:
// specs that share one stand together, and dozens of idle interpreters would fill a small CI machine.
func (shared sharedSessions) release() {
	suite.mu.Lock()
	defer suite.mu.Unlock()
	for key, session := range shared {
		idle := !session.used && key != baseProfile
		if idle || session.spent {
			session.client.Close()
			delete(shared, key)
		}
		session.used = false
	}
}

func (shared sharedSessions) closeAll() {
	suite.mu.Lock()
	defer suite.mu.Unlock()
	for _, session := range shared {
		session.client.Close()
	}
}
