package web

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/rpc"
)

// ByEra gives the requests of protocol versions from firstModern on to one handler, and the rest to the other.
// A modern request names its version in its header and its body, and is refused if the two differ.
func ByEra(firstModern string, modern, older http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		inHeader := r.Header.Get("Mcp-Protocol-Version")
		if inHeader >= firstModern {
			modern.ServeHTTP(w, r) // the SDK compares the two
			return
		}
		if r.Method == http.MethodPost {
			body, _ := io.ReadAll(r.Body) // the screen has it in memory
			if refused := mismatch(inHeader, body); refused != nil {
				refuse(w, http.StatusBadRequest, refused)
				return
			}
			r.Body = io.NopCloser(bytes.NewReader(body))
		}
		older.ServeHTTP(w, r)
	})
}

func mismatch(inHeader string, body []byte) *rpc.Refusal {
	var request struct {
		ID     json.RawMessage
		Params struct {
			Meta struct {
				Version string `json:"io.modelcontextprotocol/protocolVersion"`
			} `json:"_meta"`
		}
	}
	_ = json.Unmarshal(body, &request) // a batch is of an older version, and names none
	if inBody := request.Params.Meta.Version; inBody == "" || inBody == inHeader {
		return nil
	}
	id, _ := rpc.DecodeID(request.ID)
	const message = "the Mcp-Protocol-Version header must name the version in the request's _meta"
	return &rpc.Refusal{ID: id, Code: mcp.CodeHeaderMismatch, Message: message}
}
