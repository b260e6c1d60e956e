package tool

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

func TestACallForOneURLHas44SecondsAndWhatTheTimeoutHasAbove30(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		late := Call{Deadline: time.Now().Add(time.Second)}
		for timeout, seconds := range map[time.Duration]time.Duration{1: 44, 30: 44, 31: 45, 120: 134} {
			call := late.ForOneURL(timeout * time.Second)
			assert.Equal(t, time.Until(call.Deadline), seconds*time.Second)
			assert.Equal(t, time.Until(call.StartBy()), (seconds-6)*time.Second)

			ctx, stop := call.UntilDeadline(t.Context())
			deadline, _ := ctx.Deadline()
			stop()
			assert.Equal(t, deadline, call.Deadline)
		}
	})
}

func TestACallerWhoWaitsGetsNoDeadline(t *testing.T) {
	call := Call{}.ForOneURL(time.Minute)
	ctx, stop := call.UntilDeadline(t.Context())
	defer stop()
	_, hasDeadline := ctx.Deadline()
	assert.Equal(t, hasDeadline, false)
	assert.Equal(t, call.StartBy().IsZero(), true)
}

func TestEveryErrorResultHasItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		call := Call{Word: func(fault.Hint) string { return "" }}
		err := fault.Invalid("No tea.")
		assert.Equal(t, call.ErrorResult(err).RequestInfo.Timestamp, model.InstantOf(time.Now()))
		assert.Equal(t, call.ErrorResult(call.FailedAt("nex://h/", err)).RequestInfo.Timestamp, model.InstantOf(time.Now()))
	})
}
