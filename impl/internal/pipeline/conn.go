package pipeline

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"net"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// Conn is the reply as it arrives, under the deadline and the size cap. Once a read has failed, every later one does.
type Conn struct {
	reader      *bufio.Reader
	source      limitedReader
	endPresumed bool
}

func newConn(open net.Conn, watch *watch, deadline time.Time, within limits) *Conn {
	_ = open.SetWriteDeadline(deadline) // it fails only on a closed socket, and then so does the write
	c := &Conn{source: limitedReader{Conn: open, watch: watch}}
	if within.sink == nil {
		c.source.bytesLeft = int64(within.maxBytes)
		c.source.deadline = deadline
	} else {
		c.source.bytesLeft = math.MaxInt64
		c.source.maxSilence = within.timeout
	}
	c.reader = bufio.NewReader(&c.source)
	return c
}

func (c *Conn) Read(p []byte) (int, error) { return c.reader.Read(p) }

func (c *Conn) failure() error { return c.source.err }

// Malformed returns the fault for a reply that breaks its protocol.
func Malformed(problem string) error {
	return fault.New(model.CodeProtocolError, "The server's reply is malformed: %s.", problem).
		Then("Check that the URL has the right scheme and port.")
}

// Header reads the line that starts a reply, and returns it without its end.
func (c *Conn) Header() (string, error) {
	const maxHeader = 64 << 10
	var line []byte
	for len(line) <= maxHeader {
		part, err := c.reader.ReadSlice('\n')
		line = append(line, part...)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case errors.Is(err, io.EOF) && len(line) == 0:
			return "", Malformed("it is empty")
		case errors.Is(err, io.EOF):
			return "", Malformed("its header has no line end")
		case err != nil:
			return "", err
		case !utf8.Valid(line):
			return "", Malformed("its header is not UTF-8")
		}
		return strings.TrimRight(string(line), "\r\n"), nil
	}
	return "", Malformed("its header does not end")
}

// EndsWithin reports whether the server closes, fails, or sends nothing more for that long.
func (c *Conn) EndsWithin(silence time.Duration) bool {
	usual := c.source.maxSilence
	c.source.maxSilence = silence
	_, err := c.reader.Peek(1)
	c.source.maxSilence = usual
	return err != nil && !errors.Is(err, errTooLarge)
}

// PresumeEndAfter is EndsWithin for a reply that only the close can prove whole. If something else ends it,
// the reply is marked as EndPresumed. A download of exact bytes presumes nothing.
func (c *Conn) PresumeEndAfter(silence time.Duration) bool {
	isExact := c.source.deadline.IsZero()
	if isExact || !c.EndsWithin(silence) {
		return false
	}
	c.endPresumed = !errors.Is(c.failure(), io.EOF)
	return true
}

// LookAhead returns up to n bytes from the start of a body, whether they are all of it, and the body, still unread.
func LookAhead(body io.Reader, n int) (start []byte, whole bool, unread io.Reader) {
	start, err := io.ReadAll(io.LimitReader(body, int64(n)))
	whole = err == nil && len(start) < n
	return start, whole, io.MultiReader(bytes.NewReader(start), body)
}
