//go:build unix

package app_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	smallInput = 32 << 10
	largeInput = 8 * smallInput
)

// cost is what this process spent on one decoding. The child process has limits of its own.
type cost struct {
	allocated int
	processor time.Duration // which, unlike the clock, does not count other programs
	output    int
	lines     int
	err       error
}

func measure(ctx context.Context, mediaType, body string) (c cost) {
	source := doc.Source{
		URL:       "gemini://h/" + strings.Repeat("folder", 10) + "/file",
		Media:     text.Media{Type: mediaType},
		Body:      body,
		Allowance: doc.NewAllowance(2*largeInput, nil),
	}
	before := spent()
	document, err := app.Decoders().Decode(ctx, source)
	after := spent()
	c.allocated = after.allocated - before.allocated
	c.processor = after.processor - before.processor
	c.err = err
	if err == nil {
		c.output = len(document.Text.String())
		c.lines = strings.Count(document.Text.String(), "\n")
	}
	return c
}

func spent() cost {
	var memory runtime.MemStats
	var usage syscall.Rusage
	runtime.ReadMemStats(&memory)
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return cost{allocated: int(memory.TotalAlloc), processor: time.Duration(usage.Utime.Nano())}
}

// countingContext counts how often it is asked whether it has ended, and ends after a number of times.
type countingContext struct {
	context.Context
	cancel   func()
	endAfter int64
	asked    atomic.Int64
}

func endingAfter(t *testing.T, times int64) *countingContext {
	ctx, cancel := context.WithCancel(t.Context())
	return &countingContext{Context: ctx, cancel: cancel, endAfter: times}
}

func (c *countingContext) Err() error {
	if c.asked.Add(1) > c.endAfter {
		c.cancel()
	}
	return c.Context.Err()
}

func TestEveryDecoderIsBounded(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", file.CacheHome())
	for mediaType := range app.Decoders() {
		shapes := shapesFor(mediaType)
		if shapes == nil {
			t.Errorf("%s has no shapes", mediaType)
		}
		for _, s := range shapes {
			t.Run(mediaType+" "+s.name, func(t *testing.T) {
				body := s.make(largeInput)
				small := measure(t.Context(), mediaType, s.make(smallInput))
				whole := endingAfter(t, math.MaxInt64)
				large := measure(whole, mediaType, body)
				checkCosts(t, max(len(body), largeInput), small, large)
				checkSteps(t, whole.asked.Load(), large)
				checkCancelling(t, mediaType, body, whole.asked.Load()/2)
			})
		}
	}
}

func checkCosts(t *testing.T, input int, small, large cost) {
	const (
		maxGrowth = 17 << 20
		// All that is ever allocated counts, garbage too.
		allocationPerByte = 10
		fixedAllocation   = 6 << 20 // bzip2's tables
		noise             = 200 * time.Millisecond
	)
	if _, refused := errors.AsType[*doc.Unreadable](large.err); large.err != nil && !refused {
		t.Fatal(large.err)
	}
	if large.output > 3*input+maxGrowth {
		t.Errorf("%d bytes became %d", input, large.output)
	}
	if large.allocated > allocationPerByte*(input+large.output)+fixedAllocation {
		t.Errorf("%d bytes were allocated to turn %d into %d", large.allocated, input, large.output)
	}
	if large.processor > 3*(largeInput/smallInput)*small.processor+noise {
		t.Errorf("eight times the input took %v instead of %v", large.processor, small.processor)
	}
}

// checkSteps fails a decoder that writes many lines without looking at its context.
func checkSteps(t *testing.T, steps int64, large cost) {
	const linesPerStep = 20_000 // a block of HTML is written at once
	if int64(large.lines) > linesPerStep*(steps+1) {
		t.Errorf("it wrote %d lines, and looked at its context %d times", large.lines, steps)
	}
}

func checkCancelling(t *testing.T, mediaType, body string, afterSteps int64) {
	const stepsToUnwind = 10
	ctx := endingAfter(t, afterSteps)
	if afterSteps == 0 {
		ctx.cancel()
	}
	if stopped := measure(ctx, mediaType, body); !errors.Is(stopped.err, context.Canceled) {
		t.Errorf("when its context ends half way, it gives %v", stopped.err)
	}
	if late := ctx.asked.Load() - afterSteps; late > stepsToUnwind {
		t.Errorf("it went on for %d steps after its context had ended", late)
	}
}
