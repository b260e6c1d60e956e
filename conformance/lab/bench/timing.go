package main

import (
	"math"
	"slices"
	"time"
)

// stopwatch adds up the timed parts of some work, and leaves out the checks between them.
type stopwatch struct {
	elapsed time.Duration
}

func (s *stopwatch) time(work func()) time.Duration {
	s.elapsed = 0
	work()
	return s.elapsed
}

type timings []time.Duration

// percentile is by nearest rank.
func (t timings) percentile(percent float64) time.Duration {
	return slices.Sorted(slices.Values(t))[int(math.Ceil(percent/100*float64(len(t))))-1]
}

func (t timings) median() time.Duration {
	return t.percentile(50)
}

// alternate runs the trials in turn, so that a busy machine slows them alike.
// It goes on until both the rounds and the span are used up.
func alternate(rounds int, span time.Duration, trials ...func() time.Duration) []timings {
	all := make([]timings, len(trials))
	for start := time.Now(); len(all[0]) < rounds || time.Since(start) < span; {
		for i, trial := range trials {
			all[i] = append(all[i], trial())
		}
	}
	return all
}
