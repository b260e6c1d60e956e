package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/usage"
)

// sample is what the server holds while no call is in flight.
type sample struct {
	usage.Usage
	runtimeEvent
}

// runtimeEvent is the line that the server logs each second at level DEBUG.
type runtimeEvent struct {
	Timestamp  string `json:"timestamp"`
	Goroutines int    `json:"goroutines"`
	// Heap is what was live at the last collection.
	Heap int `json:"heap_bytes"`
}

func lastEvent(log string) (event runtimeEvent) {
	for line := range strings.Lines(log) {
		if strings.Contains(line, `"event":"runtime"`) {
			_ = json.Unmarshal([]byte(line), &event) // The first and last lines may be partial.
		}
	}
	return event
}

// takeSample waits for two new events, so that the server has rested for a second.
func takeSample(ctx context.Context, server *process.Process) (sample, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	event := lastEvent(server.Stderr())
	for fresh := 0; fresh < 2; time.Sleep(100 * time.Millisecond) {
		if ctx.Err() != nil {
			return sample{}, fmt.Errorf("waiting for a runtime event in the server's log: %w", ctx.Err())
		}
		if latest := lastEvent(server.Stderr()); latest != event {
			event = latest
			fresh++
		}
	}
	used, err := usage.Of(server.PID())
	return sample{used, event}, err
}

func printHeading() {
	fmt.Println("| Calls | Resident MB | Live heap MB | Goroutines | Descriptors |\n|--:|--:|--:|--:|--:|")
}

func (s sample) print(calls int64, warmingUp bool) {
	label := fmt.Sprint(calls)
	if warmingUp {
		label = "(warm-up) " + label
	}
	fmt.Printf("| %s | %.1f | %.1f | %d | %d |\n", label, float64(s.Resident)/1e6, float64(s.Heap)/1e6, s.Goroutines, s.Descriptors)
}

// gauges allow for the noise in each figure.
var gauges = []struct {
	name  string
	slack int
	read  func(sample) int
}{
	{"resident bytes", 8e6, func(s sample) int { return s.Resident }},
	{"live heap bytes", 2e6, func(s sample) int { return s.Heap }},
	{"goroutines", 2, func(s sample) int { return s.Goroutines }},
	{"descriptors", 2, func(s sample) int { return s.Descriptors }},
}

// growth compares the first three samples with the last three, by their medians.
func growth(samples []sample) error {
	var leaks []error
	for _, gauge := range gauges {
		median := func(three []sample) int {
			return slices.Sorted(slices.Values([]int{gauge.read(three[0]), gauge.read(three[1]), gauge.read(three[2])}))[1]
		}
		if first, last := median(samples), median(samples[len(samples)-3:]); last > first+gauge.slack {
			leaks = append(leaks, fmt.Errorf("%s grew from %d to %d", gauge.name, first, last))
		}
	}
	return errors.Join(leaks...)
}
