package library

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
)

// Each connection has a cache of its own, which SQLite's allocator may hold in four times its size.
const (
	maxConnections = 3
	cacheKiB       = 2048
	// The one that writes may keep more blocks, since to spill them it must sync the journal and lock readers out.
	spillBlocks = 256
)

// connectionSettings holds nothing that writes to the file, which may turn out not to be ours.
// They keep SQLite's rollback journal, and not a write-ahead log: between transactions, the one file is then
// the whole library, which can be copied, replaced or removed, and read from a folder that cannot be written.
func connectionSettings() string {
	return url.Values{
		"_txlock": {"immediate"},
		"_pragma": {
			"busy_timeout(500)", // short, so that whileLocked can notice a cancelled call
			"foreign_keys(on)",
			"secure_delete(on)",
			"temp_store(memory)",
			"trusted_schema(off)",
			fmt.Sprintf("cache_size(-%d)", cacheKiB),
			fmt.Sprintf("cache_spill(%d)", spillBlocks),
		},
	}.Encode()
}

func openMemory(ctx context.Context, maxBytes int64) (*Store, error) {
	// Each connection to memory would be a database of its own.
	return connect(ctx, newStore(InMemory, maxBytes), InMemory, 1)
}

func openFile(ctx context.Context, path string, maxBytes int64) (*Store, error) {
	s := newStore(path, maxBytes)
	if path == "" {
		return nil, s.explain(ctx, ErrUnwritable)
	}
	info, err := s.createFile()
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	s.file = info
	location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(s.path), "/")}
	if _, err := connect(ctx, s, location.String(), maxConnections); err != nil {
		return nil, err
	}
	if owners := info.Mode().Perm() & 0o700; owners != info.Mode().Perm() {
		_ = os.Chmod(s.path, owners) // it fails where modes mean nothing, or the file is another user's
	}
	return s, nil
}

func isWritable(file fs.FileInfo) bool { return file.Mode()&0o200 != 0 }

// createFile makes an empty file for its owner alone, if there is none. SQLite gives its journal the same mode.
// It never opens a file that exists: closing that would release every lock that this process has on it.
func (s *Store) createFile() (fs.FileInfo, error) {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(s.path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	// Processes that reach the file by different links must still share its locks.
	if s.path, err = realPath(s.path); err != nil {
		return nil, err
	}
	info, err := os.Stat(s.path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, ErrUnwritable
	case info.Size() == 1: // SQLite would take it for empty, and overwrite it
		return nil, ErrDamaged
	}
	return info, nil
}

func realPath(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path, err
	}
	return filepath.Abs(resolved)
}

func connect(ctx context.Context, s *Store, name string, connections int) (*Store, error) {
	connector, err := sqlite.NewConnector(name + "?" + connectionSettings())
	if err != nil {
		return nil, err
	}
	s.db = sql.OpenDB(keepingConnector{connector})
	s.db.SetMaxOpenConns(connections)
	if err := s.setUp(ctx); err != nil {
		s.db.Close()
		return nil, s.explain(ctx, err)
	}
	s.db.SetMaxIdleConns(connections)
	return s, nil
}
