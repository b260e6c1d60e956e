package library

import (
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestASaveWarnsOnceMoreThanATenthOfTheFormerPagesAreLost(t *testing.T) {
	const (
		went    = "More than a tenth of the pages went."
		emptied = "More than a tenth of the pages went, or lost most of their text."
	)
	for _, c := range []struct {
		changes library.Changes
		pages   int
		want    model.SaveChanges
	}{
		{library.Changes{New: 1, Changed: 2, Gone: 3}, 31, model.SaveChanges{New: 1, Changed: 2, Gone: 3}},
		{library.Changes{New: 1, Gone: 3}, 30, model.SaveChanges{New: 1, Gone: 3, Warning: went}},
		{library.Changes{Emptied: 2}, 20, model.SaveChanges{}},
		{library.Changes{Emptied: 2}, 19, model.SaveChanges{Warning: emptied}},
		{library.Changes{Emptied: 2, Gone: 1}, 29, model.SaveChanges{Gone: 1, Warning: emptied}},
		{library.Changes{Emptied: 1}, 2, model.SaveChanges{}},
		{library.Changes{New: 1, Gone: -1}, 5, model.SaveChanges{New: 1}}, // a page that was gone turns out to have moved
		{library.Changes{New: 3}, 2, model.SaveChanges{New: 3}},           // one has been forgotten since
	} {
		if got := changesOf(site.Outcome{Changes: c.changes}, c.pages); *got != c.want {
			t.Errorf("%+v with %d pages: got %+v", c.changes, c.pages, *got)
		}
	}
}
