// Command soak makes a great many mixed calls to an MCP server, and fails if its memory, goroutines or descriptors grow.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/alecthomas/kong"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/usage"
)

type options struct {
	Command []string      `arg:"" help:"The command that serves MCP on stdio, after --."`
	Calls   int           `default:"100000" help:"How many tool calls to make, half over stdio and half over HTTP. With only a few thousand, the cache is still filling after the warm-up, which counts as growth."`
	Timeout time.Duration `default:"30m" help:"Fail if the run takes longer."`
}

func main() {
	var o options
	cli := kong.Parse(&o, kong.Name("soak"), kong.Description(
		"Call every tool against healthy and faulty fake servers on loopback. A wrong result or a leak fails the run."))
	cli.FatalIfErrorf(o.run())
}

func (o options) run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, o.Timeout)
	defer cancel()

	sites, err := newWorld()
	defer sites.close()
	if err != nil {
		return err
	}
	if !usage.Available {
		fmt.Println("Resident memory and descriptors are measured only on Linux.")
	}
	var failures []error
	for _, over := range transports {
		fmt.Printf("\n### Over %s\n\n", over.name)
		if err := soak(ctx, target.Target{Command: o.Command}, over, sites, o.Calls/len(transports)); err != nil {
			failures = append(failures, fmt.Errorf("over %s: %w", over.name, err))
		}
	}
	return errors.Join(failures...)
}
