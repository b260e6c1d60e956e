package server

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/server/stdio"
)

// These tests pin what we assume of the SDK beyond its documentation.

const callOfA = `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"a"}}`

// sdkServer has one tool, which hands its context to called and answers with text.
func sdkServer(text string, called func(context.Context)) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	tool := &mcp.Tool{Name: "a", InputSchema: map[string]string{"type": "object"}}
	server.AddTool(tool, func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		called(ctx)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
	})
	return server
}

// A call's turn, and the memory of a picture, last as long as its context.
func TestTheSDKEndsACallsContextOnlyOnceItsAnswerIsWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		calls := make(chan context.Context, 1)
		server := sdkServer("", func(ctx context.Context) { calls <- ctx })
		serverIn, requests := io.Pipe()
		answers, serverOut := io.Pipe()
		session := assert.Must(server.Connect(t.Context(), stdio.New(serverIn, serverOut), nil))
		answer := make([]byte, 4096)
		assert.Must(io.WriteString(requests, strings.ReplaceAll(initialize, "\n", "")+"\n"))
		assert.Must(answers.Read(answer))

		assert.Must(io.WriteString(requests, callOfA+"\n"))
		call := <-calls
		synctest.Wait()
		g.Expect(call.Err()).To(Succeed())
		assert.Must(answers.Read(answer))
		synctest.Wait()
		g.Expect(call.Err()).To(MatchError(context.Canceled))

		g.Expect(requests.Close()).To(Succeed())
		_ = session.Wait()
	})
}

// writes keeps each write apart.
type writes struct {
	*httptest.ResponseRecorder
	each []string
}

func (w *writes) Write(data []byte) (int, error) {
	w.each = append(w.each, string(data))
	return len(data), nil
}

// parcel.Deliver looks for a ticket in each write alone.
func TestTheSDKWritesAMessageOverHTTPInOnePiece(t *testing.T) {
	text := strings.Repeat("a", 1<<20)
	server := sdkServer(text, func(context.Context) {})
	options := &mcp.StreamableHTTPOptions{Stateless: true}
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options)
	request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(callOfA))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")

	written := &writes{ResponseRecorder: httptest.NewRecorder()}
	handler.ServeHTTP(written, request)
	isWhole := And(ContainSubstring(`{"jsonrpc"`), ContainSubstring(text+`"}]}}`))
	NewWithT(t).Expect(written.each).To(ContainElement(isWhole))
}
