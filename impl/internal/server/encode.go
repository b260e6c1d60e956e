package server

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// encodedAnswer is the members of an MCP tool result in JSON, without the braces around them.
type encodedAnswer []byte

// encodeAnswer encodes a result once, and uses those bytes both as the structured content and as its text block.
func encodeAnswer(answer mcptool.Answer, call *mcptool.Call) (encodedAnswer, error) {
	remarks := remarksOn(call)
	structured := budget.Borrow(answer.Result)
	defer structured.Release()
	if remarks != nil {
		structured.Merge(remarks)
	}

	const envelope = 200
	out := make([]byte, 0, envelope+len(structured.JSON)+quotedSize(structured.JSON))
	out = append(out, `"content":[`...)
	switch answer.Style {
	case mcptool.JSON:
		out = appendJSONBlock(out, structured.JSON)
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

	out = append(out, `],"structuredContent":`...)
	out = append(out, structured.JSON...)
	out = append(out, `,"isError":`...)
	out = strconv.AppendBool(out, answer.IsError)
	if isModern(call.CallToolRequest) {
		out = append(out, `,"resultType":"complete"`...)
	}
	return out, nil
}

// appendBatchBlocks gives the remarks the last block, so that each result keeps the index of its URL.
func appendBatchBlocks(out []byte, batch []mcptool.Result, remarks *model.Remarks) []byte {
	if remarks != nil {
		batch = append(batch, remarks)
	}
	for _, result := range batch {
		encoded := budget.Borrow(result)
		out = appendJSONBlock(out, encoded.JSON)
		encoded.Release()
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

// escapes is how many backslashes a byte of compact JSON needs inside a string.
var escapes = [256]uint8{'"': 1, '\\': 1}

// appendQuoted appends compact JSON as the inside of a string.
// Quotes are too frequent there for a branch to be predicted, so each byte gets a backslash that it may overwrite.
func appendQuoted(out, compact []byte) []byte {
	size := quotedSize(compact)
	out = slices.Grow(out, size)
	quoted := out[len(out) : len(out)+size]
	at := 0
	for _, char := range compact {
		quoted[at] = '\\'
		at += int(escapes[char])
		quoted[at] = char
		at++
	}
	return out[:len(out)+size]
}

func quotedSize(compact []byte) int {
	return len(compact) + bytes.Count(compact, []byte(`"`)) + bytes.Count(compact, []byte(`\`))
}
