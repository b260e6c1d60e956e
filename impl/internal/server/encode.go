package server

import (
	"bytes"
	"slices"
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
		out = appendJSONBlock(out, structured)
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
		out = appendJSONBlock(out, compact)
	}
	return out
}

// Each block is appended with a comma after it.
const (
	blockStart = `{"type":"text","text":`
	blockEnd   = `},`
)

func appendTextBlock(out []byte, text string) []byte {
	out = append(out, blockStart...)
	out = model.AppendString(out, text)
	return append(out, blockEnd...)
}

func appendJSONBlock(out, compact []byte) []byte {
	out = append(out, blockStart+`"`...)
	out = appendQuoted(out, compact)
	return append(out, `"`+blockEnd...)
}

// backslashes is how many a byte of compact JSON needs before it inside a string.
var backslashes = [256]uint8{'"': 1, '\\': 1}

// appendQuoted appends compact JSON as the inside of a string.
// Quotes are too frequent there for a branch to be predicted, so each byte gets a backslash that it may overwrite.
func appendQuoted(out, compact []byte) []byte {
	size := len(compact) + bytes.Count(compact, []byte(`"`)) + bytes.Count(compact, []byte(`\`))
	out = slices.Grow(out, size)
	quoted := out[len(out) : len(out)+size]
	at := 0
	for _, char := range compact {
		quoted[at] = '\\'
		at += int(backslashes[char])
		quoted[at] = char
		at++
	}
	return out[:len(out)+size]
}
