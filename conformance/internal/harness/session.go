package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// Session is a connection to the target. A call that gets no proper reply fails the spec.
type Session struct {
	// own is set for a spec's own session. A shared one is found by its settings.
	own      *mcpclient.Client
	settings target.Settings
}

// Args are a tool's arguments. They are untyped because specs also send wrong ones.
type Args map[string]any

// Raw is the connection itself, for what the methods of Session do not cover.
func (s *Session) Raw() *mcpclient.Client {
	if s.own != nil {
		return s.own
	}
	ctx, cancel := patience()
	defer cancel()
	client, err := suite.shared.client(ctx, s.settings)
	mustGet("a session", err)
	return client
}

// Gopher calls gopher_fetch.
func (s *Session) Gopher(url string, more ...Args) match.Result {
	return s.Call("gopher_fetch", append(more, Args{"url": url})...)
}

// Gemini calls gemini_fetch.
func (s *Session) Gemini(url string, more ...Args) match.Result {
	return s.Call("gemini_fetch", append(more, Args{"url": url})...)
}

// Call calls a tool with the union of args, and validates the result's shape.
func (s *Session) Call(tool string, args ...Args) match.Result {
	merged := Args{}
	for _, some := range args {
		maps.Copy(merged, some)
	}
	return s.CallWith(mcpclient.Params{Name: tool, Arguments: merged})
}

// CallWith is Call with full control of the request, such as asking for progress.
func (s *Session) CallWith(params mcpclient.Params) match.Result {
	reply, err := s.call(params)
	mustGet("a result of "+params.Name, err)
	return s.result(params.Name, reply)
}

// Rejects asserts that arguments which break a tool's input schema are refused, in any of the
// ways that MCP allows: an invalid-params error, an error in plain text, or INVALID_REQUEST.
func (s *Session) Rejects(tool string, args Args) {
	ginkgo.GinkgoHelper()
	reply, err := s.call(mcpclient.Params{Name: tool, Arguments: args})
	if rejection, is := errors.AsType[*mcpclient.Error](err); is && rejection.Code == -32602 {
		return
	}
	mustGet("a refusal from "+tool, err)
	gomega.Expect(reply).To(match.Have(match.Fields{"isError": true}))
	if reply.Structured != nil {
		result := s.result(tool, reply).Value
		if !result.Is(match.Fields{"result": match.Absent}) {
			result = result.At("result.0")
		}
		gomega.Expect(result).To(match.FailWith("INVALID_REQUEST"))
	}
}

// Request sends any other MCP request and returns its result.
func (s *Session) Request(method string, params mcpclient.Params) match.Value {
	var result json.RawMessage
	err := s.exchange(func(ctx context.Context, client *mcpclient.Client) error {
		return client.Request(ctx, method, params, &result)
	})
	mustGet("a result of "+method, err)
	note("%s returned %s", method, result)
	return match.JSON(result)
}

// storeTools change what a target keeps on disk.
var storeTools = []string{"gemini_trust_update", "gemini_client_cert_update", "smolnet_library_update"}

func (s *Session) call(params mcpclient.Params) (reply *mcpclient.ToolResult, err error) {
	withRunningSpec(func() { running.ToolCalls++ })
	ExpectThat(!slices.Contains(suite.missingTools, params.Name), "tools/list has %s", params.Name)
	if slices.Contains(storeTools, params.Name) {
		suite.shared.spend(s.Raw())
	}
	under := ""
	if len(s.settings) > 0 {
		under = fmt.Sprintf(" under %q", s.settings.Environ())
	}
	note("%s %s%s", params.Name, match.Encode(params.Arguments), under)
	err = s.exchange(func(ctx context.Context, client *mcpclient.Client) (err error) {
		reply, err = client.Call(ctx, params)
		return err
	})
	return reply, err
}

// exchange runs one request. Any failure but a JSON-RPC error leaves the target in an
// unknown state, so its process is ended.
func (s *Session) exchange(request func(context.Context, *mcpclient.Client) error) error {
	client := s.Raw()
	ctx, cancel := patience()
	defer cancel()
	err := request(ctx, client)
	if _, answered := errors.AsType[*mcpclient.Error](err); err == nil || answered {
		return err
	}
	client.Abort()
	suite.shared.forget(client)
	return fmt.Errorf("%w%s", err, client.LastWords())
}

// result validates a reply. Faults of shape go on record without stopping the spec.
func (s *Session) result(tool string, reply *mcpclient.ToolResult) match.Result {
	shape := verdict.Shape{Tool: tool}
	payload := reply.Structured
	if payload == nil {
		shape.Faults = []string{"the reply has no structuredContent"}
		payload = match.Encode(reply)
		if len(reply.Content) == 1 && json.Valid([]byte(reply.Content[0].Text)) {
			payload = json.RawMessage(reply.Content[0].Text)
		}
	}
	value := match.JSON(payload)
	if members, isObject := value.JSON.(map[string]any); isObject {
		shape.Kind, _ = members["kind"].(string)
	}
	if reply.Structured != nil {
		for _, schemas := range suite.schemas {
			shape.Faults = append(shape.Faults, schemas.Faults(tool, value.JSON)...)
		}
	}
	withRunningSpec(func() { running.Shapes = append(running.Shapes, shape) })
	note("  returned, with isError %t, %s", reply.IsError, payload)
	return match.Result{Value: value, Reply: reply}
}
