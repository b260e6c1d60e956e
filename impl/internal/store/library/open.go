package library

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	formatVersion = 1
	// applicationID tells a library from any other SQLite file. It spells "smol".
	applicationID = 0x736d6f6c
	// Each connection has a cache of its own.
	maxConnections = 3
	cacheKiB       = 4096
)

//go:embed schema.sql
var schema string

// connectionSettings holds nothing that writes to the file, which may turn out not to be ours.
func connectionSettings() string {
	return url.Values{
		"_txlock": {"immediate"},
		"_pragma": {
			"busy_timeout(100)", // short, so that whileLocked can notice a cancelled call
			"foreign_keys(on)",
			"secure_delete(on)",
			"synchronous(normal)",
			"temp_store(memory)",
			"trusted_schema(off)",
			"journal_size_limit(8388608)",
			fmt.Sprintf("cache_size(-%d)", cacheKiB),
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
	// Reading a file that was read-only has left these behind with its mode.
	for _, suffix := range []string{"-wal", "-shm"} {
		if left, err := os.Stat(s.path + suffix); err == nil && isWritable(info) && !isWritable(left) {
			_ = os.Chmod(s.path+suffix, 0o600) // if it fails, so does the first write
		}
	}
	location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(s.path), "/")}
	if _, err := connect(ctx, s, location.String(), maxConnections); err != nil {
		return nil, err
	}
	if owners := info.Mode().Perm() & 0o700; owners != info.Mode().Perm() {
		for _, suffix := range []string{"", "-wal", "-shm"} {
			_ = os.Chmod(s.path+suffix, owners) // it fails where modes mean nothing, or the file is another user's
		}
	}
	return s, nil
}

func isWritable(file fs.FileInfo) bool { return file.Mode()&0o200 != 0 }

// createFile makes an empty file for its owner alone, if there is none. SQLite gives its other files the same mode.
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
	// Processes that reach the file by different links must still share its leases.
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
	var err error
	if s.db, err = sql.Open("sqlite", name+"?"+connectionSettings()); err != nil {
		return nil, err
	}
	s.db.SetMaxOpenConns(connections)
	s.db.SetMaxIdleConns(connections)
	if err := whileLocked(ctx, time.Now(), func() error { return s.setUp(s.statementContext(ctx)) }); err != nil {
		s.db.Close()
		return nil, s.explain(ctx, err)
	}
	return s, nil
}

// setUp writes the schema to an empty database, and leaves any other as it is.
func (s *Store) setUp(ctx context.Context) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if empty, err := checkFormat(conn.QueryRowContext(ctx, formatQuery)); err != nil || !empty {
		return err
	}
	const layout = `PRAGMA page_size = 16384; PRAGMA auto_vacuum = incremental; PRAGMA journal_mode = wal`
	if _, err := conn.ExecContext(ctx, layout); err != nil {
		return err
	}
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only after a commit
	// Another process may have been quicker.
	if empty, err := checkFormat(tx.QueryRowContext(ctx, formatQuery)); err != nil || !empty {
		return err
	}
	stamp := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;", applicationID, formatVersion)
	if _, err := tx.ExecContext(ctx, stamp+schema); err != nil {
		return err
	}
	return tx.Commit()
}

const formatQuery = `
	SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
	FROM pragma_application_id, pragma_user_version`

// checkFormat reads the answer to formatQuery.
func checkFormat(row *sql.Row) (empty bool, err error) {
	var application, version int
	var hasTables bool
	switch err := row.Scan(&application, &version, &hasTables); {
	case err != nil:
		return false, err
	case application == 0 && version == 0 && !hasTables:
		return true, nil
	case application == applicationID && version > formatVersion:
		return false, ErrNewer
	case application != applicationID || version != formatVersion:
		return false, ErrDamaged
	}
	return false, nil
}

// lockWait is how long another process may hold the file. Our own transactions are far shorter.
const lockWait = 5 * time.Second

// whileLocked repeats an attempt that fails because another process has the file, until lockWait after start.
func whileLocked(ctx context.Context, start time.Time, attempt func() error) error {
	const pause = 2 * time.Millisecond
	for ; ; time.Sleep(pause) {
		err := attempt()
		if err == nil || problemOf(err) != ErrLocked || ctx.Err() != nil || time.Since(start) > lockWait {
			return err
		}
	}
}
