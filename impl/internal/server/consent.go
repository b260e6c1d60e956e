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
	confirmKey = "confirm"
	// The box starts ticked, so that one Accept confirms. A form with no box is one that a host may accept by itself.
	confirmForm = `{"type":"object","required":["confirm"],"properties":{` +
		`"confirm":{"type":"boolean","default":true,"title":"Confirm","description":"Make this change."}}}`
	answerTime = 10 * time.Minute
)

// consent asks people to confirm changes, by elicitation.
type consent struct{ signingKey []byte }

func newConsent() consent { return consent{[]byte(rand.Text())} }

// inputRequired ends a call in the modern protocol, where the client asks and then repeats the call with the answer.
type inputRequired struct{ *mcp.CallToolResult }

func (inputRequired) Error() string { return "waiting for confirmation" }

// confirm is a tool.Confirm.
func (c consent) confirm(ctx context.Context, request *mcptool.Call, question string) (confirmed bool, err error) {
	if !canAsk(request.ClientCapabilities()) {
		return false, nil
	}
	_, err = c.obtain(ctx, request, question, confirmForm)
	return err == nil, err
}

// obtain returns the answer to a form if it is a yes. Otherwise its error claims no more than the host has said:
// with nobody at the keyboard, some hosts answer cancel, and others decline.
func (c consent) obtain(ctx context.Context, request *mcptool.Call, question, form string) (*mcp.ElicitResult, error) {
	const whatTheUserCanDo = "They can run the host interactively, or use the gopher-mcp command."
	answer, err := c.ask(ctx, request, question, form)
	switch {
	case err != nil:
		return nil, err
	case isTicked(answer, confirmKey):
		return answer, nil
	case answer == nil || answer.Action == "cancel":
		const message = "This needs the user's confirmation, and no answer came, so nothing was changed or sent. " +
			"The question was dismissed, or the host had nobody to ask."
		return nil, fault.New(model.CodeUserDeclined, message).Then("Tell the user. " + whatTheUserCanDo)
	default:
		const message = "Confirmation was refused, so nothing was changed or sent. " +
			"The user said no, or the host did so because it had nobody to ask."
		return nil, fault.New(model.CodeUserDeclined, message).
			Then("Tell the user, and do not try again unless they ask. " + whatTheUserCanDo)
	}
}

// ask shows a form. Its answer is nil if none came.
func (c consent) ask(ctx context.Context, request *mcptool.Call, question, form string) (*mcp.ElicitResult, error) {
	params := &mcp.ElicitParams{Mode: "form", Message: question, RequestedSchema: json.RawMessage(form)}
	if !isModern(request.CallToolRequest) {
		// The SDK could ask for us, but it turns a failed exchange into a protocol error.
		answer, _ := request.Session.Elicit(ctx, params)
		return answer, nil
	}
	answer, _ := request.Params.InputResponses[confirmKey].(*mcp.ElicitResult)
	if answer != nil && c.wasAsked(request, question) { // an answer that was not asked for counts for nothing
		return answer, nil
	}
	return nil, inputRequired{&mcp.CallToolResult{
		InputRequests: mcp.InputRequestMap{confirmKey: params},
		RequestState:  c.sign(request, question, time.Now().Add(answerTime).Unix()),
	}}
}

func isTicked(answer *mcp.ElicitResult, box string) bool {
	return answer != nil && answer.Action == "accept" && answer.Content[box] == true
}

func canAsk(client *mcp.ClientCapabilities) bool {
	if client == nil || client.Elicitation == nil {
		return false
	}
	return client.Elicitation.Form != nil || client.Elicitation.URL == nil
}

// sign ties an answer to this tool, these arguments and this question, until it expires.
func (c consent) sign(request *mcptool.Call, question string, expires int64) string {
	// A client may repeat the arguments in another order or spacing. Decoded and encoded again, they are the same.
	var arguments any
	_ = json.Unmarshal(request.Params.Arguments, &arguments)
	canonical, _ := json.Marshal(arguments)

	mac := hmac.New(sha256.New, c.signingKey)
	fmt.Fprintf(mac, "%d %q %q %q", expires, request.Params.Name, canonical, question)
	return fmt.Sprintf("%d.%x", expires, mac.Sum(nil))
}

func (c consent) wasAsked(request *mcptool.Call, question string) bool {
	state := request.Params.RequestState
	digits, _, _ := strings.Cut(state, ".")
	expires, _ := strconv.ParseInt(digits, 10, 64)
	return time.Now().Unix() <= expires && hmac.Equal([]byte(state), []byte(c.sign(request, question, expires)))
}
