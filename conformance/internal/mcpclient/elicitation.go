package mcpclient

import "encoding/json"

// Question is what a server wants to ask a person.
type Question struct {
	Message string          `json:"message"`
	Schema  json.RawMessage `json:"requestedSchema"`
}

// InputRequest is a Question as the modern era delivers it, inside a result.
type InputRequest struct {
	Method   string   `json:"method"`
	Question Question `json:"params"`
}

// Answer is the host's reply to a Question.
type Answer struct {
	// Action is accept, decline or cancel. In the legacy era, an empty one is sent as a JSON-RPC error.
	Action  string          `json:"action"`
	Content json.RawMessage `json:"content,omitempty"`
}

// answer replies to a request from the server.
func (c *Client) answer(request message) message {
	reply := message{ID: request.ID}
	var question Question
	switch {
	case request.Method == "ping":
		reply.Result = json.RawMessage("{}")
	case request.Method != "elicitation/create" || c.options.Elicit == nil:
		reply.Error = &Error{Code: -32601, Message: "method not found"}
	case json.Unmarshal(request.Params, &question) != nil:
		reply.Error = &Error{Code: -32602, Message: "invalid params"}
	default:
		answer := c.options.Elicit(question)
		if result, err := json.Marshal(answer); err == nil && answer.Action != "" {
			reply.Result = result
		} else {
			reply.Error = &Error{Code: -32603, Message: "the question could not be shown"}
		}
	}
	return reply
}
