package cli

import (
	"encoding/json"
	"math"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/tools"
	"github.com/gophermcp/gopher-mcp/impl/internal/crawl"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/read"
)

// arguments passes a command's flags through its tool's schema, which has the defaults and the limits.
func arguments[In any](t mcptool.Tool[In], flags any) (in In, err error) {
	data, err := json.Marshal(flags)
	if err != nil {
		return in, err
	}
	return t.Decode(data)
}

type readCommand struct {
	URL      string  `json:"url" arg:"" help:"A gemini, gopher, gophers, spartan, nex or finger URL."`
	Format   *string `json:"format" help:"One of text, links or outline."`
	Find     *string `json:"find" help:"Print only the passages that hold this phrase." placeholder:"PHRASE"`
	Section  *string `json:"section" help:"Print only the part under this heading." placeholder:"HEADING"`
	Input    *string `json:"input" help:"Answer a prompt, or search a Gopher index." placeholder:"TEXT"`
	Charset  *string `json:"charset" help:"Decode as this charset, such as cp437."`
	Offset   *int    `json:"offset" help:"Start at this character." placeholder:"N"`
	MaxChars *int    `json:"max_chars" help:"Print at most this many characters, instead of all." placeholder:"N"`
}

func (c *readCommand) Run(s *session) error {
	args, err := arguments(tools.SmolnetRead, c)
	if err != nil {
		return err
	}
	if c.MaxChars == nil {
		args.MaxChars = math.MaxInt
	}
	result, _ := read.Reader{Schemes: s.Schemes, ForPerson: true}.Read(s.ctx, args)
	return s.print(result)
}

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
	result := crawl.New(s.Schemes).Search(s.ctx, args, crawl.Call{Patient: true, Progress: func(done, _ int) { _ = bar.Set(done) }})
	_ = bar.Finish()
	return s.print(result)
}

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
	result, err := feed.Merger{Schemes: s.Schemes}.Merge(s.ctx, args, func(done, _ int) { _ = bar.Set(done) })
	_ = bar.Finish()
	if err == nil {
		err = s.print(result)
	}
	if err == nil && len(result.Entries) == 0 && len(result.Problems) == len(args.URLs) {
		return errReported
	}
	return err
}
