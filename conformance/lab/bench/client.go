package main

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/usage"
)

// client makes one request at a time, and times only the wait for its reply.
type client struct {
	stopwatch
	wire   wire
	server *process.Process
	lastID int
	// observe, if set, sees every tool call.
	observe func(tool string, arguments call.Arguments, result *mcpclient.ToolResult)
}

func shakeHands(w wire, server *process.Process) *client {
	c := &client{wire: w, server: server}
	c.send(c.encode("initialize", fmt.Appendf(nil,
		`{"protocolVersion":%q,"capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`, mcpclient.Legacy)))
	must(w.send([]byte(`{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"), false))
	return c
}

func (c *client) encode(method string, params []byte) []byte {
	c.lastID++
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", c.lastID, method, params)
}

func (c *client) encodeCall(tool string, arguments call.Arguments) []byte {
	return c.encode("tools/call", must(json.Marshal(mcpclient.Params{Name: tool, Arguments: arguments})))
}

func (c *client) send(line []byte) []byte {
	start := time.Now()
	reply, err := c.wire.send(line, true)
	c.elapsed += time.Since(start)
	if err != nil {
		stderr := c.server.Stderr()
		check(fmt.Errorf("%w\n%s", err, stderr[max(0, len(stderr)-1000):]))
	}
	return reply
}

func (c *client) askForTools() []byte {
	return c.send(c.encode("tools/list", []byte("{}")))
}

func (c *client) usage() usage.Usage {
	return must(usage.Of(c.server.PID()))
}

// toolList is the result of tools/list.
type toolList struct {
	Tools []mcpclient.Tool `json:"tools"`
}

func resultOf[Result any](reply []byte) *Result {
	var message struct{ Result *Result }
	check(json.Unmarshal(reply, &message))
	require(message.Result != nil, "no result in %.400s", reply)
	return message.Result
}

func succeeded(reply []byte) *mcpclient.ToolResult {
	result := resultOf[mcpclient.ToolResult](reply)
	require(!result.IsError && len(result.Content) > 0, "the call failed: %.600s", reply)
	return result
}

// use calls a tool, which must succeed with a Result.
func use[Result any](c *client, tool string, arguments call.Arguments) Result {
	result := succeeded(c.send(c.encodeCall(tool, arguments)))
	if c.observe != nil {
		c.observe(tool, arguments, result)
	}
	return must(call.Decode[Result](result))
}
