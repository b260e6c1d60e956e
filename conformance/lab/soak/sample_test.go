package main

import (
	"strings"
	"testing"
)

// series is eight samples, each changed from zero by change.
func series(change func(s *sample, round int)) []sample {
	samples := make([]sample, rounds-warmUp)
	for round := range samples {
		change(&samples[round], round)
	}
	return samples
}

func TestGrowthNamesASteadyLeak(t *testing.T) {
	for name, leak := range map[string]func(*sample, int){
		"resident":    func(s *sample, round int) { s.Resident = round * 2e6 },
		"heap":        func(s *sample, round int) { s.Heap = round * 5e5 },
		"goroutines":  func(s *sample, round int) { s.Goroutines = round },
		"descriptors": func(s *sample, round int) { s.Descriptors = round },
	} {
		if err := growth(series(leak)); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("a leak of %s gave %v", name, err)
		}
	}
}

func TestGrowthIgnoresOneSpike(t *testing.T) {
	samples := series(func(s *sample, _ int) { s.Goroutines = 10 })
	samples[len(samples)-1].Goroutines = 100
	if err := growth(samples); err != nil {
		t.Error(err)
	}
}
