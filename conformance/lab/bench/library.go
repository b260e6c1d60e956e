package main

import (
	"strconv"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// secondQuestion asks a site that an earlier process has read. The cache is off, so the start page is always too old.
func (b *bench) secondQuestion(format logFormat) func(*lab) []figure {
	const question = "who has to return the sextant?"
	settings := target.Merge(defaults, uncached)
	return func(l *lab) []figure {
		s := format.serve(l, 999, 5000)
		home := l.home()
		first := l.spawn(b.subject, home, settings)
		for range 2 {
			use[model.Search](first, "smolnet_search", call.Arguments{URL: s.index, Query: "equinox", MaxPages: 500})
		}
		first.server.Kill()

		mostRequests := 0
		medians := b.medians(func() time.Duration {
			c := l.spawn(b.subject, home, settings)
			defer c.server.Kill()
			before := s.server.Connections()
			took := c.time(func() {
				result := use[model.Search](c, "smolnet_search", call.Arguments{URL: s.index, Query: question})
				requireCount("pages read", result.PagesRead, s.pages())
				require(len(result.Hits) > 0 && result.Hits[0].URL == s.answer, "the hits are %v", result.Hits)
			})
			mostRequests = max(mostRequests, s.server.Connections()-before)
			return took
		})
		return []figure{
			timeUnder("time", medians[0], 30*time.Millisecond),
			{"requests", strconv.Itoa(mostRequests), judged("at most 1", mostRequests <= 1)},
		}
	}
}
