// Package feed is smolnet_feed, and the actions that follow a log.
package feed

import (
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/follow"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// maxLimit is far more entries than a result has room for.
const maxLimit = 10_000

const useUntil = "To go further back, set until to the date of the last entry, and start again at offset 0."

// Tool reads and follows feeds.
type Tool struct{ Follower *follow.Follower }

func (t *Tool) newRound(call tool.Call) *follow.Round {
	return &follow.Round{Follower: t.Follower, Deadline: call.Deadline, StartBy: call.StartBy(), Progress: call.Progress}
}

// A Listing is a result, and what its problems do not tell a program.
type Listing struct {
	*model.Feed
	// NoneRead is set if feeds were tried, and each failed or was no feed.
	NoneRead bool
}

// Feed is smolnet_feed. A feed that fails is reported, and does not fail the others.
func (t *Tool) Feed(ctx context.Context, call tool.Call, args model.FeedArguments) (*model.Feed, error) {
	listing, err := t.List(ctx, call, args)
	return listing.Feed, err
}

// List is Feed for a command, which has an exit status to choose.
func (t *Tool) List(ctx context.Context, call tool.Call, args model.FeedArguments) (Listing, error) {
	dates, err := date.ParseRange(args.Since, args.Until)
	if err != nil {
		return Listing{}, err
	}
	if args.Offset >= feed.MaxEntries {
		return Listing{}, fault.Invalid("The offset must be below %d.", feed.MaxEntries).Then(useUntil)
	}
	r := &report{
		Feed:         new(model.Feed),
		call:         call,
		round:        t.newRound(call),
		wanted:       follow.Selection{Range: dates, Offset: args.Offset, Limit: min(args.Limit, maxLimit)},
		excerptChars: args.ExcerptChars,
	}
	if args.Refresh {
		r.round.Cache = pipeline.Refresh
	}
	if len(args.URLs) == 0 {
		err = r.listUnread(ctx)
	} else {
		err = r.list(ctx, args.URLs)
	}
	if err != nil {
		return Listing{}, err
	}
	return Listing{Feed: r.Feed, NoneRead: r.noneRead}, nil
}

func (r *report) list(ctx context.Context, urls []string) error {
	list, outcomes, err := r.round.List(ctx, r.sourcesOf(urls), r.wanted)
	if err != nil {
		return err
	}
	r.describe(outcomes)
	return r.fill(ctx, list)
}

// sourcesOf leaves out a URL that is given twice.
func (r *report) sourcesOf(urls []string) (sources []follow.Source) {
	loader := r.round.Loader
	isGiven := map[string]bool{}
	for _, url := range urls {
		target, err := loader.Open(url, nil)
		if err != nil {
			sources = append(sources, follow.Source{URL: uri.Public(url), Err: err})
		} else if !isGiven[target.Key] {
			isGiven[target.Key] = true
			err := r.call.CheckPostAmongMany(loader, target, r.round.Cache)
			sources = append(sources, follow.Source{URL: target.URL, Target: target, Err: err})
		}
	}
	return sources
}

// listUnread checks the followed logs first. It marks nothing, so a lost reply loses no post.
func (r *report) listUnread(ctx context.Context) error {
	store, logs, err := r.round.Followed(ctx)
	if err != nil {
		return err
	}
	if len(logs) == 0 {
		r.NextStep = r.call.Word(fault.FollowFirst)
		return nil
	}

	// A later offset goes on in the list that the first call made.
	if r.wanted.Offset == 0 || r.round.Cache == pipeline.Refresh || r.call.ForPerson {
		outcomes, err := r.round.Check(ctx, store, logs, r.wanted.Since)
		if err != nil {
			return err
		}
		r.describe(outcomes)
		r.Checked = len(outcomes)
		r.NotReached = len(logs) - len(outcomes)
	}
	if r.NotReached > 0 {
		r.advise("Ask again to check the feeds that were not reached: they go first.")
	}

	list, err := follow.Unread(ctx, store, r.round.Allowed(logs), r.wanted)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(list.Entries, func(entry follow.Entry) bool { return !entry.IsRead }) {
		r.Mark = strings.Repeat("0", library.MarkLength) // keeps its room
		if !r.call.ForPerson {                           // whose command marks them itself
			r.advise(r.call.Word(fault.MarkRead))
		}
	}
	if err := r.fill(ctx, list); err != nil {
		return err
	}
	r.Mark, err = follow.NewMark(ctx, store, list.Entries[:len(r.Entries)])
	return err
}
