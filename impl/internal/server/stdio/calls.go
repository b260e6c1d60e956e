package stdio

import (
	"bytes"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/gophermcp/gopher-mcp/impl/internal/server/rpc"
)

const (
	// The calls without an answer may weigh this much. One weighs 1, and 1 more for each weightBytes of params.
	maxLoad     = 4096
	weightBytes = 2 << 10
	// A call in a batch weighs more, because its answer is kept until the whole batch has one.
	batchWeight = 16
	// The answers that batches keep may have this many bytes. Only images come near it.
	maxKeptBytes = 32 << 20
	// Above this load, some calls are probably waiting for their turn to run.
	backlog = 256
	// How long reading pauses for calls that do not end. Past it, new calls are refused,
	// so that the cancellations and answers behind them are heard.
	patience = time.Second
)

// call is a request that has no answer yet.
type call struct {
	reply     *lineReply
	endless   bool // a subscription, which ends only when it is cancelled
	cancelled bool
}

// isAwaited reports whether the client expects an answer soon.
func (c *call) isAwaited() bool { return !c.endless && !c.cancelled }

// lineReply gathers the answers to one line, which go out together.
type lineReply struct {
	isBatch    bool
	sealed     bool // every message of the line has been accepted or refused
	weight     int
	keptBytes  int
	unanswered int
	answers    [][][]byte // each in the parts that it was encoded in
}

// add copies an answer that has to wait for others, since its parts last only as long as its Write.
func (r *lineReply) add(parts ...[]byte) {
	if !r.isWhole() {
		parts = [][]byte{bytes.Join(parts, nil)}
	}
	r.answers = append(r.answers, parts)
}

func (r *lineReply) isWhole() bool { return r.sealed && r.unanswered == 0 }

// encode returns the parts of the reply's line, or nil if there is nothing to say.
func (r *lineReply) encode() [][]byte {
	if len(r.answers) == 0 {
		return nil
	}
	if !r.isBatch {
		return r.answers[0]
	}
	line := [][]byte{[]byte("[")}
	for _, parts := range r.answers {
		line = append(line, parts...)
		line = append(line, []byte(","))
	}
	line[len(line)-1] = []byte("]")
	return line
}

// admit counts a call as unanswered, once there is room for it. The caller holds mu.
func (c *Conn) admit(request *jsonrpc.Request, reply *lineReply) *rpc.Refusal {
	if c.calls[request.ID] != nil {
		// With the id, this would pass for the answer to the first call.
		return &rpc.Refusal{Code: jsonrpc.CodeInvalidRequest, Message: "the id is already in use"}
	}
	id, _ := request.ID.Raw().(string)
	weight := 1 + (len(id)+len(request.Method)+len(request.Params))/weightBytes
	if reply.isBatch {
		weight += batchWeight
	}
	if c.load == 0 {
		c.lastProgress = time.Now()
	}
	for c.load+weight > maxLoad {
		if c.closed || !c.awaitChange(c.lastProgress.Add(patience)) {
			const message = "too many calls are waiting; the limit is 4096, or 8 MiB of params"
			return &rpc.Refusal{ID: request.ID, Code: rpc.CodeBusy, Message: message}
		}
	}
	c.load += weight
	c.calls[request.ID] = &call{reply: reply, endless: request.Method == "subscriptions/listen"}
	reply.weight += weight
	reply.unanswered++
	return nil
}

// answer ends a call, and writes its line's reply if that is now whole. Without parts, it says nothing.
func (c *Conn) answer(id jsonrpc.ID, parts ...[]byte) error {
	whole := c.noteAnswer(id, parts)
	if whole == nil {
		return nil
	}
	defer c.noteWritten(whole)
	if line := whole.encode(); line != nil {
		return c.send(line...)
	}
	return nil
}

// noteAnswer returns the call's reply if this answer completes it.
func (c *Conn) noteAnswer(id jsonrpc.ID, parts [][]byte) (whole *lineReply) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.signal()
	answered := c.calls[id]
	if answered == nil { // it was given up
		return nil
	}
	delete(c.calls, id)
	reply := answered.reply
	reply.unanswered--
	if !answered.cancelled && parts != nil {
		reply.add(c.keep(id, reply, parts)...)
	}
	if !reply.isWhole() {
		return nil
	}
	c.unwritten++
	return reply
}

// keep counts an answer that is part of a batch, or returns an error in its place. The caller holds mu.
func (c *Conn) keep(id jsonrpc.ID, reply *lineReply, answer [][]byte) [][]byte {
	if !reply.isBatch {
		return answer
	}
	size := 0
	for _, part := range answer {
		size += len(part)
	}
	if c.keptBytes+size > maxKeptBytes {
		const message = "the call ran, but the answers of batches have passed 32 MiB; send it outside a batch"
		refusal := rpc.Refusal{ID: id, Code: rpc.CodeBusy, Message: message}
		return [][]byte{refusal.Encode()}
	}
	c.keptBytes += size
	reply.keptBytes += size
	return answer
}

func (c *Conn) noteWritten(written *lineReply) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastProgress = time.Now()
	if c.load > backlog { // the call that runs next gets a whole grace
		c.graceStart = c.lastProgress
	}
	c.load -= written.weight
	c.keptBytes -= written.keptBytes
	c.unwritten--
	c.signal()
}

// owesAnswer reports whether the client still expects a line. The caller holds mu.
func (c *Conn) owesAnswer() bool {
	for _, call := range c.calls {
		if call.isAwaited() || len(call.reply.answers) > 0 {
			return true
		}
	}
	return c.unwritten > 0
}

// unansweredCalls leaves out the subscriptions.
func (c *Conn) unansweredCalls() (ids []jsonrpc.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, call := range c.calls {
		if !call.endless {
			ids = append(ids, id)
		}
	}
	return ids
}
