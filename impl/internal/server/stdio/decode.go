package stdio

import (
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// decode returns a message, or the answer to what is not one. It stands in for
// jsonrpc.DecodeMessage, which allocates 64 KB a call and does not give the id of a bad message.
func decode(data []byte) (message jsonrpc.Message, refused []byte) {
	var wire struct {
		Version string `json:"jsonrpc"`
		ID      any
		Method  string
		Params  json.RawMessage
		Result  json.RawMessage
		Error   *jsonrpc.Error
	}
	err := json.Unmarshal(data, &wire)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, refusal(jsonrpc.ID{}, jsonrpc.CodeParseError, "the line is not JSON")
	}
	id, errID := jsonrpc.MakeID(wire.ID)
	switch {
	case err != nil || errID != nil || wire.Version != "2.0":
	case wire.Method != "":
		return &jsonrpc.Request{ID: id, Method: wire.Method, Params: wire.Params}, nil
	case wire.Error != nil:
		return &jsonrpc.Response{ID: id, Error: wire.Error}, nil
	case wire.Result != nil:
		return &jsonrpc.Response{ID: id, Result: wire.Result}, nil
	}
	return nil, refusal(id, jsonrpc.CodeInvalidRequest, "the message is not JSON-RPC 2.0")
}
