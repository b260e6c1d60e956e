package web

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/rpc"
)

const (
	// At this load, new calls are refused. Cancellations and answers to our questions still pass.
	maxLoad = 1024
	// Bodies above this size are served one at a time. It also bounds a request, apart from a tool's arguments.
	smallBytes = 64 << 10
)

// screen reads each POST before the SDK does, and refuses what the SDK would quote back or keep without limit.
type screen struct {
	load      func() int64
	largeTurn chan struct{}
	next      http.Handler
}

func newScreen(load func() int64, next http.Handler) *screen {
	return &screen{load: load, largeTurn: make(chan struct{}, 1), next: next}
}

func (s *screen) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		s.next.ServeHTTP(w, r)
		return
	}
	var body bytes.Buffer
	err := readUpTo(&body, w, r, smallBytes+1)
	if err == nil && body.Len() > smallBytes {
		select {
		case s.largeTurn <- struct{}{}:
			defer func() { <-s.largeTurn }()
		case <-r.Context().Done():
			return
		}
		err = readUpTo(&body, w, r, rpc.MaxBytes+1)
	}
	if err != nil {
		http.Error(w, "The body did not arrive.", http.StatusRequestTimeout)
		return
	}
	if body.Len() > rpc.MaxBytes {
		refuse(w, http.StatusRequestEntityTooLarge, rpc.TooLong())
		return
	}
	switch refused := s.check(body.Bytes()); {
	case refused == nil:
		r.Body = io.NopCloser(&body)
		s.next.ServeHTTP(w, r)
	case refused.Code == rpc.CodeBusy:
		w.Header().Set("Retry-After", "1")
		refuse(w, http.StatusServiceUnavailable, refused)
	default:
		refuse(w, http.StatusBadRequest, refused)
	}
}

// readUpTo reads on until body holds size bytes or the request ends.
func readUpTo(body *bytes.Buffer, w http.ResponseWriter, r *http.Request, size int) error {
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(clientTimeout))
	if _, err := body.ReadFrom(io.LimitReader(r.Body, int64(size-body.Len()))); err != nil {
		return err
	}
	return connection.SetReadDeadline(time.Time{}) // or net/http would cancel a slow call
}

func refuse(w http.ResponseWriter, status int, refusal *rpc.Refusal) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(refusal.Encode())
}

// check returns the first refusal of any message in a body.
func (s *screen) check(body []byte) *rpc.Refusal {
	elements, _, refused := rpc.Split(body)
	if refused != nil {
		return refused
	}
	for _, element := range elements {
		message, refused := rpc.Decode(element)
		if refused != nil {
			return refused
		}
		request, ok := message.(*jsonrpc.Request)
		if !ok {
			continue
		}
		if request.IsCall() && s.load() >= maxLoad {
			const message = "too many calls are waiting; the limit is 1024"
			return &rpc.Refusal{ID: request.ID, Code: rpc.CodeBusy, Message: message}
		}
		if refused := checkParams(request); refused != nil {
			return refused
		}
	}
	return nil
}

func checkParams(request *jsonrpc.Request) *rpc.Refusal {
	if sizeWithoutArguments(request) > smallBytes {
		const message = "the request, apart from a tool's arguments, is longer than 64 KiB"
		return &rpc.Refusal{ID: request.ID, Code: jsonrpc.CodeInvalidParams, Message: message}
	}
	// These are the methods whose params can hold a URL or an input.
	var params mcp.Params
	switch request.Method {
	case "tools/call":
		params = new(mcp.CallToolParamsRaw)
	case "prompts/get":
		params = new(mcp.GetPromptParams)
	case "resources/read":
		params = new(mcp.ReadResourceParams)
	case "completion/complete":
		params = new(mcp.CompleteParams)
	default:
		return nil
	}
	if json.Unmarshal(request.Params, params) != nil {
		return rpc.BadParams(request.ID)
	}
	return nil
}

func sizeWithoutArguments(request *jsonrpc.Request) int {
	id, _ := request.ID.Raw().(string)
	size := len(id) + len(request.Method) + len(request.Params)
	if size <= smallBytes || request.Method != "tools/call" {
		return size
	}
	var call struct{ Arguments json.RawMessage }
	_ = json.Unmarshal(request.Params, &call) // malformed params have no arguments
	return size - len(call.Arguments)
}
