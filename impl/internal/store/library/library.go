// Package library keeps the pages that searches and saves have read, and answers queries about them.
// It is one SQLite file, which several processes may share. Queries are never written to it.
package library

import (
	"context"
	"errors"
	"os"
	"sync"
)

// InMemory is the path of a library that lasts as long as the process.
const InMemory = ":memory:"

// maxMemoryBytes is the size limit of a store in memory.
const maxMemoryBytes = 32 << 20

// Library opens its stores on first use.
type Library struct {
	path     string
	maxBytes int64

	mu           sync.Mutex
	file, memory *Store
	closed       bool
}

// New returns the library at path, which is empty if the user has no place for one. It does no I/O.
func New(path string, maxBytes int64) *Library {
	return &Library{path: path, maxBytes: maxBytes}
}

// Open returns the store at the library's path. Work that must last uses this.
// After a failure, the next call tries again.
func (l *Library) Open(ctx context.Context) (*Store, error) {
	if l.path == InMemory {
		return l.OpenMemory(ctx)
	}
	return l.openOnce(&l.file, func() (*Store, error) { return openFile(ctx, l.path, l.maxBytes) })
}

// Exists reports whether there may be anything to read, without creating the file.
func (l *Library) Exists() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.file != nil || l.memory != nil || l.path == InMemory {
		return l.file != nil || l.memory != nil
	}
	_, err := os.Stat(l.path)
	return err == nil
}

// OpenMemory returns the store for work that can do without the file, once that has failed with a Problem.
func (l *Library) OpenMemory(ctx context.Context) (*Store, error) {
	return l.openOnce(&l.memory, func() (*Store, error) { return openMemory(ctx, min(l.maxBytes, maxMemoryBytes)) })
}

func (l *Library) openOnce(store **Store, open func() (*Store, error)) (*Store, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil, context.Canceled
	}
	if *store != nil && (*store).isReplaced() {
		(*store).retired.Store(true)
		(*store).db.Close()
		*store = nil
	}
	var err error
	if *store == nil {
		*store, err = open()
	}
	return *store, err
}

// Use runs work that can do without the file. If opening the file or the work fails with a Problem,
// Use runs the work again on a store in memory, and gives it that problem to mention.
func (l *Library) Use(ctx context.Context, work func(store *Store, problem error) error) error {
	store, problem := l.Open(ctx)
	if problem == nil {
		problem = work(store, nil)
	}
	if !IsProblem(problem) || l.path == InMemory {
		return problem
	}
	store, err := l.OpenMemory(ctx)
	if err != nil {
		return err
	}
	return work(store, problem)
}

// Close closes whatever was opened.
func (l *Library) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	var errs []error
	for _, store := range []*Store{l.file, l.memory} {
		if store != nil {
			errs = append(errs, store.db.Close())
		}
	}
	return errors.Join(errs...)
}
