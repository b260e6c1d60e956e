//go:build hosts && linux

package hosts

import (
	"encoding/json"
	"fmt"
	"strings"
)

// messages is Anthropic's Messages API.
var messages = api{
	path: "/messages",
	results: func(request []byte) (results []string) {
		type block struct {
			Type    string
			Content json.RawMessage
		}
		for _, message := range decode[struct{ Messages []struct{ Content []block } }](request).Messages {
			for _, block := range message.Content {
				if block.Type == "tool_result" {
					results = append(results, textOf(block.Content))
				}
			}
		}
		return results
	},
	call: func(id string, c toolCall) []string {
		return messageOf(id, "tool_use",
			fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{}}`, id, c.name),
			fmt.Sprintf(`{"type":"input_json_delta","partial_json":%s}`, quote(c.arguments)))
	},
	say: messageOf("last", "end_turn", `{"type":"text","text":""}`, `{"type":"text_delta","text":"Done."}`),
}

func messageOf(id, stopReason, block, delta string) []string {
	const usage = `"usage":{"input_tokens":1,"output_tokens":1}`
	return []string{
		`{"type":"message_start","message":{"id":"msg_` + id + `","role":"assistant","model":"m","content":[],` + usage + `}}`,
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"` + stopReason + `"},` + usage + `}`,
		`{"type":"message_stop"}`,
	}
}

// chat is OpenAI's Chat Completions API.
var chat = api{
	path: "/chat/completions",
	results: func(request []byte) (results []string) {
		type message struct {
			Role    string
			Content json.RawMessage
		}
		for _, message := range decode[struct{ Messages []message }](request).Messages {
			if message.Role == "tool" {
				results = append(results, textOf(message.Content))
			}
		}
		return results
	},
	call: func(id string, c toolCall) []string {
		const call = `"tool_calls":[{"index":0,"id":%q,"type":"function","function":{"name":%q,"arguments":%s}}]`
		return completionOf("tool_calls", fmt.Sprintf(call, id, c.name, quote(c.arguments)))
	},
	say: completionOf("stop", `"content":"Done."`),
}

func completionOf(finishReason, delta string) []string {
	const start = `{"id":"c","object":"chat.completion.chunk","created":1,"model":"m","choices":[{"index":0,`
	return []string{
		start + `"delta":{"role":"assistant",` + delta + `}}]}`,
		start + `"delta":{},"finish_reason":"` + finishReason + `"}]}`,
		"[DONE]",
	}
}

// responses is OpenAI's Responses API. A call with no name is a script for Codex to run.
var responses = api{
	path: "/responses",
	results: func(request []byte) (results []string) {
		type item struct {
			Type   string
			Output json.RawMessage
		}
		for _, item := range decode[struct{ Input []item }](request).Input {
			if strings.HasSuffix(item.Type, "_call_output") {
				results = append(results, textOf(item.Output))
			}
		}
		return results
	},
	call: func(id string, c toolCall) []string {
		if c.name == "" {
			const script = `{"type":"custom_tool_call","call_id":%q,"name":"exec","input":%s}`
			return responseOf(fmt.Sprintf(script, id, quote(c.arguments)))
		}
		const call = `{"type":"function_call","call_id":%q,"namespace":"mcp__smolnet","name":%q,"arguments":%s}`
		return responseOf(fmt.Sprintf(call, id, c.name, quote(c.arguments)))
	},
	say: responseOf(`{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}`),
}

func responseOf(item string) []string {
	return []string{
		`{"type":"response.created","response":{"id":"r"}}`,
		`{"type":"response.output_item.done","item":` + item + `}`,
		`{"type":"response.completed","response":{"id":"r"}}`,
	}
}

// generateContent is Google's Gemini API.
var generateContent = api{
	path: ":streamGenerateContent",
	results: func(request []byte) (results []string) {
		type part struct {
			FunctionResponse *struct {
				Response struct{ Output, Error string }
			}
		}
		for _, content := range decode[struct{ Contents []struct{ Parts []part } }](request).Contents {
			for _, part := range content.Parts {
				if result := part.FunctionResponse; result != nil {
					results = append(results, result.Response.Output+result.Response.Error)
				}
			}
		}
		return results
	},
	call: func(id string, c toolCall) []string {
		return candidateOf(fmt.Sprintf(`{"functionCall":{"id":%q,"name":%q,"args":%s}}`, id, c.name, c.arguments))
	},
	say: candidateOf(`{"text":"Done."}`),
}

func candidateOf(part string) []string {
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}]}`}
}
