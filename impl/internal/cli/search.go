package cli

import "github.com/gophermcp/gopher-mcp/generated/tools"

type searchCommand struct {
	URL      string `json:"url" arg:"" help:"Where to start. The walk stays at or below its directory."`
	Query    string `json:"query" arg:"" optional:"" help:"The phrase to look for. Without it, the site's pages are listed."`
	MaxPages *int   `json:"max_pages" help:"Read at most this many pages." placeholder:"N"`
	MaxDepth *int   `json:"max_depth" help:"Follow at most this many links from the start." placeholder:"N"`
}

func (c *searchCommand) Run(s *session) error {
	args, err := arguments(tools.SmolnetSearch, c)
	if err != nil {
		return err
	}
	bar := newBar(args.MaxPages, "pages")
	call := newCall()
	call.Progress = progressOn(bar)
	result, err := s.Search.Search(s.ctx, call, args)
	_ = bar.Finish()
	if err != nil {
		return err
	}
	return s.print(result, plain.SearchResult(result))
}
