package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
)

type libraryExportCommand struct {
	URL    string `arg:"" optional:"" help:"A site in the library. Without one, the followed logs are printed as OPML."`
	Output string `short:"o" help:"Write the site's pages into this folder, which must be new or empty." placeholder:"DIR"`
}

func (c *libraryExportCommand) Run(s *setup) error {
	switch {
	case c.URL == "" && c.Output == "":
		return s.exportFeeds()
	case c.URL == "":
		return fault.BadArgument("output", "needs the URL of a site")
	case s.json == (c.Output != ""):
		return fault.BadArgument("output", "must name a folder for the site's pages, or be left out for --json")
	}
	export, err := s.Sites.Export(s.ctx, c.URL)
	if err != nil {
		return err
	}
	if s.json {
		return s.printPages(export)
	}
	if err := writeSite(s.ctx, export, c.Output); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Pages written: %d. They are listed in %s\n",
		len(export.Pages), filepath.Join(c.Output, contentsName))
	return nil
}

// printPages prints a line for each copy.
func (s *setup) printPages(export *site.Export) error {
	for _, page := range slices.Concat(export.Pages...) {
		document, err := export.Document(s.ctx, page)
		if err != nil {
			return err
		}
		line := &model.ExportedPage{
			URL:        page.URL,
			Title:      page.Title,
			SavedAt:    model.InstantOf(page.Read),
			GoneSince:  model.InstantOf(page.GoneSince),
			Earlier:    page.Earlier,
			Incomplete: page.Cutoff,
			Text:       document.Text.String(),
		}
		if err := printJSON(line); err != nil {
			return err
		}
	}
	return nil
}
