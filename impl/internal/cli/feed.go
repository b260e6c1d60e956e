package cli

import (
	"context"
	"math"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/tools"
)

type feedCommand struct {
	URLs         []string `json:"urls" arg:"" optional:"" name:"url" help:"Sites or their feeds; else the followed ones."`
	Since        *string  `json:"since" help:"List only posts from this date or RFC 3339 instant on." placeholder:"DATE"`
	Until        *string  `json:"until" help:"List only posts up to this date or instant." placeholder:"DATE"`
	Limit        *int     `json:"limit" help:"List at most this many posts." placeholder:"N"`
	Offset       *int     `json:"offset" help:"Skip this many posts." placeholder:"N"`
	ExcerptChars *int     `json:"excerpt_chars" help:"Print this many characters of each post." placeholder:"N"`
	KeepUnread   bool     `json:"-" help:"Do not mark the posts of followed feeds as read."`
}

func (c *feedCommand) Run(s *setup) error {
	args, err := arguments(tools.SmolnetFeed, c)
	if err != nil {
		return err
	}
	if len(args.URLs) == 0 && c.Limit == nil {
		args.Limit = math.MaxInt
	}
	call, finish := s.newCallWithProgress(feedProgress)
	listing, err := s.Feeds.List(s.ctx, call, args)
	finish()
	if err != nil && s.ctx.Err() != nil && len(args.URLs) == 0 {
		listing.Feed, err = s.unreadSoFar(args)
	}
	if err != nil {
		return err
	}

	result := listing.Feed
	mark := result.Mark
	result.Mark = ""
	willMark := mark != "" && !c.KeepUnread && s.ctx.Err() == nil
	if willMark && args.Since == "" { // the list is about to lose these entries, so the offset would skip others
		result.NextOffset = 0
	}
	if err := s.print(result, plain.FeedResult(result)); err != nil {
		return err
	}
	if willMark { // only now, so that what could not be printed stays unread
		if _, err := s.Feeds.MarkRead(s.ctx, mark); err != nil {
			return err
		}
	}
	if listing.NoneRead && len(result.Entries) == 0 {
		return errReported
	}
	return s.ctx.Err() // an interrupted list is not whole
}

// unreadSoFar answers an interrupted command from the posts that are stored. It has no time, so it makes no request.
func (s *setup) unreadSoFar(args model.FeedArguments) (*model.Feed, error) {
	call := newCall()
	call.Deadline = time.Now()
	result, err := s.Feeds.Feed(context.WithoutCancel(s.ctx), call, args)
	if err != nil {
		return nil, s.ctx.Err()
	}
	return &model.Feed{Entries: result.Entries, Omitted: result.Omitted}, nil // the rest is about its lack of time
}
