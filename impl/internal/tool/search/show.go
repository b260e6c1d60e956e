package search

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	engine "github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

const (
	// hitsWithPassages is how many hits get a whole passage. The others get a glimpse.
	hitsWithPassages = 3
	// maxMissing keeps the synonyms of a long query from filling the result.
	maxMissing = 4
)

// showHits returns as many hits as fit in the room, and gives most of it to the first.
func showHits(hits []engine.Hit, whole budget.Budget, room budget.Room) []model.Hit {
	shown := make([]model.Hit, len(hits))
	for rank, hit := range hits {
		best := hit.Glimpse
		if rank < hitsWithPassages {
			best = hit.Passages[0]
		}
		shown[rank] = describe(hit)
		shown[rank].URL = whole.Quote(hit.URL)
		shown[rank].Offset = best.Offset
		shown[rank].Snippet = room.Less(&shown[rank]).Fit(best.Text, 0)
	}
	if len(hits) > 0 {
		addPassages(&shown[0], hits[0].Passages[1:], room)
	}
	return budget.Fill(room, shown)
}

func describe(hit engine.Hit) model.Hit {
	described := model.Hit{
		Title:   hit.Title,
		Matches: hit.Matches,
		Missing: hit.Missing[:min(len(hit.Missing), maxMissing)],
	}
	if !hit.Date.IsZero() {
		described.Date = hit.Date.String()
	}
	if hit.Earlier {
		described.SavedAt = model.InstantOf(hit.Read)
	}
	if !hit.GoneSince.IsZero() {
		described.GoneSince = model.InstantOf(hit.GoneSince)
	}
	return described
}

func addPassages(hit *model.Hit, passages []engine.Passage, room budget.Room) {
	for _, passage := range passages {
		longer := *hit
		longer.MorePassages = append(longer.MorePassages, model.Passage{Offset: passage.Offset, Text: passage.Text})
		if left := room; left.Take(&longer) {
			*hit = longer
		}
	}
}

// parseDates reads since and until, which narrow hits and so need a query.
func parseDates(args model.SearchArguments) (date.Range, error) {
	dates, err := date.ParseRange(args.Since, args.Until)
	if err == nil && dates != (date.Range{}) && strings.TrimSpace(args.Query) == "" {
		return dates, fault.BadArgument("query", "is needed with since and until")
	}
	return dates, err
}
