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

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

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
		mode = info.Mode()
		if !mode.IsRegular() {
			device, err := os.OpenFile(path, os.O_WRONLY, 0)
			return stream{device}, err
		}
		resolved, _ := filepath.EvalSymlinks(path)
		path = cmp.Or(resolved, path)
	}
	partial := filepath.Join(filepath.Dir(path), ".gopher-mcp-"+rand.Text()+".part")
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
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
	if t.received.Len() > most || t.received.Len() == 0 && text.Sniff(p) != "" {
		return 0, errNotForTerminal
	}
	return t.received.Write(p)
}

func (t *terminal) keep() error {
	decoded := text.Charset{}.Decode(t.received.String())
	_, err := fmt.Print(text.UnixLines(text.Sanitize(decoded.Text)))
	return err
}

func (*terminal) discard() {}
