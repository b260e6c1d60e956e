package stdio

import (
	"context"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/parcel"
	"github.com/gophermcp/gopher-mcp/impl/internal/server/rpc"
)

// Write sends one message on one line.
func (c *Conn) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	switch message := message.(type) {
	case *jsonrpc.Response:
		// The SDK quotes the whole of params that it cannot decode, and they may hold a secret.
		if message.Error != nil && strings.Contains(message.Error.Error(), "unmarshaling") {
			data = rpc.BadParams(message.ID).Encode()
		}
		return parcel.Claim(data, func(parts ...[]byte) error { return c.answer(message.ID, parts...) })
	case *jsonrpc.Request:
		if message.IsCall() {
			c.noteQuestion(message.ID)
		}
	}
	return c.send(data)
}

func (c *Conn) noteQuestion(id jsonrpc.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.questions[id] = true
	c.signal()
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
