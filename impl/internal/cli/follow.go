package cli

import (
	"fmt"
	"os"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/opml"
)

type libraryFollowCommand struct {
	URL string `arg:"" help:"A site, or its feed."`
}

func (c *libraryFollowCommand) Run(s *setup) error {
	return s.updateLibrary(newCall(), model.LibraryActionFollow, c.URL)
}

type libraryUnfollowCommand struct {
	URL string `arg:"" help:"The feed, as the list names it."`
}

func (c *libraryUnfollowCommand) Run(s *setup) error {
	return s.updateLibrary(newCall(), model.LibraryActionUnfollow, c.URL)
}

type libraryImportCommand struct {
	File *os.File `arg:"" help:"An OPML file, or - for standard input."`
}

func (c *libraryImportCommand) Run(s *setup) error {
	defer c.File.Close()
	urls, err := opml.Read(c.File)
	if err != nil {
		return err
	}
	call, finish := s.newCallWithProgress(feedProgress)
	imported, err := s.Feeds.Import(s.ctx, call, urls)
	finish()
	if err != nil {
		return err
	}

	if s.json {
		err = printJSON(imported)
	} else {
		for _, problem := range imported.Problems {
			complain("%s: %s: %s", problem.URL, problem.Code, problem.Message)
		}
		const counts = "followed: %d, followed already: %d, not on the small internet: %d, failed: %d\n"
		_, err = fmt.Printf(counts, imported.Followed, imported.Known, imported.Skipped, len(imported.Problems))
	}
	if err == nil && imported.Problems != nil {
		return errReported
	}
	return err
}

func (s *setup) exportFeeds() error {
	feeds, err := s.Feeds.Export(s.ctx)
	if err != nil {
		return err
	}
	return opml.Write(os.Stdout, feeds)
}
