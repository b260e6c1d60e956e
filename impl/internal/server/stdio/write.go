package stdio

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/parcel"
)

// Write sends one message on one line.
func (c *Conn) Write(_ context.Context, message jsonrpc.Message) error {
	parts, err := encode(message)
	if err != nil {
		return err
	}
	if answer, inBatch := c.track(message, parts); inBatch {
		parts = [][]byte{answer}
	}
	if parts[0] == nil {
		return nil
	}
	return c.send(parts...)
}

// track notes what a message asks or answers. An answer within a batch waits for the others.
func (c *Conn) track(message jsonrpc.Message, parts [][]byte) (batchAnswer []byte, inBatch bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.changed.Broadcast()
	switch message := message.(type) {
	case *jsonrpc.Request:
		if message.IsCall() {
			c.outgoing[message.ID] = true
		}
	case *jsonrpc.Response:
		within := c.incoming[message.ID]
		delete(c.incoming, message.ID)
		if within != nil {
			within.waiting--
			within.answers = append(within.answers, bytes.Join(parts, nil))
			return within.answer(), true
		}
	}
	return nil, false
}

// encode writes the envelope around a result that the SDK has already encoded.
func encode(message jsonrpc.Message) ([][]byte, error) {
	if response, ok := message.(*jsonrpc.Response); ok && response.Error == nil && len(response.Result) > 0 {
		id, err := json.Marshal(response.ID.Raw())
		start := [][]byte{[]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"result":`)}
		return slices.Concat(start, parcel.Claim(response.Result), [][]byte{[]byte(`}`)}), err
	}
	// The SDK quotes the whole of params that it cannot decode, and they may hold a secret.
	if response, ok := message.(*jsonrpc.Response); ok && response.Error != nil && strings.Contains(response.Error.Error(), "unmarshaling") {
		return [][]byte{refusal(response.ID, jsonrpc.CodeInvalidParams, "the params do not fit the method")}, nil
	}
	data, err := jsonrpc.EncodeMessage(message)
	return [][]byte{data}, err
}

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

// refusal has a null id where there is none, as JSON-RPC requires and the SDK's encoder would not write.
func refusal(id jsonrpc.ID, code int64, message string) []byte {
	data, _ := json.Marshal(struct { // these fields always encode
		Version string        `json:"jsonrpc"`
		ID      any           `json:"id"`
		Error   jsonrpc.Error `json:"error"`
	}{"2.0", id.Raw(), jsonrpc.Error{Code: code, Message: message}})
	return data
}
