package server

import (
	"bytes"
	"strconv"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// appendAnswer appends the members of an MCP tool result, without the braces around them.
// The result is encoded once, and its text block quotes those bytes.
func appendAnswer(out []byte, answer mcptool.Answer, call *mcptool.Call, withStructure bool) ([]byte, error) {
	remarks := remarksOn(call)
	var structured []byte
	if withStructure {
		out = append(out, `"structuredContent":`...)
		start := len(out)
		out = appendResult(out, remarks, answer.Result)
		structured = out[start:]
		out = append(out, ',')
	}

	out = append(out, `"content":[`...)
	switch answer.Style {
	case mcptool.JSON:
		out = appendTextBlock(out, string(structured))
	case mcptool.JSONEach:
		out = appendBatchBlocks(out, answer.Batch, remarks)
	case mcptool.Plain:
		out = appendTextBlock(out, plain.Remarks(remarks).String()+answer.Text)
	}
	for _, attachment := range call.Attachments {
		block, err := attachment.MarshalJSON()
		if err != nil {
			return nil, err
		}
		out = append(out, block...)
		out = append(out, ',')
	}
	out = bytes.TrimSuffix(out, []byte(","))

	out = append(out, `],"isError":`...)
	out = strconv.AppendBool(out, answer.IsError)
	if isModern(call.CallToolRequest) {
		out = append(out, `,"resultType":"complete"`...)
	}
	return out, nil
}

// appendResult appends one object: the members of the remarks, which may be nil, and then those of the result.
func appendResult(out []byte, remarks *model.Remarks, result mcptool.Result) []byte {
	if remarks == nil {
		return result.AppendJSON(out)
	}
	out = remarks.AppendJSON(out)
	seam := len(out) - len("}")
	out = result.AppendJSON(out[:seam])
	out[seam] = ','
	return out
}

// appendBatchBlocks gives the remarks the last block, so that each result keeps the index of its URL.
func appendBatchBlocks(out []byte, batch []mcptool.Result, remarks *model.Remarks) []byte {
	if remarks != nil {
		batch = append(batch, remarks)
	}
	var compact []byte
	for _, result := range batch {
		compact = result.AppendJSON(compact[:0])
		out = appendTextBlock(out, string(compact))
	}
	return out
}

// appendTextBlock puts a comma after the block.
func appendTextBlock(out []byte, text string) []byte {
	out = append(out, `{"type":"text","text":`...)
	out = model.AppendString(out, text)
	return append(out, `},`...)
}
