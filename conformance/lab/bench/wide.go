package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// maxGrowth is the most that ten times the input should cost.
const maxGrowth ratio = 12

// wideRow is some work whose input can be scaled.
type wideRow struct {
	// name states the input at scale 1.
	name    string
	prepare func(l *lab, scale int) workload
}

// workload is the same work through the tools and through the command line. Both check what they get.
type workload struct {
	settings target.Settings
	// furnish, if set, fills the stores of a new home.
	furnish func(target.Home)
	tools   func(*client)
	command func(*terminal)
}

func (w workload) home(l *lab) target.Home {
	home := l.home()
	if w.furnish != nil {
		w.furnish(home)
	}
	return home
}

// A route readies a trial of the workload, or returns nil if it cannot do that work.
type route func(*lab, workload) func() time.Duration

func (b *bench) overStdio(l *lab, w workload) func() time.Duration {
	return w.trial(func() *client { return l.spawn(b.subject, w.home(l), w.settings) })
}

func (b *bench) overHTTP(l *lab, w workload) func() time.Duration {
	return w.trial(func() *client { return l.dial(l.listen(b.subject, w.home(l), w.settings)) })
}

func (w workload) trial(connect func() *client) func() time.Duration {
	if w.tools == nil {
		return nil
	}
	c := connect()
	return func() time.Duration { return c.time(func() { w.tools(c) }) }
}

func (b *bench) onCommandLine(l *lab, w workload) func() time.Duration {
	if w.command == nil {
		return nil
	}
	t := &terminal{lab: l, subject: b.subject, home: w.home(l), settings: w.settings}
	return func() time.Duration { return t.time(func() { w.command(t) }) }
}

func (b *bench) wide() {
	results := newTable(fmt.Sprintf("Ten times the input (goal: at most %v the time)", maxGrowth),
		"Work at 1x", "stdio 1x", "10x", "Growth", "HTTP 1x", "10x", "Growth", "Command 1x", "10x", "Growth")
	for _, row := range slices.Concat(pageRows(), documentRows, siteRows, storeRows) {
		b.row(row.name, func(l *lab) {
			small, large := row.prepare(l, 1), row.prepare(l, 10)
			cells := []string{row.name}
			for _, ready := range []route{b.overStdio, b.overHTTP, b.onCommandLine} {
				var once, tenfold time.Duration
				if trial := ready(l, small); trial != nil {
					medians := b.medians(trial, ready(l, large))
					once, tenfold = medians[0], medians[1]
				}
				growth := ratioOf(tenfold, once)
				cells = append(cells, millis(once), millis(tenfold), judged(growth.String(), growth <= maxGrowth))
			}
			results.add(cells...)
		})
	}
}

// medians times the trials in turn. The first round is a warm-up.
func (b *bench) medians(trials ...func() time.Duration) (medians []time.Duration) {
	alternate(1, 0, trials...)
	for _, times := range alternate(3, b.Time/10, trials...) {
		medians = append(medians, times.median())
	}
	return medians
}
