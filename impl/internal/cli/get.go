package cli

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/schollz/progressbar/v3"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/read"
)

type getCommand struct {
	URL    string  `arg:"" help:"A gemini, gopher, gophers, spartan, nex or finger URL."`
	Output string  `short:"o" help:"Write to this file, once the download is whole." placeholder:"FILE"`
	Input  *string `help:"Answer a prompt, or search a Gopher index." placeholder:"TEXT"`
}

func (c *getCommand) Run(s *session) error {
	start, err := s.Schemes.Open(c.URL, c.Input)
	if err != nil {
		return err
	}
	toStdout := c.Output == "" || c.Output == "-"
	if toStdout && s.json {
		return mcptool.ArgumentError("--json needs --output, since the bytes would go to stdout too")
	}
	var out destination = stream{os.Stdout}
	switch {
	case !toStdout:
		if out, err = openFile(c.Output); err != nil {
			return err
		}
	case isTerminal(os.Stdout):
		out = new(terminal)
	}
	defer out.discard()

	bar := newBar(-1, "downloading", progressbar.OptionShowBytes(true))
	trail, err := s.Schemes.Follow(start, func(hop *resource.Resource) (pipeline.Response, error) {
		return hop.Client.Stream(s.ctx, hop.Request, io.MultiWriter(out, bar))
	})
	_ = bar.Finish()
	if err != nil {
		return err
	}
	if answer := read.NotContent(trail, 0); answer != nil {
		return s.print(answer)
	}
	if err := out.keep(); err != nil {
		return err
	}
	saved := &model.File{Origin: trail.Origin, MIMEType: trail.Response.Media.Type, Size: int(trail.Response.Streamed), Note: "Saved."}
	if trail.Response.Security.NoCloseNotify {
		saved.Note = "Saved, but TLS ended without close_notify, so the end may be missing."
	} else if toStdout && trail.Origin.TOFUWarning == "" {
		return nil
	}
	return s.print(saved)
}

// destination takes a download. After keep, discard does nothing.
type destination interface {
	io.Writer
	keep() error
	discard()
}

// stream is a pipe or a device, which gets the bytes as they come.
type stream struct{ *os.File }

func (stream) keep() error { return nil }
func (stream) discard()    {}

// partialFile takes the place of its target only when it is whole.
type partialFile struct {
	*os.File
	target string
}

func openFile(path string) (destination, error) {
	mode := os.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode(); !mode.IsRegular() {
			device, err := os.OpenFile(path, os.O_WRONLY, 0)
			return stream{device}, err
		}
		resolved, _ := filepath.EvalSymlinks(path)
		path = cmp.Or(resolved, path)
	}
	file, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".gopher-mcp-"+rand.Text()+".part"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return partialFile{file, path}, nil
}

func (f partialFile) keep() error {
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), f.target)
}

func (f partialFile) discard() {
	_ = f.Close()
	_ = os.Remove(f.Name())
}

// terminal shows sanitized text, once it is all there.
type terminal struct{ received bytes.Buffer }

var errNotForTerminal = errors.New("this is binary or too long for a terminal; use --output or a pipe")

func (t *terminal) Write(p []byte) (int, error) {
	const most = 16 << 20
	if t.received.Len() > most || t.received.Len() == 0 && content.Sniff(p) != "" {
		return 0, errNotForTerminal
	}
	return t.received.Write(p)
}

func (t *terminal) keep() error {
	_, err := fmt.Print(content.UnixLines(content.Sanitize(content.Charset{}.Decode(t.received.String()).Text)))
	return err
}

func (*terminal) discard() {}
