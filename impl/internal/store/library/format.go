package library

import (
	"context"
	"database/sql"
	_ "embed"
	"fmt"
	"time"
)

const (
	formatVersion = 2
	// applicationID tells a library from any other SQLite file. It spells "smol".
	applicationID = 0x736d6f6c
	// emptyFile is the format of a database with nothing in it.
	emptyFile = 0
)

var (
	//go:embed sites.sql
	sitesSchema string
	//go:embed pages.sql
	pagesSchema string
	//go:embed feeds.sql
	feedsSchema string
)

// format returns the version of a file that this program can use, once it is set up.
func (t *tx) format() (version int, err error) {
	var application int
	var hasTables bool
	err = t.row(`
		SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &hasTables)
	switch {
	case err != nil:
		return 0, err
	case application == 0 && version == 0 && !hasTables:
		return emptyFile, nil
	case application != applicationID || version < 1:
		return 0, ErrDamaged
	case version > formatVersion:
		return 0, ErrNewer
	}
	return version, nil
}

// setUp brings an empty database or an older library to this format, and leaves any other as it is.
func (s *Store) setUp(ctx context.Context) error {
	var version int
	err := whileLocked(ctx, time.Now(), func() error {
		return s.attempt(ctx, &sql.TxOptions{ReadOnly: true}, func(t *tx) (err error) {
			version, err = t.format()
			return err
		})
	})
	if err != nil || version == formatVersion {
		return err
	}
	// A large library may take longer than a call has, and must not begin again with each.
	ctx = context.WithoutCancel(ctx)
	if version == emptyFile {
		err = whileLocked(ctx, time.Now(), func() error {
			_, err := s.db.ExecContext(ctx, `PRAGMA page_size = 16384; PRAGMA auto_vacuum = incremental`)
			return err
		})
	} else {
		err = s.leaveLogMode(ctx)
	}
	if err != nil {
		return err
	}
	err = whileLocked(ctx, time.Now(), func() error { return s.attempt(ctx, nil, (*tx).writeFormat) })
	if err == nil && version != emptyFile {
		s.removeEmptyLog()
	}
	return err
}

func (t *tx) writeFormat() error {
	version, err := t.format() // again, since another process may have been quicker
	if err != nil || version == formatVersion {
		return err
	}
	if version == emptyFile {
		err = t.script(sitesSchema + pagesSchema + feedsSchema)
	} else {
		err = t.upgradeFormat1()
	}
	if err != nil {
		return err
	}
	return t.script(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, formatVersion))
}

// script runs several statements.
func (t *tx) script(statements string) error {
	_, err := t.sql.ExecContext(t.ctx, statements)
	return err
}
