package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// Silence and drips are rarer, because each lasts until the deadline.
var faultyErrands = []errand{
	{"silence", 1, cutShort("silence")},
	{"drip", 1, cutShort("drip")},
	{"reset", 2, cutShort("reset")},
	{"oversize", 2, cutShort("oversize")},
	{"junk", 2, junk},
	{"changed certificate", 2, changedCertificate},
	{"cancellation", 2, cancelCall},
}

func (c caller) faultyURL(protocol fake.Protocol, behaviour string) string {
	return pick(c, c.faulty[protocol]...).url("0", behaviour, c.number)
}

// toolFor picks among the tools that take the protocol.
func (c caller) toolFor(protocol fake.Protocol) string {
	if protocol == fake.Gopher || protocol == fake.Gemini {
		return pick(c, "smolnet_read", string(protocol)+"_fetch")
	}
	return "smolnet_read"
}

func hasCode(code model.Code) func(model.ErrorResult) bool {
	return func(result model.ErrorResult) bool { return result.Error.Code == code }
}

// cutShort wants an error, or text that is marked as incomplete.
func cutShort(behaviour string) func(caller) error {
	type outcome struct {
		Error      model.ErrorDetail
		Incomplete model.Cutoff
	}
	return func(c caller) error {
		protocol := pick(c, protocols...)
		return expect(c, c.toolFor(protocol), call.Arguments{URL: c.faultyURL(protocol, behaviour)}, func(result outcome) bool {
			return result.Error.Code == model.CodeFetchError || result.Incomplete != ""
		})
	}
}

// junk takes the protocols that have a header. In the others, any bytes are content.
func junk(c caller) error {
	protocol := pick(c, fake.Gemini, fake.Spartan)
	return expect(c, c.toolFor(protocol), call.Arguments{URL: c.faultyURL(protocol, "junk")}, hasCode(model.CodeProtocolError))
}

func (l *load) pinImpostors(ctx context.Context) error {
	client, end, err := l.server.open(ctx, 0)
	if err != nil {
		return err
	}
	defer end()
	for _, impostor := range l.world.impostors {
		if err := l.caller(ctx, client).updatePin("pin", impostor.Host, impostor.Port); err != nil {
			return err
		}
	}
	return nil
}

func changedCertificate(c caller) error {
	impostor := pick(c, c.impostors...)
	arguments := call.Arguments{URL: impostor.url("0", "page", c.number)}
	return expect(c, c.toolFor(impostor.protocol), arguments, hasCode(model.CodeCertificateChanged))
}

// cancelCall gives up while the server waits for a silent fake.
func cancelCall(c caller) error {
	var cancel context.CancelFunc
	c.ctx, cancel = context.WithCancel(c.ctx)
	defer cancel()
	// The stdio client hangs up if it is cancelled in mid-write, so it gets time to finish.
	c.awaited.Store(fmt.Sprint(c.number), func() { time.AfterFunc(250*time.Millisecond, cancel) })
	protocol := pick(c, protocols...)
	result, err := c.call(c.toolFor(protocol), call.Arguments{URL: c.faultyURL(protocol, "silence")})
	switch {
	case errors.Is(err, context.Canceled):
		return nil
	case err == nil:
		return fmt.Errorf("the call ended before it was cancelled: %.600s", result.Structured)
	default:
		return err
	}
}
