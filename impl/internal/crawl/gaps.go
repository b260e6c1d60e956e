package crawl

import (
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

const (
	maxExamples     = 3
	maxExampleBytes = 200
)

// Gap is the links that were not read for one reason.
type Gap struct {
	Reason   model.Reason
	Count    int
	Examples []string
}

// Gaps counts what was not read, in the order that the reasons first came up.
func (w *Walk) Gaps(maxDepth int) (gaps []Gap) {
	gapFor := func(reason model.Reason) *Gap {
		at := slices.IndexFunc(gaps, func(gap Gap) bool { return gap.Reason == reason })
		if at < 0 {
			at = len(gaps)
			gaps = append(gaps, Gap{Reason: reason})
		}
		return &gaps[at]
	}
	for _, l := range w.leads {
		reason := l.state
		if reason == settled {
			continue
		}
		if reason == waiting && l.depth > maxDepth {
			reason = model.ReasonDepth
		}
		gap := gapFor(reason)
		gap.Count++
		if reason != waiting && len(gap.Examples) < maxExamples && len(l.url) <= maxExampleBytes {
			gap.Examples = append(gap.Examples, l.url)
		}
	}
	if w.outside > maxOutside {
		gapFor(model.ReasonOutside).Count += w.outside - maxOutside
	}
	if w.overflow > 0 {
		gapFor(model.ReasonOverflow).Count += w.overflow
	}
	return gaps
}
