// Package jsonfile keeps records in a JSON file that several processes share.
// It never replaces a file that it cannot read, and keeps the members that it does not know.
package jsonfile

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// File is a JSON object whose members are all records of type T.
type File[T any] struct {
	path     string
	name     string // for messages, which never hold the path
	complete func(T) bool
	editing  chan struct{} // holds a token during an edit

	mu      sync.Mutex
	current snapshot[T]
}

// snapshot is the file as it was last read or written.
type snapshot[T any] struct {
	records Records[T]
	data    []byte
	info    fs.FileInfo // nil if it is too recent to tell a later change by
}

// isStill reports whether info describes the file that s was read from, unchanged.
func (s snapshot[T]) isStill(info fs.FileInfo) bool {
	if s.info == nil || !os.SameFile(s.info, info) {
		return false
	}
	return s.info.ModTime().Equal(info.ModTime()) && s.info.Size() == info.Size()
}

// changeTest is how a read tells whether the file has changed.
type changeTest int

const (
	compareInfo changeTest = iota
	compareBytes
)

// Open touches nothing on disk. A file with a record that is not complete counts as corrupt.
func Open[T any](path, name string, complete func(T) bool) *File[T] {
	return &File[T]{path: path, name: name, complete: complete, editing: make(chan struct{}, 1)}
}

// Read returns the records, and parses the file again only if it has changed.
// A missing file is empty. Read does not wait for an edit.
func (f *File[T]) Read() (Records[T], error) { return f.read(compareInfo) }

func (f *File[T]) read(test changeTest) (Records[T], error) {
	if f.path == "" {
		return Records[T]{}, f.Unavailable("has no place, because the user has no home directory", nil)
	}
	f.mu.Lock()
	defer f.mu.Unlock()

	info, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return Records[T]{}, nil
	}
	if err != nil {
		return Records[T]{}, f.Unavailable("cannot be read", err)
	}
	if test == compareInfo && f.current.isStill(info) {
		return f.current.records, nil
	}
	// File times are coarse: a file that has just changed can change again and look the same.
	const tick = 50 * time.Millisecond
	if time.Since(info.ModTime()).Abs() < tick {
		info = nil
	}
	data, err := robustio.ReadFile(f.path)
	if err != nil {
		return Records[T]{}, f.Unavailable("cannot be read", err)
	}
	records := f.current.records
	if f.current.data == nil || !bytes.Equal(data, f.current.data) {
		records, err = parse(data, f.complete)
		if err != nil {
			return Records[T]{}, f.Unavailable("is corrupt, and has been left as it is", err)
		}
	}
	f.current = snapshot[T]{records: records, data: data, info: info}
	return records, nil
}

// Unavailable logs the path and the cause, and returns a fault that holds neither.
func (f *File[T]) Unavailable(problem string, cause error) error {
	slog.Error("the "+f.name+" "+problem, "path", f.path, "error", cause)
	if pathError, ok := errors.AsType[*fs.PathError](cause); ok {
		problem += " (" + pathError.Err.Error() + ")"
	}
	return fault.New(model.CodeCertificateStoreUnavailable, "The %s %s.", f.name, problem).WithHint(fault.CheckStore)
}
