package jsonfile

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

const (
	lockWait = 5 * time.Second
	lockPoll = 5 * time.Millisecond
)

// Draft is the records of a locked file. Changes count only once they are saved.
type Draft[T any] struct {
	Records[T]
	file *File[T]
	err  error // from a Put, for Save to report
}

// Edit runs change while no other goroutine or process can write the file.
// It waits for the lock for five seconds at most.
func (f *File[T]) Edit(ctx context.Context, change func(*Draft[T]) error) error {
	if _, err := f.Read(); err != nil {
		return err
	}
	unlock, err := f.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()

	records, err := f.read(compareBytes)
	if err != nil {
		return err
	}
	draft := &Draft[T]{file: f}
	draft.byKey = make(map[string]record[T], len(records.byKey)+1)
	maps.Copy(draft.byKey, records.byKey)
	return change(draft)
}

// lock excludes this process's other goroutines first, and then other processes.
func (f *File[T]) lock(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return nil, f.Unavailable("cannot be written", err)
	}
	waiting, stop := context.WithTimeout(ctx, lockWait)
	defer stop()
	select {
	case f.editing <- struct{}{}:
	case <-waiting.Done():
		return nil, f.lockFailure(waiting.Err())
	}
	lock := flock.New(f.path + ".lock")
	if _, err := lock.TryLockContext(waiting, lockPoll); err != nil {
		<-f.editing
		return nil, f.lockFailure(err)
	}
	return func() {
		_ = lock.Unlock()
		<-f.editing
	}, nil
}

func (f *File[T]) lockFailure(cause error) error {
	switch {
	case errors.Is(cause, context.Canceled):
		return cause
	case errors.Is(cause, context.DeadlineExceeded):
		return f.Unavailable("is locked by another process", cause)
	}
	return f.Unavailable("cannot be written", cause)
}

// Put sets the record under key.
func (d *Draft[T]) Put(key string, value T) {
	replaced, err := d.byKey[key].replacedBy(value)
	d.byKey[key] = replaced
	d.err = errors.Join(d.err, err)
}

// Delete removes the record under key.
func (d *Draft[T]) Delete(key string) { delete(d.byKey, key) }

// Save replaces the file, durably and all at once. It is the last change to a draft.
func (d *Draft[T]) Save() error {
	f := d.file
	data := d.encode()
	if d.err == nil {
		d.err = replace(f.path, data)
	}
	if d.err != nil {
		return f.Unavailable("cannot be written", d.err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.current = snapshot[T]{records: d.Records, data: data}
	return nil
}

// replace swaps the file at path for one that holds data. The caller holds the lock.
func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// A rename would get around the owner's wish that the file stay as it is.
	if info, err := os.Stat(path); err == nil && info.Mode()&0o200 == 0 {
		return &fs.PathError{Op: "replace", Path: path, Err: fs.ErrPermission}
	}
	// The lock lets every writer use one name, so each clears away what a crash left.
	temporary := path + ".tmp"
	_ = os.Remove(temporary)
	if err := Create(temporary, data); err != nil {
		return err
	}
	// On Windows, a rename fails for as long as another process is reading the file. robustio retries it.
	if err := robustio.Rename(temporary, path); err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	if directory, err := os.Open(filepath.Dir(path)); err == nil {
		_ = directory.Sync() // not every system can
		_ = directory.Close()
	}
	return nil
}

// Create writes a new file durably, for its owner alone. It leaves nothing behind if it fails.
func Create(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}
