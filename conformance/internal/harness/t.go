package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/onsi/ginkgo/v2"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// T is one running spec. Whatever it starts ends with the spec.
type T struct {
	// Session is the target under the base profile, shared with other specs.
	*Session

	ctx   context.Context
	suite *suite
	home  target.Home
	fakes []*fake.Server

	mu       sync.Mutex
	evidence verdict.Outcome
	hung     bool
	cleanups []func()
}

// Context ends when the run is interrupted.
func (t *T) Context() context.Context {
	return t.ctx
}

// Tools is what the target's tools/list holds.
func (t *T) Tools() []mcpclient.Tool {
	return t.suite.tools
}

// With returns the target under the base profile as modified by settings.
// Neighbouring specs that ask for the same settings share its process.
func (t *T) With(settings ...target.Settings) *Session {
	t.needCommand()
	return &Session{t: t, settings: target.Merge(settings...)}
}

// Start starts a process for this spec alone, in the spec's [T.Home].
// It is for rules about stores, restarts, and state that is kept by host.
func (t *T) Start(settings ...target.Settings) *Session {
	t.needCommand()
	return t.connect(t.Home(), target.Merge(settings...), mcpclient.Options{})
}

// Connect opens a session for this spec alone, under the base profile, as another kind of MCP host.
func (t *T) Connect(options mcpclient.Options) *Session {
	var home target.Home
	if t.suite.Target.URL == "" {
		home = t.Home()
	}
	return t.connect(home, nil, options)
}

func (t *T) connect(home target.Home, settings target.Settings, options mcpclient.Options) *Session {
	return t.open(func(ctx context.Context) (*mcpclient.Client, error) {
		t.note("new session %s", settings.Environ())
		return t.suite.Target.Connect(ctx, home, settings, options)
	})
}

func (t *T) open(connect func(context.Context) (*mcpclient.Client, error)) *Session {
	ctx, cancel := t.suite.patience(t.ctx)
	defer cancel()
	client, err := connect(ctx)
	t.must(err)
	t.Cleanup(client.Close)
	return &Session{t: t, client: client}
}

// Together runs actions at the same time and waits for them all.
func (t *T) Together(actions ...func()) {
	var running sync.WaitGroup
	for _, action := range actions {
		running.Go(func() {
			defer ginkgo.GinkgoRecover()
			action()
		})
	}
	running.Wait()
}

// Cleanup runs action when the spec ends.
func (t *T) Cleanup(action func()) {
	t.locked(func() { t.cleanups = append(t.cleanups, action) })
}

// needCommand reports the spec as not run when the suite cannot start the target itself.
func (t *T) needCommand() {
	if t.suite.Target.URL != "" {
		ginkgo.Skip("needs the target as a command, to choose its settings, home or arguments")
	}
}

// must fails the spec on an error.
func (t *T) must(err error) {
	if err != nil {
		t.locked(func() { t.hung = t.hung || errors.Is(err, errHang) })
		ginkgo.Fail(err.Error())
	}
}

// note adds a line to the transcript that a failure shows.
func (t *T) note(format string, args ...any) {
	line := clip(fmt.Sprintf(format, args...))
	t.locked(func() { t.evidence.Transcript = append(t.evidence.Transcript, line) })
}

func (t *T) locked(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
}

// maxTranscript keeps the end of a long transcript, where the failure is.
const maxTranscript = 30

func (t *T) finish() {
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
	t.suite.shared.closeIdle()
	if t.hung && len(t.evidence.Shapes) == 0 {
		t.suite.hangs++
	} else {
		t.suite.hangs = 0
	}
	t.evidence.Transcript = last(t.evidence.Transcript, maxTranscript)
	for _, server := range t.fakes {
		t.noteExchanges(server)
	}
	ginkgo.AddReportEntry("evidence", t.evidence)
}

func last[Item any](items []Item, count int) []Item {
	return items[max(0, len(items)-count):]
}

// clip shortens a long text from its middle.
func clip(text string) string {
	const head, tail = 700, 300
	runes := []rune(text)
	if len(runes) <= head+tail {
		return text
	}
	return fmt.Sprintf("%s[... %d characters ...]%s", string(runes[:head]), len(runes)-head-tail, string(last(runes, tail)))
}
