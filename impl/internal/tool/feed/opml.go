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
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Import follows each URL that is not followed yet. One that fails does not stop the others.
func (t *Tool) Import(ctx context.Context, call tool.Call, urls []string) (*model.FeedImport, error) {
	store, feeds, err := t.followed(ctx)
	if err != nil {
		return nil, err
	}
	result := new(model.FeedImport)
	fail := func(url string, err error) {
		failure := fault.From(err)
		problem := model.FeedProblem{Code: failure.Code, Message: failure.Message}
		problem.URL = call.Budget.Quote(uri.Public(url))
		result.Problems = append(result.Problems, problem)
	}

	known := canonicalURLsOf(feeds)
	var wanted []*proto.Target
	for _, url := range urls {
		scheme := uri.Split(url).Scheme
		start, err := t.openToFollow(url)
		switch {
		case scheme == "http" || scheme == "https":
			result.Skipped++
		case err != nil:
			fail(url, err)
		case known[place.Canonical(start.URL)]:
			result.Known++
		default:
			known[place.Canonical(start.URL)] = true
			wanted = append(wanted, start)
		}
	}

	const atOnce = 8
	failures, err := fanout.InTurn(wanted, atOnce, call.Progress, func(start *proto.Target) error {
		_, err := t.followNew(ctx, call, store, start)
		return err
	})
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	for i, err := range failures {
		if err != nil {
			fail(wanted[i].URL, err)
		} else {
			result.Followed++
		}
	}
	return result, nil
}

// canonicalURLsOf returns those that were followed, and those that were found from them.
func canonicalURLsOf(feeds []library.Feed) map[string]bool {
	urls := map[string]bool{}
	for _, f := range feeds {
		urls[place.Canonical(f.URL)] = true
		for _, url := range f.Pages {
			urls[place.Canonical(url)] = true
		}
	}
	return urls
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
