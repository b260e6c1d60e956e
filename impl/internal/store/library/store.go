package library

import (
	"context"
	"database/sql"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// Store is an open library. Its methods may be called at once from many goroutines, and each is one transaction
// unless it says otherwise. They fail with a *Problem when the file is to blame.
type Store struct {
	db   *sql.DB
	path string
	limits
	file    fs.FileInfo // nil in memory
	retired atomic.Bool // its file was replaced
	// damaged is when the file was last written, once SQLite has found damage in it. Nothing more is written then.
	damaged atomic.Pointer[time.Time]

	writer    chan struct{} // holds a token while this process writes, so that its goroutines take turns
	searchers chan struct{} // holds one for each search, which bounds their memory
	claims    sync.Map      // the IDs of the sites that this process is saving
	hosts     sync.Map      // a *Host for each name
}

func newStore(path string, maxBytes int64) *Store {
	const maxSearches = 2
	return &Store{
		path:      path,
		limits:    limitsOf(maxBytes),
		writer:    make(chan struct{}, 1),
		searchers: make(chan struct{}, maxSearches),
	}
}

// InMemory reports whether what is stored ends with the process.
func (s *Store) InMemory() bool { return s.path == InMemory }

// isReplaced reports whether the user has removed the file, put another in its place, made it writable,
// or copied a backup over its damage.
func (s *Store) isReplaced() bool {
	if s.InMemory() {
		return false
	}
	now, err := os.Stat(s.path)
	if s.retired.Load() || err != nil || !os.SameFile(now, s.file) {
		return true
	}
	damaged := s.damaged.Load()
	return isWritable(now) && !isWritable(s.file) || damaged != nil && !damaged.Equal(now.ModTime())
}

func (s *Store) noteDamage() {
	var written time.Time
	if file, err := os.Stat(s.path); err == nil {
		written = file.ModTime()
	}
	s.damaged.CompareAndSwap(nil, &written)
}

// statementContext is for SQLite itself. Interrupting it discards the connection, and a store in memory with it,
// so there a cancelled call stops between statements.
func (s *Store) statementContext(ctx context.Context) context.Context {
	if s.InMemory() {
		return context.WithoutCancel(ctx)
	}
	return ctx
}

// read runs work on one snapshot of the store. Like write, it runs it again if the file was locked.
func (s *Store) read(ctx context.Context, work func(*tx) error) error {
	readOnly := &sql.TxOptions{ReadOnly: true}
	return s.transact(ctx, time.Now(), readOnly, work)
}

// write runs work as the only writer, and commits all of it or nothing.
func (s *Store) write(ctx context.Context, work func(*tx) error) error {
	if s.damaged.Load() != nil {
		return ErrDamaged
	}
	start := time.Now()
	select {
	case s.writer <- struct{}{}:
		defer func() { <-s.writer }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.transact(ctx, start, nil, work)
}

func (s *Store) transact(ctx context.Context, start time.Time, options *sql.TxOptions, work func(*tx) error) error {
	inThisFormat := func(t *tx) error {
		// A newer gopher-mcp may have upgraded the file since it was opened, or the user restored an older one.
		version, err := t.format()
		if err != nil {
			return err
		}
		if version != formatVersion {
			s.retired.Store(true)
			return errReplaced
		}
		return work(t)
	}
	return s.explain(ctx, whileLocked(ctx, start, func() error { return s.attempt(ctx, options, inThisFormat) }))
}

func (s *Store) attempt(ctx context.Context, options *sql.TxOptions, work func(*tx) error) error {
	if s.retired.Load() {
		return errReplaced
	}
	t := &tx{caller: ctx, ctx: s.statementContext(ctx), statements: map[string]*sql.Stmt{}}
	var err error
	if t.sql, err = s.db.BeginTx(t.ctx, options); err != nil {
		return err
	}
	defer t.sql.Rollback() //nolint:errcheck // it fails only after a commit
	if err := work(t); err != nil {
		return err
	}
	return t.sql.Commit()
}

// tx is a transaction that asks its connection for each statement once. No statement may follow one that has
// failed: on a full disk SQLite may have rolled back already, and would then commit the next on its own.
type tx struct {
	sql         *sql.Tx
	caller, ctx context.Context
	statements  map[string]*sql.Stmt
}

func (t *tx) prepare(query string) (*sql.Stmt, error) {
	if err := t.caller.Err(); err != nil {
		return nil, err
	}
	if statement, ok := t.statements[query]; ok {
		return statement, nil
	}
	statement, err := t.sql.PrepareContext(t.ctx, query)
	if err == nil {
		t.statements[query] = statement
	}
	return statement, err
}

// exec runs a statement. It is not interrupted, since arranging that costs more than most statements do.
func (t *tx) exec(query string, args ...any) error {
	statement, err := t.prepare(query)
	if err == nil {
		_, err = statement.Exec(args...)
	}
	return err
}

// each calls scan for every row. scan must not run the same query.
func (t *tx) each(scan func(*sql.Rows) error, query string, args ...any) error {
	statement, err := t.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := t.caller.Err(); err != nil {
			return err
		}
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (t *tx) numbers(query string, args ...any) (numbers []int64, err error) {
	err = t.each(func(rows *sql.Rows) error {
		var number int64
		err := rows.Scan(&number)
		numbers = append(numbers, number)
		return err
	}, query, args...)
	return numbers, err
}

// row runs a query for one row. Scanning it fails with sql.ErrNoRows if there is none.
func (t *tx) row(query string, args ...any) scanner {
	statement, err := t.prepare(query)
	if err != nil {
		return failedRow{err}
	}
	return statement.QueryRow(args...)
}

// slowRow is row for a query that reads much, and so must stop as soon as the call is cancelled.
func (t *tx) slowRow(query string, args ...any) scanner {
	statement, err := t.prepare(query)
	if err != nil {
		return failedRow{err}
	}
	return statement.QueryRowContext(t.ctx, args...)
}

type scanner interface {
	Scan(into ...any) error
}

type failedRow struct{ err error }

func (r failedRow) Scan(...any) error { return r.err }

// lockWait is how long another process may hold the file. Our own transactions are mostly far shorter.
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

// millis is a time as it is stored: Unix milliseconds, or null for the zero time.
func millis(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

// instant scans what millis stored.
type instant struct{ into *time.Time }

func (i instant) Scan(value any) error {
	*i.into = time.Time{}
	if stored, ok := value.(int64); ok {
		*i.into = time.UnixMilli(stored).UTC()
	}
	return nil
}
