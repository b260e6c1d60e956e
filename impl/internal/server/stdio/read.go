package stdio

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/rpc"
)

// Read returns the next message that is well formed.
func (c *Conn) Read(context.Context) (jsonrpc.Message, error) {
	for len(c.queue) == 0 {
		if c.ended {
			return c.drain()
		}
		line, err := c.readLine()
		if answer := c.accept(line); len(answer) > 0 {
			_ = c.send(answer) // a broken output ends the session at the next result
		}
		if err != nil {
			c.endInput()
		}
	}
	message := c.queue[0]
	c.queue = c.queue[1:]
	return message, nil
}

// readLine keeps no more of a line than shows that it is too long.
func (c *Conn) readLine() (line []byte, err error) {
	for {
		part, err := c.in.ReadSlice('\n')
		if len(line) <= rpc.MaxBytes {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// accept queues the messages of a line. It returns the line's answer if that is already whole.
func (c *Conn) accept(line []byte) (answer []byte) {
	if len(line) > rpc.MaxBytes {
		return rpc.TooLong().Encode()
	}
	line = bytes.TrimPrefix(line, []byte("\ufeff"))
	line = bytes.TrimSpace(line)
	if len(line) == 0 {
		return nil
	}
	elements, isBatch, refused := rpc.Split(line)
	if refused != nil {
		return refused.Encode()
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	reply := &lineReply{isBatch: isBatch}
	for _, element := range elements {
		if refused := c.acceptMessage(element, reply); refused != nil {
			reply.add(refused.Encode())
		}
	}
	reply.sealed = true
	if !reply.isWhole() {
		return nil
	}
	c.load -= reply.weight
	return bytes.Join(reply.encode(), nil)
}

func (c *Conn) acceptMessage(data []byte, reply *lineReply) *rpc.Refusal {
	message, refused := rpc.Decode(data)
	if refused != nil {
		return refused
	}
	switch message := message.(type) {
	case *jsonrpc.Response:
		delete(c.questions, message.ID)
	case *jsonrpc.Request:
		if message.IsCall() {
			refused = c.admit(message, reply)
		} else if message.Method == "notifications/cancelled" {
			c.markCancelled(message.Params)
		}
	}
	if refused == nil {
		c.queue = append(c.queue, message)
	}
	return refused
}

// markCancelled silences a call. The SDK, which gets the notification too, stops it.
func (c *Conn) markCancelled(params json.RawMessage) {
	var notice struct {
		RequestID json.RawMessage `json:"requestId"`
	}
	_ = json.Unmarshal(params, &notice) // a malformed notice names no call
	id, _ := rpc.DecodeID(notice.RequestID)
	if call := c.calls[id]; call != nil {
		call.cancelled = true
	}
}

// endGrace is how long calls may still take once the input has ended.
const endGrace = 4 * time.Second

func (c *Conn) endInput() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ended = true
	c.graceStart = time.Now()
}

// drain holds back the end of input until the calls have answered or their grace is over.
// It fails our own questions, which nobody is left to answer.
func (c *Conn) drain() (jsonrpc.Message, error) {
	if id, ok := c.awaitCalls(); ok {
		return &jsonrpc.Response{ID: id, Error: io.ErrUnexpectedEOF}, nil
	}
	for _, id := range c.unansweredCalls() {
		const message = "the input ended, and the call was given up 4 s later"
		refusal := rpc.Refusal{ID: id, Code: jsonrpc.CodeInternalError, Message: message}
		_ = c.answer(id, refusal.Encode())
	}
	return nil, io.EOF
}

// awaitCalls returns early with a question of ours, which it then counts as answered.
func (c *Conn) awaitCalls() (question jsonrpc.ID, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.owesAnswer() && !c.closed {
		for id := range c.questions {
			delete(c.questions, id)
			return id, true
		}
		if !c.awaitChange(c.graceStart.Add(endGrace)) {
			break
		}
	}
	return jsonrpc.ID{}, false
}
