package cli

import (
	"errors"
	"io/fs"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

type libraryCommand struct {
	Search librarySearchCommand `cmd:"" help:"Search everything that the library holds, with no request."`
	Save   librarySaveCommand   `cmd:"" help:"Read a whole site into the library, or bring it up to date."`
	Sync   librarySyncCommand   `cmd:"" help:"Bring every saved site up to date."`
	List   libraryListCommand   `cmd:"" help:"List what the library holds."`
	Export libraryExportCommand `cmd:"" help:"Write a site as files, or print the followed logs as OPML."`
	Backup libraryBackupCommand `cmd:"" help:"Copy the whole library into a new file."`
	Forget libraryForgetCommand `cmd:"" help:"Remove a site, or a page or directory of a saved one."`

	Follow   libraryFollowCommand   `cmd:"" help:"Follow a log, so that feed lists its new posts."`
	Unfollow libraryUnfollowCommand `cmd:"" help:"Stop following a log."`
	Import   libraryImportCommand   `cmd:"" help:"Follow the feeds in an OPML file."`
}

type libraryListCommand struct{}

func (libraryListCommand) Run(s *setup) error {
	list, err := s.Librarian.List(s.ctx, newCall())
	if err != nil {
		return err
	}
	return s.print(list, plain.LibraryListResult(list))
}

type libraryBackupCommand struct {
	File string `arg:"" help:"Where to write it. No file is replaced."`
}

func (c *libraryBackupCommand) Run(s *setup) error {
	if c.File == "-" {
		return fault.Invalid("A backup needs a file, and cannot go to stdout.")
	}
	store, err := s.Sites.Library.Open(s.ctx)
	if err != nil {
		return err
	}
	if store.InMemory() {
		return fault.Invalid("The library is in memory, so there is nothing to back up.")
	}
	err = store.BackUp(s.ctx, c.File)
	if errors.Is(err, fs.ErrExist) {
		return fault.Invalid("That file exists, and was left as it is.").Then("Name a new one.")
	}
	if err == nil {
		printRemarks("The library is backed up.\n")
	}
	return err
}

type libraryForgetCommand struct {
	URL string `arg:"" help:"The site as the list names it, or a part of it."`
	confirmation
}

func (c *libraryForgetCommand) Run(s *setup) error {
	return s.updateLibrary(c.newCall(s), model.LibraryActionForget, c.URL)
}

func (s *setup) updateLibrary(call tool.Call, action model.LibraryAction, url string) error {
	update, err := s.Librarian.Update(s.ctx, call, model.LibraryUpdateArguments{Action: action, URL: url})
	if err != nil {
		return err
	}
	return s.print(update, plain.LibraryUpdateResult(update))
}
