package cli

import (
	"math"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/tools"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/search"
)

type searchCommand struct {
	URL      string   `json:"url" arg:"" help:"Where to start. The walk stays at or below its directory."`
	Words    []string `json:"-" arg:"" optional:"" help:"What to look for. Without words, the site's pages are listed."`
	Query    string   `json:"query" kong:"-"`
	Since    string   `json:"since" help:"Find only posts from this year, month or day on." placeholder:"DATE"`
	Until    string   `json:"until" help:"Find only posts up to this year, month or day." placeholder:"DATE"`
	MaxPages *int     `json:"max_pages" help:"Request at most this many pages, which may be 0." placeholder:"N"`
	MaxDepth *int     `json:"max_depth" help:"Follow at most this many links from the start." placeholder:"N"`
	Exclude  []string `json:"exclude" sep:"none" help:"Leave out the URLs that start with this." placeholder:"PREFIX"`
	Refresh  bool     `json:"refresh" help:"Take every stored copy for old."`
	Limit    uint     `json:"-" help:"Print at most this many hits, instead of all." placeholder:"N"`
}

func (c *searchCommand) Run(s *session) error {
	c.Query = strings.Join(c.Words, " ")
	args, err := arguments(tools.SmolnetSearch, c)
	if err != nil {
		return err
	}
	limit := math.MaxInt32
	if c.Limit > 0 {
		limit = int(min(c.Limit, math.MaxInt32))
	}
	bar := newBar(max(search.MaxRequests(args), 1), "pages")
	call := newCall()
	call.Progress = progressOn(bar)
	result, err := s.Search.SearchUpTo(s.ctx, call, args, limit)
	_ = bar.Finish()
	if err != nil {
		return err
	}
	return s.print(result, plain.SearchResult(result))
}

type librarySearchCommand struct {
	Words   []string `arg:"" help:"What to look for."`
	Since   string   `help:"Find only posts from this year, month or day on." placeholder:"DATE"`
	Until   string   `help:"Find only posts up to this year, month or day." placeholder:"DATE"`
	Exclude []string `sep:"none" help:"Leave out the URLs that start with this." placeholder:"PREFIX"`
	Limit   uint     `default:"10" help:"Print at most this many hits; 0 prints all." placeholder:"N"`
}

func (c *librarySearchCommand) Run(s *session) error {
	command := searchCommand{Words: c.Words, Since: c.Since, Until: c.Until, Exclude: c.Exclude, Limit: c.Limit}
	return command.Run(s)
}
