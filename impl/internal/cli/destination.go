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

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// destination takes a download. After keep, discard does nothing.
type destination interface {
	io.Writer
	// keep returns the path of the file that it made, if it made one.
	keep() (path string, err error)
	discard()
}

// stream is a pipe or a device, which gets the bytes as they come.
type stream struct{ *os.File }

func (stream) keep() (string, error) { return "", nil }
func (stream) discard()              {}

// partialFile gets its name only when it is whole.
type partialFile struct {
	*os.File
	target string
	// keepsOld is set if a file at target is left alone, and this one is numbered instead.
	keepsOld bool
}

// openFile returns the destination that replaces the file at path, or writes to the device there.
func openFile(path string) (destination, error) {
	info, err := os.Stat(path)
	if err != nil {
		return newPartialFile(path, 0o666)
	}
	if !info.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		return stream{device}, err
	}
	resolved, _ := filepath.EvalSymlinks(path)
	return newPartialFile(cmp.Or(resolved, path), info.Mode())
}

// openInFolder returns the destination that adds a file to a folder, and replaces none.
func openInFolder(folder, name string) (destination, error) {
	file, err := newPartialFile(filepath.Join(folder, name), 0o666)
	if err != nil {
		return nil, err
	}
	file.keepsOld = true
	return file, nil
}

func newPartialFile(target string, mode os.FileMode) (*partialFile, error) {
	partial := filepath.Join(filepath.Dir(target), ".gopher-mcp-"+rand.Text()+".part")
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", target, errors.Unwrap(err))
	}
	return &partialFile{File: file, target: target}, nil
}

func (f *partialFile) keep() (path string, err error) {
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return "", err
	}
	path = f.target
	if f.keepsOld {
		path, err = claimName(path)
		if err != nil {
			return "", err
		}
	}
	return path, robustio.Rename(f.Name(), path)
}

func (f *partialFile) discard() {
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

func (t *terminal) keep() (string, error) {
	decoded := text.DecodeFile(t.received.String())
	_, err := fmt.Print(text.UnixLines(text.Sanitize(decoded)))
	return "", err
}

func (*terminal) discard() {}
