package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
)

// rowTimeout ends a row whose server hangs.
const rowTimeout = 3 * time.Minute

// lab owns the fakes, homes and processes of one row. Like a test, it stops at the first failed check,
// so only the row's own goroutine may use it.
type lab struct {
	ctx      context.Context
	write    *corpus.Writer
	cleanups []func()
}

// failure carries a failed check up to inLab.
type failure struct{ error }

func inLab(ctx context.Context, measure func(*lab)) (err error) {
	ctx, cancel := context.WithTimeout(ctx, rowTimeout)
	defer cancel()
	l := &lab{ctx: ctx, write: corpus.New()}
	defer func() {
		for _, cleanup := range slices.Backward(l.cleanups) {
			cleanup()
		}
		switch stopped := recover().(type) {
		case nil:
		case failure:
			err = errors.Join(stopped, ctx.Err())
		default:
			panic(stopped)
		}
	}()
	measure(l)
	return nil
}

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func require(holds bool, format string, values ...any) {
	if !holds {
		check(fmt.Errorf(format, values...))
	}
}

func requireCount(what string, got, want int) {
	require(got == want, "%d %s, want %d", got, what, want)
}

func (l *lab) afterwards(cleanup func()) {
	l.cleanups = append(l.cleanups, cleanup)
}

func (l *lab) home() target.Home {
	dir := must(os.MkdirTemp("", "bench-"))
	l.afterwards(func() { os.RemoveAll(dir) })
	return target.Home(dir)
}

func (l *lab) fake(protocol fake.Protocol) *fake.Server {
	return l.fakeAt(protocol, "127.0.0.1")
}

func (l *lab) fakeAt(protocol fake.Protocol, host string) *fake.Server {
	server := must(fake.Start(fake.Config{Protocol: protocol, Host: host, Unrecorded: true}))
	l.afterwards(server.Close)
	return server
}
