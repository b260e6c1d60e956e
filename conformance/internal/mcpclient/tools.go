package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
)

// Params holds the parameters of any request that a client sends.
type Params struct {
	Name string `json:"name,omitempty"`
	URI  string `json:"uri,omitempty"`
	// Arguments is anything that encodes as a JSON object.
	Arguments      any               `json:"arguments,omitempty"`
	Cursor         string            `json:"cursor,omitempty"`
	InputResponses map[string]Answer `json:"inputResponses,omitempty"`
	RequestState   string            `json:"requestState,omitempty"`
	Meta           meta              `json:"_meta,omitzero"`
	// WantProgress makes Call send a progress token.
	WantProgress bool `json:"-"`
}

type meta struct {
	ProgressToken string          `json:"progressToken,omitempty"`
	Version       string          `json:"io.modelcontextprotocol/protocolVersion,omitempty"`
	Client        *Implementation `json:"io.modelcontextprotocol/clientInfo,omitempty"`
	Capabilities  *capabilities   `json:"io.modelcontextprotocol/clientCapabilities,omitempty"`
}

// Tool is a tool's declaration.
type Tool struct {
	Name         string          `json:"name"`
	Title        string          `json:"title,omitempty"`
	Description  string          `json:"description,omitempty"`
	InputSchema  json.RawMessage `json:"inputSchema,omitempty"`
	OutputSchema json.RawMessage `json:"outputSchema,omitempty"`
	Annotations  json.RawMessage `json:"annotations,omitempty"`
}

// ToolResult is the reply to a tool call.
type ToolResult struct {
	Content    []Content       `json:"content"`
	Structured json.RawMessage `json:"structuredContent,omitempty"`
	IsError    bool            `json:"isError"`
	ResultType string          `json:"resultType,omitempty"`

	InputRequests map[string]InputRequest `json:"inputRequests,omitempty"`
	RequestState  string                  `json:"requestState,omitempty"`

	// Progress holds the notifications that came before the reply.
	Progress []Progress `json:"progress,omitempty"`
}

// Content is one block of a result. An image's Data is decoded from base64.
type Content struct {
	Type     string `json:"type"`
	Text     string `json:"text,omitempty"`
	Data     []byte `json:"data,omitempty"`
	MIMEType string `json:"mimeType,omitempty"`
}

// Progress is one progress notification.
type Progress struct {
	Progress float64 `json:"progress"`
	Total    float64 `json:"total"`
	Message  string  `json:"message"`
}

// Tools lists the server's tools, from every page.
func (c *Client) Tools(ctx context.Context) ([]Tool, error) {
	var tools []Tool
	for cursor := ""; ; {
		var page struct {
			Tools      []Tool `json:"tools"`
			NextCursor string `json:"nextCursor"`
		}
		if err := c.Request(ctx, "tools/list", Params{Cursor: cursor}, &page); err != nil {
			return nil, err
		}
		tools = append(tools, page.Tools...)
		if cursor = page.NextCursor; cursor == "" {
			return tools, nil
		}
	}
}

// maxRounds stops a server that never runs out of questions.
const maxRounds = 5

// Call calls the tool params.Name, and answers the server's questions through Options.Elicit.
func (c *Client) Call(ctx context.Context, params Params) (*ToolResult, error) {
	if params.WantProgress {
		token := "progress-" + c.newID()
		params.Meta.ProgressToken = token
		defer c.locked(func() { delete(c.progress, token) })
	}
	for range maxRounds {
		result := &ToolResult{}
		if err := c.Request(ctx, "tools/call", params, result); err != nil {
			return nil, err
		}
		if len(result.InputRequests) == 0 {
			c.locked(func() { result.Progress = c.progress[params.Meta.ProgressToken] })
			return result, nil
		}
		if c.options.Elicit == nil {
			return nil, errors.New("the server asked for input from a client without the elicitation capability")
		}
		params.RequestState, params.InputResponses = result.RequestState, map[string]Answer{}
		for key, request := range result.InputRequests {
			params.InputResponses[key] = c.options.Elicit(request.Question)
		}
	}
	return nil, errors.New("the server keeps asking for input")
}

func (c *Client) noteProgress(params json.RawMessage) {
	var note struct {
		Progress
		Token string `json:"progressToken"`
	}
	if json.Unmarshal(params, &note) == nil && note.Token != "" {
		c.locked(func() { c.progress[note.Token] = append(c.progress[note.Token], note.Progress) })
	}
}
