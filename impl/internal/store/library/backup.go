package library

import (
	"context"
	"errors"
	"os"
	"time"
)

// BackUp writes the whole library as it is at one moment into a new file, whatever other processes are doing.
func (s *Store) BackUp(ctx context.Context, path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	absolute, err := realPath(path) // or SQLite might take it for a URI
	if err == nil {
		err = whileLocked(ctx, time.Now(), func() error {
			_, err := s.db.ExecContext(ctx, `VACUUM INTO ?`, absolute)
			return err
		})
	}
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
