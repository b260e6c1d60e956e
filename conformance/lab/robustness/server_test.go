package robustness

import (
	"context"
	"encoding/json"
	"os/exec"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/testbuild"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
)

func command(t *testing.T, home target.Home, settings ...target.Settings) *exec.Cmd {
	t.Helper()
	return target.Target{Command: []string{programs.Path(t, testbuild.Server)}}.Cmd(home, target.Merge(settings...))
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

func toolCall(tool string, args call.Arguments) mcpclient.Params {
	return mcpclient.Params{Name: tool, Arguments: args}
}

// try returns an error if the call got no result at all.
func (s server) try(ctx context.Context, params mcpclient.Params) (result, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	reply, err := s.Call(ctx, params)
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
func (s server) call(params mcpclient.Params) result {
	s.t.Helper()
	r, err := s.try(s.t.Context(), params)
	if err != nil {
		s.t.Errorf("%s: %v%s", params.Name, err, s.LastWords())
		r.Kind = "error"
	}
	return r
}

func (s server) succeeds(params mcpclient.Params) result {
	s.t.Helper()
	r := s.call(params)
	if !r.whole() {
		s.t.Errorf("%s %+v did not succeed: %.600s", params.Name, params.Arguments, r.text)
	}
	return r
}

func (s server) fails(params mcpclient.Params, code string) result {
	s.t.Helper()
	r := s.call(params)
	if r.code() != code {
		s.t.Errorf("%s %+v did not fail with %s: %.600s", params.Name, params.Arguments, code, r.text)
	}
	return r
}
