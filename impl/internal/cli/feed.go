package cli

import "github.com/gophermcp/gopher-mcp/generated/tools"

type feedCommand struct {
	URLs  []string `json:"urls" arg:"" name:"url" help:"Gemlog indexes, dated Gopher menus, Atom or RSS feeds."`
	Since *string  `json:"since" help:"List only posts from this date or RFC 3339 instant on." placeholder:"DATE"`
	Limit *int     `json:"limit" help:"List at most this many posts." placeholder:"N"`
}

func (c *feedCommand) Run(s *session) error {
	args, err := arguments(tools.SmolnetFeed, c)
	if err != nil {
		return err
	}
	bar := newBar(len(args.URLs), "feeds")
	call := newCall()
	call.Progress = progressOn(bar)
	result, err := s.Feeds.Feed(s.ctx, call, args)
	_ = bar.Finish()
	if err != nil {
		return err
	}
	if err := s.print(result, plain.FeedResult(result)); err != nil {
		return err
	}
	if len(result.Entries) == 0 && len(result.Problems) == len(args.URLs) {
		return errReported
	}
	return nil
}
