package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// Session is a connection to the target. A call that gets no proper reply fails the spec.
type Session struct {
	t *T
	// client is set for a spec's own session. A shared one is found by its settings.
	client   *mcpclient.Client
	settings target.Settings
}

// Args are a tool's arguments. They are untyped because specs also send wrong ones.
type Args map[string]any

// Result is a tool's structured result, and the MCP reply around it.
type Result struct {
	Value
	Reply *mcpclient.ToolResult
}

// Client is the raw connection, for what the methods of Session do not cover.
func (s *Session) Client() *mcpclient.Client {
	if s.client != nil {
		return s.client
	}
	ctx, cancel := s.t.suite.patience(s.t.ctx)
	defer cancel()
	var client *mcpclient.Client
	var err error
	s.t.locked(func() { client, err = s.t.suite.sharedClient(ctx, s.settings) })
	s.t.must(err)
	return client
}

// Gopher calls gopher_fetch.
func (s *Session) Gopher(url string, more ...Args) Result {
	return s.Call("gopher_fetch", append(more, Args{"url": url})...)
}

// Gemini calls gemini_fetch.
func (s *Session) Gemini(url string, more ...Args) Result {
	return s.Call("gemini_fetch", append(more, Args{"url": url})...)
}

// Call calls a tool with the union of args, and validates the result's shape.
func (s *Session) Call(tool string, args ...Args) Result {
	merged := Args{}
	for _, some := range args {
		maps.Copy(merged, some)
	}
	return s.CallWith(mcpclient.Params{Name: tool, Arguments: merged})
}

// CallWith is Call with full control of the request, such as asking for progress.
func (s *Session) CallWith(params mcpclient.Params) Result {
	reply, err := s.call(params)
	s.t.must(err)
	return s.result(params.Name, reply)
}

// Rejects asserts that arguments which break a tool's input schema are refused, in any of the
// ways that MCP allows: an invalid-params error, an error in plain text, or INVALID_REQUEST.
func (s *Session) Rejects(tool string, args Args) {
	reply, err := s.call(mcpclient.Params{Name: tool, Arguments: args})
	if rejection, is := errors.AsType[*mcpclient.Error](err); is && rejection.Code == -32602 {
		return
	}
	s.t.must(err)
	s.t.Value(reply).Has(Fields{"isError": true})
	if reply.Structured != nil {
		result := s.result(tool, reply).Value
		if batch := result.At("result"); batch.exists() {
			result = batch.At("0")
		}
		result.Fails("INVALID_REQUEST")
	}
}

// Request sends any other MCP request and returns its result.
func (s *Session) Request(method string, params mcpclient.Params) Value {
	var result json.RawMessage
	s.t.must(s.exchange(func(ctx context.Context, client *mcpclient.Client) error {
		return client.Request(ctx, method, params, &result)
	}))
	s.t.note("%s returned %s", method, result)
	return s.t.Value(result)
}

func (s *Session) call(params mcpclient.Params) (reply *mcpclient.ToolResult, err error) {
	s.t.locked(func() { s.t.evidence.ToolCalls++ })
	under := ""
	if len(s.settings) > 0 {
		under = fmt.Sprintf(" under %q", s.settings.Environ())
	}
	s.t.note("%s %s%s", params.Name, encode(params.Arguments), under)
	err = s.exchange(func(ctx context.Context, client *mcpclient.Client) (err error) {
		reply, err = client.Call(ctx, params)
		return err
	})
	return reply, err
}

// exchange runs one request. Any failure but a JSON-RPC error leaves the target in an
// unknown state, so its process is ended.
func (s *Session) exchange(request func(context.Context, *mcpclient.Client) error) error {
	client := s.Client()
	ctx, cancel := s.t.suite.patience(s.t.ctx)
	defer cancel()
	err := request(ctx, client)
	if _, answered := errors.AsType[*mcpclient.Error](err); err == nil || answered {
		return err
	}
	client.Abort()
	s.t.locked(func() { s.t.suite.shared.forget(client) })
	return fmt.Errorf("%w%s", err, client.LastWords())
}

// result validates a reply. Faults of shape go on record without stopping the spec.
func (s *Session) result(tool string, reply *mcpclient.ToolResult) Result {
	shape := verdict.Shape{Tool: tool}
	payload := reply.Structured
	if payload == nil {
		shape.Faults = []string{"the reply has no structuredContent"}
		if payload = encode(reply); len(reply.Content) == 1 && json.Valid([]byte(reply.Content[0].Text)) {
			payload = json.RawMessage(reply.Content[0].Text)
		}
	}
	value := s.t.Value(payload)
	if reply.Structured != nil {
		for _, schemas := range s.t.suite.schemas {
			shape.Faults = append(shape.Faults, schemas.Faults(tool, value.JSON)...)
		}
	}
	s.t.locked(func() { s.t.evidence.Shapes = append(s.t.evidence.Shapes, shape) })
	s.t.note("  returned %s", payload)
	return Result{Value: value, Reply: reply}
}
