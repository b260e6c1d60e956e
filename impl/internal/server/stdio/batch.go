package stdio

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const maxBatch = 100

// batch is a JSON array of messages, which protocol version 2025-03-26 allows. Its answers go out together.
type batch struct {
	waiting int
	answers [][]byte
}

func (c *Conn) acceptBatch(elements []json.RawMessage) (answer []byte) {
	if len(elements) > maxBatch {
		return refusal(jsonrpc.ID{}, jsonrpc.CodeInvalidRequest, "the batch holds more than 100 messages")
	}
	b := new(batch)
	for _, element := range elements {
		if refused := c.enqueue(element, b); refused != nil {
			b.answers = append(b.answers, refused)
		}
	}
	return b.answer()
}

// answer is nil until every call has been answered.
func (b *batch) answer() []byte {
	if b.waiting > 0 || len(b.answers) == 0 {
		return nil
	}
	return slices.Concat([]byte("["), bytes.Join(b.answers, []byte(",")), []byte("]"))
}
