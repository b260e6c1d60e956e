package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
)

const (
	callers = 64
	// A sample follows each round. Those of the warm-up are not judged.
	rounds, warmUp    = 10, 2
	errandsPerSession = 20
	// One call in faultyShare goes to a faulty fake.
	faultyShare = 10
	// One call in quietShare belongs to the quiet end of its round.
	quietShare = 16
)

// load is the traffic to one server.
type load struct {
	server server
	world  *world

	calls, faulty, errands, sessions atomic.Int64
}

func soak(ctx context.Context, subject target.Target, over transport, sites *world, calls int) error {
	home, err := os.MkdirTemp("", "soak-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	running, err := over.start(ctx, subject, target.Home(home))
	if err != nil {
		return err
	}
	defer running.Kill()

	l := &load{server: running, world: sites}
	if err := l.pinImpostors(ctx); err != nil {
		return err
	}
	printHeading()
	var samples []sample
	start := time.Now()
	for round := 1; round <= rounds; round++ {
		total := int64(calls * round / rounds)
		if err := l.callUntil(ctx, total-int64(calls/rounds/quietShare)); err != nil {
			return err
		}
		if err := l.windDown(ctx, total); err != nil {
			return err
		}
		atRest, err := takeSample(ctx, running.Process)
		if err != nil {
			return err
		}
		atRest.print(l.calls.Load(), round <= warmUp)
		samples = append(samples, atRest)
	}
	fmt.Printf("\n%d calls in %s, %d of them to faulty fakes.\n", l.calls.Load(), time.Since(start).Round(time.Second), l.faulty.Load())
	return growth(samples[warmUp:])
}

// callUntil returns once the total is reached and every session has ended.
func (l *load) callUntil(ctx context.Context, total int64) error {
	group, ctx := errgroup.WithContext(ctx)
	for range callers {
		group.Go(func() error {
			for l.calls.Load() < total {
				if err := l.session(ctx, total, l.mixed); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// windDown makes healthy calls one at a time. The server reports its heap as of the last
// collection, which would otherwise include whatever was in flight.
func (l *load) windDown(ctx context.Context, total int64) error {
	for l.calls.Load() < total {
		if err := l.session(ctx, total, func() []errand { return healthyErrands }); err != nil {
			return err
		}
	}
	return nil
}

// mixed offers the faulty errands whenever they are behind their share.
func (l *load) mixed() []errand {
	if faulty := l.faulty.Load(); faulty*faultyShare < l.calls.Load() && l.faulty.CompareAndSwap(faulty, faulty+1) {
		return faultyErrands
	}
	return busyErrands
}

func (l *load) session(ctx context.Context, total int64, offer func() []errand) error {
	client, end, err := l.server.open(ctx, int(l.sessions.Add(1)))
	if err != nil {
		return err
	}
	defer end()
	for i := 0; i < errandsPerSession && l.calls.Load() < total; i++ {
		c := l.caller(ctx, client)
		chosen := c.choose(offer())
		if err := chosen.run(c); err != nil {
			return fmt.Errorf("%s, after %d calls: %w", chosen.name, l.calls.Load(), err)
		}
	}
	return nil
}

// An errand is a call or a few, with their checks. A faulty one is a single call.
type errand struct {
	name   string
	weight int
	run    func(caller) error
}

// caller runs one errand.
type caller struct {
	*world
	ctx    context.Context
	client *mcpclient.Client
	calls  *atomic.Int64
	// number is the errand's own. It makes URLs and hosts that the server has not seen.
	number int64
	random *rand.Rand
}

func (l *load) caller(ctx context.Context, client *mcpclient.Client) caller {
	number := l.errands.Add(1)
	return caller{l.world, ctx, client, &l.calls, number, rand.New(rand.NewPCG(uint64(number), 70))}
}

func (c caller) choose(errands []errand) errand {
	total := 0
	for _, e := range errands {
		total += e.weight
	}
	for draw := c.random.IntN(total); ; errands = errands[1:] {
		if draw -= errands[0].weight; draw < 0 {
			return errands[0]
		}
	}
}

func pick[T any](c caller, choices ...T) T {
	return choices[c.random.IntN(len(choices))]
}

func (c caller) call(tool string, arguments call.Arguments) (*mcpclient.ToolResult, error) {
	c.calls.Add(1)
	return c.client.Call(c.ctx, mcpclient.Params{Name: tool, Arguments: arguments, WantProgress: c.number%2 == 0})
}

// expect calls a tool, whose result must be a Result that is right.
func expect[Result any](c caller, tool string, arguments call.Arguments, right func(Result) bool) error {
	result, err := c.call(tool, arguments)
	if err != nil {
		return fmt.Errorf("%s %s: %w", tool, arguments.URL, err)
	}
	decoded, err := call.Decode[Result](result)
	if err == nil && !right(decoded) {
		err = fmt.Errorf("wrong result from %s %s: %.600s", tool, arguments.URL, result.Structured)
	}
	return err
}
