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
		parts, err := encodeResponse(response)
		if err != nil {
			return err
		}
		return c.answer(response.ID, parts...)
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

// encodeResponse writes the envelope around a result that the SDK has already encoded.
func encodeResponse(response *jsonrpc.Response) (parts [][]byte, err error) {
	if response.Error == nil && len(response.Result) > 0 {
		id, err := json.Marshal(response.ID.Raw())
		start := [][]byte{[]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"result":`)}
		return slices.Concat(start, parcel.Claim(response.Result), [][]byte{[]byte(`}`)}), err
	}
	// The SDK quotes the whole of params that it cannot decode, and they may hold a secret.
	if response.Error != nil && strings.Contains(response.Error.Error(), "unmarshaling") {
		return [][]byte{rpc.BadParams(response.ID).Encode()}, nil
	}
	data, err := jsonrpc.EncodeMessage(response)
	return [][]byte{data}, err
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
