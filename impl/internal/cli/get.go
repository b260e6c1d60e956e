package cli

import (
	"io"
	"os"

	"github.com/schollz/progressbar/v3"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
)

type getCommand struct {
	URL    string  `arg:"" help:"A gemini, gopher, gophers, spartan, nex or finger URL."`
	Output string  `short:"o" help:"Write to this file, once the download is whole." placeholder:"FILE"`
	Input  *string `help:"Answer a prompt, or search a Gopher index." placeholder:"TEXT"`
}

func (c *getCommand) Run(s *session) error {
	start, err := s.Loader.Open(c.URL, c.Input)
	if err != nil {
		return err
	}
	if c.toStdout() && s.json {
		return mcptool.ArgumentError("--json needs --output, since the bytes would go to stdout too")
	}
	out, err := c.destination()
	if err != nil {
		return err
	}
	defer out.discard()

	bar := newBar(-1, "downloading", progressbar.OptionShowBytes(true))
	download, err := s.Reader.Get(s.ctx, newCall(), start, io.MultiWriter(out, bar))
	_ = bar.Finish()
	if err != nil {
		return err
	}
	if download.Saved {
		if err := out.keep(); err != nil {
			return err
		}
		if c.toStdout() && !download.Remarkable {
			return nil
		}
	}
	return s.printRead(download.Result)
}

func (c *getCommand) toStdout() bool { return c.Output == "" || c.Output == "-" }

func (c *getCommand) destination() (destination, error) {
	switch {
	case !c.toStdout():
		return openFile(c.Output)
	case isTerminal(os.Stdout):
		return new(terminal), nil
	}
	return stream{os.Stdout}, nil
}
