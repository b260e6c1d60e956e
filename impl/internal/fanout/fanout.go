// Package fanout runs one job for each of a few inputs, side by side. The pipeline does the pacing.
package fanout

import (
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Progress hears of each finished job, one at a time, with a count that only rises.
type Progress func(done, total int)

// Each returns the results in the order of inputs. The only error is a job's panic.
func Each[In, Out any](inputs []In, progress Progress, job func(In) Out) ([]Out, error) {
	return InTurn(inputs, len(inputs), progress, job)
}

// InTurn is Each with only so many jobs at once. They start in the order of inputs.
func InTurn[In, Out any](inputs []In, atOnce int, progress Progress, job func(In) Out) ([]Out, error) {
	results := make([]Out, len(inputs))
	var running errgroup.Group
	running.SetLimit(atOnce)
	var counting sync.Mutex
	done := 0
	for i, input := range inputs {
		running.Go(func() (panicked error) {
			defer fault.Recover(&panicked)
			results[i] = job(input)
			if progress != nil {
				counting.Lock()
				defer counting.Unlock()
				done++
				progress(done, len(inputs))
			}
			return nil
		})
	}
	err := running.Wait()
	return results, err
}
