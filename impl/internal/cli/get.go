package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
)

type getCommand struct {
	URL    string  `arg:"" help:"A gemini, gopher, gophers, spartan, nex or finger URL."`
	Output string  `short:"o" help:"Write to this file, or to a new one in this folder." placeholder:"PATH"`
	Input  *string `help:"Answer a prompt, or search a Gopher index." placeholder:"TEXT"`
}

func (c *getCommand) Run(s *setup) error {
	start, err := s.Loader.Open(c.URL, c.Input)
	if err != nil {
		return err
	}
	if c.toStdout() && s.json {
		return mcptool.ArgumentError("--json needs --output, since the bytes would go to stdout too")
	}
	out, err := c.destination(start)
	if err != nil {
		return err
	}
	defer out.discard()

	spinner := newSpinner(
		progressbar.OptionShowBytes(true),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
	)
	download, err := s.Reader.Get(s.ctx, newCall(), start, io.MultiWriter(out, spinner))
	_ = spinner.Finish()
	if err != nil {
		return err
	}
	if !download.Saved {
		return s.printFailure(download.Result)
	}
	path, err := out.keep()
	if err != nil {
		return err
	}
	if c.toStdout() && !download.Remarkable {
		return nil
	}
	return c.report(s, download.Result.(*model.File), path)
}

func (c *getCommand) toStdout() bool { return c.Output == "" || c.Output == "-" }

func (c *getCommand) toFolder() bool {
	if c.toStdout() {
		return false
	}
	if os.IsPathSeparator(c.Output[len(c.Output)-1]) {
		return true
	}
	info, err := os.Stat(c.Output)
	return err == nil && info.IsDir()
}

// destination names a file in a folder after the URL that was typed, so that no redirect can choose the name.
func (c *getCommand) destination(start *proto.Target) (destination, error) {
	switch {
	case c.toFolder():
		return openInFolder(c.Output, safeName(start.Path))
	case !c.toStdout():
		return openFile(c.Output)
	case isTerminal(os.Stdout):
		return new(terminal), nil
	}
	return stream{os.Stdout}, nil
}

// report describes a download on stderr. A name that we chose goes to stdout, for a script to use.
func (c *getCommand) report(s *setup, saved *model.File, path string) error {
	if s.json {
		if c.toFolder() {
			saved.Note += " The file is " + path
		}
		return printJSON(saved)
	}
	for _, remark := range []string{saved.TOFUWarning, saved.ClientCertWarning} {
		if remark != "" {
			printRemarks(remark + "\n")
		}
	}
	printRemarks(fmt.Sprintf("%d bytes of %s from %s. %s\n", saved.Size, saved.MIMEType, saved.URL, saved.Note))
	if !c.toFolder() {
		return nil
	}
	_, err := fmt.Println(path)
	return err
}
