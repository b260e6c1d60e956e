package cli

import (
	"cmp"
	"errors"

	"github.com/schollz/progressbar/v3"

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

func (c *librarySaveCommand) Run(s *session) error {
	c.Action = model.LibraryActionSave
	args, err := arguments(tools.SmolnetLibraryUpdate, c)
	if err != nil {
		return err
	}
	return s.save(args)
}

// save fails the command if the site may have closed, so that cron tells the user.
func (s *session) save(args model.LibraryUpdateArguments) error {
	bar := newBar(1, "pages", progressbar.OptionSetPredictTime(true))
	call := newCall()
	call.Progress = func(done, total int) {
		bar.ChangeMax(total + 1) // a bar that was once full stays so
		_ = bar.Set(done)
	}
	update, err := s.Librarian.SaveNow(s.ctx, call, args)
	_ = bar.Finish()
	if update == nil || err != nil && s.json {
		return err
	}
	if err := cmp.Or(s.print(update, plain.LibraryUpdateResult(update)), err); err != nil {
		return err
	}
	if update.Site.LastSave.Warning != "" {
		return errReported
	}
	return nil
}

type librarySyncCommand struct{}

// Run goes on after a site that fails, and then fails the command.
func (librarySyncCommand) Run(s *session) error {
	saves, err := s.Librarian.Saves(s.ctx)
	if err != nil {
		return err
	}
	var failure error
	for _, args := range saves {
		switch err := s.save(args); {
		case err == nil || errors.Is(err, errReported):
			failure = cmp.Or(failure, err)
		case fault.Is(err):
			complain("%s could not be brought up to date.", args.URL)
			failure = cmp.Or(failure, s.printFailure(newCall().ErrorResult(err)))
		default:
			return err
		}
	}
	return failure
}
