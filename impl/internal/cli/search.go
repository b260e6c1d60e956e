package cli

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/tools"
)

// searchFilter is the flags that both search commands have.
type searchFilter struct {
	Since   string   `json:"since" help:"Find only posts from this year, month or day on." placeholder:"DATE"`
	Until   string   `json:"until" help:"Find only posts up to this year, month or day." placeholder:"DATE"`
	Exclude []string `json:"exclude" sep:"none" help:"Leave out the URLs that start with this." placeholder:"PREFIX"`
}

type searchCommand struct {
	URL   string   `json:"url" arg:"" help:"Where to start. The walk stays at or below its directory."`
	Words []string `json:"-" arg:"" optional:"" help:"What to look for. Without words, the site's pages are listed."`
	Query string   `json:"query" kong:"-"`
	searchFilter
	MaxPages *int `json:"max_pages" help:"Request at most this many pages, which may be 0." placeholder:"N"`
	MaxDepth *int `json:"max_depth" help:"Follow at most this many links from the start." placeholder:"N"`
	Refresh  bool `json:"refresh" help:"Take every stored copy for old."`
	Limit    uint `json:"-" help:"Print at most this many hits or pages, instead of all." placeholder:"N"`
}

func (c *searchCommand) Run(s *setup) error {
	c.Query = strings.Join(c.Words, " ")
	args, err := arguments(tools.SmolnetSearch, c)
	if err != nil {
		return err
	}
	call, finish := s.newCallWithProgress(searchProgress)
	result, err := s.Search.SearchUpTo(s.ctx, call, args, c.limit())
	finish()
	if err != nil && s.ctx.Err() != nil && c.URL != "" {
		return c.printHitsSoFar(s, args)
	}
	if err != nil {
		return err
	}
	return s.print(result, plain.SearchResult(result))
}

// printHitsSoFar answers an interrupted search from the pages that it has stored. The command still fails.
func (c *searchCommand) printHitsSoFar(s *setup, args model.SearchArguments) error {
	args.MaxPages = new(0)
	args.Refresh = false
	result, err := s.Search.SearchUpTo(context.WithoutCancel(s.ctx), newCall(), args, c.limit())
	if err != nil {
		return s.ctx.Err()
	}
	if err := s.print(result, plain.SearchResult(result)); err != nil {
		return err
	}
	complain("interrupted, so this is only from the pages read so far. To read on, repeat the command with --max-pages.")
	return errReported
}

func (c *searchCommand) limit() int {
	const all = math.MaxInt32
	return int(min(cmp.Or(c.Limit, all), all))
}

type librarySearchCommand struct {
	Words []string `arg:"" help:"What to look for."`
	searchFilter
	Limit uint `default:"10" help:"Print at most this many hits; 0 prints all." placeholder:"N"`
}

func (c *librarySearchCommand) Run(s *setup) error {
	command := searchCommand{Words: c.Words, searchFilter: c.searchFilter, Limit: c.Limit}
	return command.Run(s)
}
