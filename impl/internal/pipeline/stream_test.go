package pipeline

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/pace"
)

func TestAReplyIsCutShortOnlyIfItHasStalledAndIsInTheWay(t *testing.T) {
	const timeout = 30 * time.Second
	for name, c := range map[string]struct {
		bytesPerSecond int
		isInTheWay     bool
		want           error
		after          time.Duration
	}{
		"a drip in the way":       {1, true, errInTheWay, pace.StalledAfter},
		"a drip on its own":       {1, false, os.ErrDeadlineExceeded, timeout},
		"a slow reply in the way": {2 << 10, true, os.ErrDeadlineExceeded, timeout},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, server := net.Pipe()
			defer client.Close()
			go func() {
				for err := error(nil); err == nil; {
					_, err = server.Write(make([]byte, c.bytesPerSecond))
					select {
					case <-time.After(time.Second):
					case <-t.Context().Done():
					}
				}
			}()
			started := time.Now()
			conn := newConn(client, started.Add(timeout), limits{
				maxBytes:   1 << 20,
				received:   func(int) error { return nil },
				isInTheWay: func() bool { return c.isInTheWay },
			})
			_, err := io.Copy(io.Discard, conn)
			if !errors.Is(err, c.want) || time.Since(started) != c.after {
				t.Errorf("%s ends with %v after %v", name, err, time.Since(started))
			}
		})
	}
}
