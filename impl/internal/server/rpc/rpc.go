// Package rpc reads JSON-RPC messages for the transports, and words the errors that they give by themselves.
// No error quotes the message, which may hold a secret.
package rpc

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// The limits on one line or one HTTP body.
const (
	MaxBytes = 4 << 20
	maxBatch = 100
)

// CodeBusy is in the range that JSON-RPC leaves to servers.
const CodeBusy = -32000

// Refusal is the answer to a message that the SDK never sees.
type Refusal struct {
	ID      jsonrpc.ID // zero if the message had none that could be read
	Code    int64
	Message string
}

// TooLong refuses a message of more than MaxBytes.
func TooLong() *Refusal {
	return &Refusal{Code: jsonrpc.CodeInvalidRequest, Message: "the message is longer than 4 MiB"}
}

// BadParams refuses params that cannot be decoded.
func BadParams(id jsonrpc.ID) *Refusal {
	return &Refusal{ID: id, Code: jsonrpc.CodeInvalidParams, Message: "the params do not fit the method"}
}

// Encode returns the error response. An unknown id is left out, since MCP allows no null there.
func (r *Refusal) Encode() []byte {
	response := &jsonrpc.Response{ID: r.ID, Error: &jsonrpc.Error{Code: r.Code, Message: r.Message}}
	data, _ := jsonrpc.EncodeMessage(response) // these members always encode
	return data
}

// Split returns the elements of a batch, which protocol version 2025-03-26 allows, or else data alone.
func Split(data []byte) (elements []json.RawMessage, isBatch bool, refused *Refusal) {
	alone := []json.RawMessage{data}
	data = bytes.TrimSpace(data)
	if !bytes.HasPrefix(data, []byte("[")) || !json.Valid(data) {
		return alone, false, nil
	}
	array := json.NewDecoder(bytes.NewReader(data))
	_, _ = array.Token() // the bracket; the JSON is valid, so nothing below fails either
	for array.More() {
		if len(elements) == maxBatch {
			const message = "the batch holds more than 100 messages"
			return nil, false, &Refusal{Code: jsonrpc.CodeInvalidRequest, Message: message}
		}
		var element json.RawMessage
		_ = array.Decode(&element)
		elements = append(elements, element)
	}
	if len(elements) == 0 {
		return alone, false, nil
	}
	return elements, true, nil
}

// Decode reads one message. It stands in for jsonrpc.DecodeMessage,
// which allocates 64 KB a call, quotes a bad message and does not give its id.
func Decode(data []byte) (jsonrpc.Message, *Refusal) {
	var wire struct {
		Version string `json:"jsonrpc"`
		ID      json.RawMessage
		Method  string
		Params  json.RawMessage
		Result  json.RawMessage
		Error   *jsonrpc.Error
	}
	err := json.Unmarshal(data, &wire)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, &Refusal{Code: jsonrpc.CodeParseError, Message: "the message is not JSON"}
	}
	id, errID := DecodeID(wire.ID)
	if err == nil && errID == nil && wire.Version == "2.0" {
		switch {
		case wire.Method != "":
			return &jsonrpc.Request{ID: id, Method: wire.Method, Params: wire.Params}, nil
		case wire.Error != nil:
			return &jsonrpc.Response{ID: id, Error: wire.Error}, nil
		case wire.Result != nil:
			return &jsonrpc.Response{ID: id, Result: wire.Result}, nil
		}
	}
	return nil, &Refusal{ID: id, Code: jsonrpc.CodeInvalidRequest, Message: "the message is not JSON-RPC 2.0"}
}

// DecodeID reads a string or a number. An absent or null id is the zero ID.
func DecodeID(data json.RawMessage) (jsonrpc.ID, error) {
	if len(data) == 0 {
		return jsonrpc.ID{}, nil
	}
	if data[0] == '[' || data[0] == '{' { // decoding one could take many times its size
		return jsonrpc.ID{}, errors.New("an id is a string or a number")
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return jsonrpc.ID{}, err
	}
	return jsonrpc.MakeID(value)
}
