package feed

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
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
	store, logs, err := t.Follower.Followed(ctx)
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

	known := logs.ByName()
	var wanted []*proto.Target
	for _, url := range urls {
		scheme := uri.Split(url).Scheme
		start, err := t.openToFollow(url)
		switch {
		case scheme == "http" || scheme == "https":
			result.Skipped++
		case err != nil:
			fail(url, err)
		case known[feed.NameOf(start.URL)].URL != "":
			result.Known++
		default:
			known[feed.NameOf(start.URL)] = library.Feed{URL: start.URL}
			wanted = append(wanted, start)
		}
	}

	round := t.newRound(call)
	const atOnce = 8
	failures, err := fanout.InTurn(wanted, atOnce, call.Progress, func(start *proto.Target) error {
		_, _, err := round.Follow(ctx, store, start)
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

// Export returns every followed feed, even one that the settings rule out: an export is the user's backup.
func (t *Tool) Export(ctx context.Context) (exported []opml.Feed, err error) {
	_, logs, err := t.Follower.Followed(ctx)
	for _, log := range logs {
		exported = append(exported, opml.Feed{URL: log.URL, Title: log.Title})
	}
	slices.SortFunc(exported, func(a, b opml.Feed) int { return strings.Compare(a.URL, b.URL) })
	return exported, err
}
