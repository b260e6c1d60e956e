// Package robustness drives the built binary through bad servers, bad hosts and crashes.
// These promises are this program's own, so they are no part of the conformance suite.
package robustness

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// patience bounds every wait. It is long because it only tells a hang from an answer.
const patience = 30 * time.Second

var (
	// binary ends in .exe everywhere, since only Windows cares.
	binary string

	build = sync.OnceValues(func() ([]byte, error) {
		// go test reuses a result until a file that a test touched has changed.
		for _, sources := range []string{"../../impl", "../../generated"} {
			if err := filepath.WalkDir(sources, func(path string, _ fs.DirEntry, _ error) error {
				_, err := os.Stat(path)
				return err
			}); err != nil {
				return nil, err
			}
		}
		return exec.Command("go", "build", "-o", binary, "../../generated/cmd/gopher-mcp").CombinedOutput()
	})
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "robustness-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "gopher-mcp.exe")
	SetDefaultEventuallyTimeout(patience)
	m.Run()
}

func command(t *testing.T, home target.Home, settings ...target.Settings) *exec.Cmd {
	t.Helper()
	output, err := build()
	NewWithT(t).Expect(err).NotTo(HaveOccurred(), string(output))
	return target.Target{Command: []string{binary}}.Cmd(home, target.Merge(settings...))
}

func newHome(t *testing.T) target.Home {
	return target.Home(t.TempDir())
}

// A server is the binary, serving stdio.
type server struct {
	*mcpclient.Client
	t *testing.T
}

func start(t *testing.T, home target.Home, settings ...target.Settings) server {
	t.Helper()
	cmd := command(t, home, settings...)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	client, err := mcpclient.Spawn(ctx, cmd, mcpclient.Options{})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(client.Abort)
	return server{client, t}
}

// arguments are those of every tool.
type arguments struct {
	URL         string   `json:"url,omitempty"`
	URLs        []string `json:"urls,omitempty"`
	Input       string   `json:"input,omitempty"`
	Query       string   `json:"query,omitempty"`
	Find        string   `json:"find,omitempty"`
	Offset      int      `json:"offset,omitempty"`
	Action      string   `json:"action,omitempty"`
	Host        string   `json:"host,omitempty"`
	Fingerprint string   `json:"fingerprint,omitempty"`
}

func toolCall(tool string, args arguments) mcpclient.Params {
	return mcpclient.Params{Name: tool, Arguments: args}
}

// result holds the members that the tests look at, from any tool.
type result struct {
	Kind  string
	Error struct {
		Code     string
		NextStep string `json:"next_step"`
	}
	Batch       []result `json:"result"`
	Incomplete  string
	Problems    []struct{ Code, Message string }
	NotRead     []struct{ Reason string } `json:"not_read"`
	Fingerprint string
	// text is the whole reply as JSON.
	text string
}

// whole reports whether the result admits to no failure and to nothing missing.
func (r result) whole() bool {
	if len(r.Batch) > 0 {
		return r.Batch[0].whole()
	}
	return r.Kind != "error" && r.Incomplete == "" && len(r.Problems) == 0 && len(r.NotRead) == 0
}

// code is the error's code, wherever the tool puts it.
func (r result) code() string {
	switch {
	case len(r.Batch) > 0:
		return r.Batch[0].code()
	case len(r.Problems) > 0:
		return r.Problems[0].Code
	default:
		return r.Error.Code
	}
}

// try returns an error if the call got no result at all.
func (s server) try(ctx context.Context, call mcpclient.Params) (result, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	reply, err := s.Call(ctx, call)
	if err != nil {
		return result{}, err
	}
	text, err := json.Marshal(reply)
	if err != nil {
		return result{}, err
	}
	r := result{text: string(text)}
	return r, json.Unmarshal(reply.Structured, &r)
}

// call does not stop the test on a failure, so any goroutine may use it.
func (s server) call(call mcpclient.Params) result {
	s.t.Helper()
	r, err := s.try(s.t.Context(), call)
	if err != nil {
		s.t.Errorf("%s: %v%s", call.Name, err, s.LastWords())
		r.Kind = "error"
	}
	return r
}

func (s server) succeeds(call mcpclient.Params) result {
	s.t.Helper()
	r := s.call(call)
	if !r.whole() {
		s.t.Errorf("%s %+v did not succeed: %.600s", call.Name, call.Arguments, r.text)
	}
	return r
}

func (s server) fails(call mcpclient.Params, code string) result {
	s.t.Helper()
	r := s.call(call)
	if r.code() != code {
		s.t.Errorf("%s %+v did not fail with %s: %.600s", call.Name, call.Arguments, code, r.text)
	}
	return r
}
