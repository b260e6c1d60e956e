package server

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

const (
	confirmKey  = "confirm"
	confirmForm = `{"type":"object","properties":{"confirm":{"type":"boolean","title":"Confirm","description":"Make this change."}},"required":["confirm"]}`
	answerTime  = 10 * time.Minute
)

var errDeclined = fault.New(model.CodeUserDeclined, "The user did not confirm, so nothing was changed.").Then("Do not try again unless they ask.")

// consent asks people to confirm changes, by elicitation.
type consent struct{ key []byte }

func newConsent() consent { return consent{[]byte(rand.Text())} }

// question ends a call in the modern protocol, where the client asks and then repeats the call with the answer.
type question struct{ *mcp.CallToolResult }

func (question) Error() string { return "waiting for confirmation" }

// asker confirms the change of one call.
type asker struct {
	consent
	ctx     context.Context
	call    *mcptool.Call
	subject string
	// pending is a question if the call has to end so that it can be asked.
	pending error
}

func (c consent) asker(ctx context.Context, call *mcptool.Call, arguments any) *asker {
	encoded, _ := json.Marshal(arguments) // they were decoded from JSON
	return &asker{consent: c, ctx: ctx, call: call, subject: call.Params.Name + string(encoded)}
}

// confirm is a keyring.Confirm.
func (a *asker) confirm(message string) (confirmed bool, err error) {
	if !canAsk(a.call.ClientCapabilities()) {
		return false, nil
	}
	form := &mcp.ElicitParams{Mode: "form", Message: message, RequestedSchema: json.RawMessage(confirmForm)}
	var answer *mcp.ElicitResult
	switch params := a.call.Params; {
	case !isModern(a.call.CallToolRequest):
		// The SDK could ask for us, but it turns a failed exchange into a protocol error.
		answer, _ = a.call.Session.Elicit(a.ctx, form)
	case a.issued(params.RequestState, message):
		answer, _ = params.InputResponses[confirmKey].(*mcp.ElicitResult)
	default: // an answer that was not asked for counts for nothing
		state := a.sign(time.Now().Add(answerTime).Unix(), message)
		a.pending = question{&mcp.CallToolResult{InputRequests: mcp.InputRequestMap{confirmKey: form}, RequestState: state}}
	}
	if answer == nil || answer.Action != "accept" || answer.Content[confirmKey] != true {
		return false, errDeclined
	}
	return true, nil
}

func canAsk(client *mcp.ClientCapabilities) bool {
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

// sign ties an answer to this tool, these arguments and this question, until it expires.
func (a *asker) sign(expires int64, message string) string {
	mac := hmac.New(sha256.New, a.key)
	fmt.Fprintf(mac, "%d %q %q", expires, a.subject, message)
	return fmt.Sprintf("%d.%x", expires, mac.Sum(nil))
}

func (a *asker) issued(state, message string) bool {
	digits, _, _ := strings.Cut(state, ".")
	expires, _ := strconv.ParseInt(digits, 10, 64)
	return time.Now().Unix() <= expires && hmac.Equal([]byte(state), []byte(a.sign(expires, message)))
}
