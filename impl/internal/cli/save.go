package cli

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/tools"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

type librarySaveCommand struct {
	Action   model.LibraryAction `json:"action" kong:"-"`
	URL      string              `json:"url" arg:"" help:"Where to start. The save stays at or below its directory."`
	MaxPages *int                `json:"max_pages" help:"Keep at most this many pages; 2000 at first." placeholder:"N"`
	Exclude  []string            `json:"exclude" sep:"none" help:"Leave out URLs with this start." placeholder:"PREFIX"`
}

func (c *librarySaveCommand) Run(s *setup) error {
	c.Action = model.LibraryActionSave
	args, err := arguments(tools.SmolnetLibraryUpdate, c)
	if err != nil {
		return err
	}
	update, err := s.save(args)
	return s.printSave(update, err)
}

type librarySyncCommand struct{}

// Run goes on after a site that fails, and then fails the command.
func (librarySyncCommand) Run(s *setup) error {
	saves, err := s.Librarian.Saves(s.ctx)
	if err != nil {
		return err
	}
	var failure error
	synced := 0
	for args := range saves {
		synced++
		update, err := s.save(args)
		if update != nil && s.ctx.Err() != nil {
			update.NextStep = "To go on, with the other sites too, run: gopher-mcp library sync"
		}
		err = s.printSave(update, err)
		if fault.Is(err) {
			err = s.printFailure(newCall().ErrorResult(err))
		}
		if err != nil && !errors.Is(err, errReported) {
			return err
		}
		if s.ctx.Err() != nil {
			return errReported
		}
		failure = cmp.Or(failure, err)
	}
	if synced == 0 && isTerminal(os.Stderr) {
		printRemarks("No site is saved, or each is being saved already.\n")
	}
	return failure
}

func (s *setup) save(args model.LibraryUpdateArguments) (*model.LibraryUpdate, error) {
	call, finish := s.newCallWithProgress(saveProgress)
	defer finish()
	return s.Librarian.SaveNow(s.ctx, call, args)
}

// printSave fails the command if the site may have closed, so that cron tells the user.
func (s *setup) printSave(update *model.LibraryUpdate, failure error) error {
	if update == nil || fault.Is(failure) && s.json {
		return failure
	}
	if err := s.printUpdate(update); err != nil {
		return err
	}
	isInterrupted := errors.Is(failure, context.Canceled) // the update says how to go on
	mayHaveClosed := failure == nil && update.Site.LastSave.Warning != ""
	if isInterrupted || mayHaveClosed {
		return errReported
	}
	return failure
}

// printUpdate puts the remarks after the site that they are about, since a sync has many.
func (s *setup) printUpdate(update *model.LibraryUpdate) error {
	if s.json {
		return printJSON(update)
	}
	form := plain.LibraryUpdateResult(update)
	defer printRemarks(form.Ours())
	return printPage(form.Theirs())
}
