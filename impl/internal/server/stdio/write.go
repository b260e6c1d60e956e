package stdio

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/parcel"
	"github.com/gophermcp/gopher-mcp/impl/internal/server/rpc"
)

// Write sends one message on one line.
func (c *Conn) Write(_ context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		if response.Error != nil {
			return c.answerWithError(response)
		}
		return c.answerWithResult(response)
	}
	request := message.(*jsonrpc.Request)
	data, err := jsonrpc.EncodeMessage(request)
	if err != nil {
		return err
	}
	if request.IsCall() {
		c.noteQuestion(request.ID)
	}
	return c.send(data)
}

func (c *Conn) noteQuestion(id jsonrpc.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.questions[id] = true
	c.signal()
}

// answerWithResult writes the envelope around a result that the SDK has already encoded.
func (c *Conn) answerWithResult(response *jsonrpc.Response) error {
	id, err := json.Marshal(response.ID.Raw())
	if err != nil {
		return err
	}
	start := [][]byte{[]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"result":`)}
	end := [][]byte{[]byte(`}`)}
	return parcel.Claim(response.Result, func(result ...[]byte) error {
		if result == nil {
			return c.answer(response.ID)
		}
		return c.answer(response.ID, slices.Concat(start, result, end)...)
	})
}

func (c *Conn) answerWithError(response *jsonrpc.Response) error {
	// The SDK quotes the whole of params that it cannot decode, and they may hold a secret.
	if strings.Contains(response.Error.Error(), "unmarshaling") {
		return c.answer(response.ID, rpc.BadParams(response.ID).Encode())
	}
	data, err := jsonrpc.EncodeMessage(response)
	if err != nil {
		return err
	}
	return c.answer(response.ID, data)
}

// send writes the parts as one line. A broken output closes the connection.
func (c *Conn) send(parts ...[]byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	for _, part := range parts {
		_, _ = c.out.Write(part) // Flush reports the error
	}
	_ = c.out.WriteByte('\n')
	if err := c.out.Flush(); err != nil {
		return errors.Join(err, c.Close())
	}
	return nil
}
