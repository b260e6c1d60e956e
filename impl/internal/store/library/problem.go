package library

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Problem is why the library cannot be used. It unwraps to a fault, and leaves the file as it was.
type Problem struct {
	message, advice string
}

// The problems, for errors.Is.
var (
	ErrDamaged = &Problem{
		"The library file is damaged, or is not a library. It was left as it is.",
		"Move it away, with any file beside it whose name adds -journal or -wal. Then put a backup in its place, " +
			"or let a new library be made.",
	}
	ErrNewer = &Problem{
		"The library file was written by a newer gopher-mcp. It was left as it is.",
		"Upgrade gopher-mcp, or set GOPHER_MCP_LIBRARY_PATH to another file.",
	}
	ErrLocked = &Problem{
		"Another program keeps the library file locked.",
		"Try again once it has finished.",
	}
	ErrInOlderUse = &Problem{
		"The library file must be upgraded, but an older gopher-mcp has it open.",
		"Close the programs that run the older one, and try again.",
	}
	ErrUnwritable = &Problem{
		"The library file cannot be opened or written.",
		"Check that it and its folder are writable, or set GOPHER_MCP_LIBRARY_PATH to another file.",
	}
	ErrDiskFull = &Problem{
		"The disk that holds the library has too little room: it needs as much free as the library takes.",
		"Free some space, and try again. Forgetting a site frees some, unless the disk is quite full. " +
			"Nothing that was stored is lost.",
	}
	ErrFull = &Problem{
		"The library has reached its size limit, and holds nothing that may be dropped.",
		"Forget a saved site or unfollow a log, or raise GOPHER_MCP_LIBRARY_MAX_BYTES.",
	}
	errReplaced = &Problem{
		"The library file was removed or replaced while it was in use.",
		"Try again, which uses the file that is there now.",
	}
	ErrMemoryFull = &Problem{
		"The library is kept in memory, and has reached the size limit for that.",
		"Forget a saved site, or set GOPHER_MCP_LIBRARY_PATH to a file.",
	}
)

// ErrSiteGone is for work on a site that has been forgotten, or dropped for room, meanwhile.
var ErrSiteGone = fault.Invalid("The site was removed from the library while it was being read.")

// IsProblem reports whether the library is to blame for an error.
func IsProblem(err error) bool {
	_, isProblem := errors.AsType[*Problem](err)
	return isProblem
}

func (p *Problem) Error() string { return p.message }

func (p *Problem) Unwrap() error {
	return fault.New(model.CodeLibraryUnavailable, "%s", p.message).Then(p.advice)
}

// explain turns a failure of SQLite or of the file system into a Problem, and logs its cause.
func (s *Store) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	problem := problemOf(err)
	if problem == nil {
		return err
	}
	if code := primaryCode(err); code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB {
		s.noteDamage()
	}
	if problem != ErrFull { // nothing is wrong with the file
		slog.Warn("the library cannot be used", "path", s.path, "error", err)
	}
	return problem
}

func problemOf(err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	if errors.Is(err, syscall.ENOSPC) {
		return ErrDiskFull
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return ErrUnwritable
	}
	switch primaryCode(err) {
	case sqlite3.SQLITE_OK, sqlite3.SQLITE_INTERRUPT, sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_TOOBIG:
		return nil
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL:
		return ErrLocked
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return ErrUnwritable
	case sqlite3.SQLITE_FULL:
		return ErrDiskFull
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return ErrDamaged
	}
	return &Problem{
		"The library file could not be used. SQLite says: " + err.Error(),
		"Try again, or set GOPHER_MCP_LIBRARY_PATH to a file on a local disk.",
	}
}

// primaryCode returns SQLITE_OK for an error that is not SQLite's.
func primaryCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}
