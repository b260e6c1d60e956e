package feed

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/opml"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Import follows each URL that is not followed yet. One that fails does not stop the others.
func (t *Tool) Import(ctx context.Context, call tool.Call, urls []string) (*model.FeedImport, error) {
	_, feeds, err := t.followed(ctx)
	if err != nil {
		return nil, err
	}
	known := map[string]bool{}
	for _, f := range feeds {
		for _, url := range append(f.Pages, f.URL) {
			known[place.Canonical(url)] = true
		}
	}

	result := new(model.FeedImport)
	var wanted []string
	for _, url := range urls {
		switch scheme := uri.Split(url).Scheme; {
		case scheme == "http" || scheme == "https":
			result.Skipped++
		case known[place.Canonical(url)]:
			result.Known++
		default:
			known[place.Canonical(url)] = true
			wanted = append(wanted, url)
		}
	}

	const atOnce = 8
	failures, err := fanout.InTurn(wanted, atOnce, call.Progress, func(url string) error {
		_, err := t.Follow(ctx, call, url)
		return err
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	for i, err := range failures {
		if err == nil {
			result.Followed++
			continue
		}
		failure := fault.From(err)
		problem := model.FeedProblem{Code: failure.Code, Message: failure.Message}
		problem.URL = call.Budget.Quote(uri.Public(wanted[i]))
		result.Problems = append(result.Problems, problem)
	}
	return result, nil
}

// Export returns every followed feed, even one that the settings rule out: an export is the user's backup.
func (t *Tool) Export(ctx context.Context) (exported []opml.Feed, err error) {
	_, feeds, err := t.followed(ctx)
	for _, f := range feeds {
		exported = append(exported, opml.Feed{URL: f.URL, Title: f.Title})
	}
	slices.SortFunc(exported, func(a, b opml.Feed) int { return strings.Compare(a.URL, b.URL) })
	return exported, err
}
