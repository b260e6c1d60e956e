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
	"unsafe"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

var errTooLarge = errors.New("the reply passed the size cap")

// Conn is the reply as it arrives, under the deadline and the size cap. Once a read has failed, every later one does.
type Conn struct {
	reader *bufio.Reader
	stream limited
}

func newConn(link net.Conn, deadline time.Time, t terms) *Conn {
	_ = link.SetWriteDeadline(deadline) // it fails only on a closed socket, and then so does the write
	c := &Conn{stream: limited{Conn: link, left: int64(t.maxBytes), deadline: deadline}}
	if t.sink != nil {
		c.stream = limited{Conn: link, left: math.MaxInt64, silence: t.timeout}
	}
	c.reader = bufio.NewReader(&c.stream)
	return c
}

func (c *Conn) Read(p []byte) (int, error) { return c.reader.Read(p) }

func (c *Conn) failure() error { return c.stream.err }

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
		case errors.Is(err, io.EOF) && len(line) == 0:
			return "", Malformed("it is empty")
		case errors.Is(err, io.EOF):
			return "", Malformed("its header has no line end")
		case err != nil:
			return "", err
		case !utf8.Valid(line):
			return "", Malformed("its header is not UTF-8")
		default:
			return strings.TrimRight(string(line), "\r\n"), nil
		}
	}
	return "", Malformed("its header does not end")
}

// EndsWithin reports whether the server closes, or sends nothing more for that long.
func (c *Conn) EndsWithin(silence time.Duration) bool {
	defer func(usual time.Duration) { c.stream.silence = usual }(c.stream.silence)
	c.stream.silence = max(silence, c.stream.silence) // a download of exact bytes is more patient
	_, err := c.reader.Peek(1)
	return err != nil && !errors.Is(err, errTooLarge)
}

// LookAhead returns up to n bytes from the start of a body, whether they are all of it, and the body, still unread.
func LookAhead(body io.Reader, n int) (start []byte, whole bool, unread io.Reader) {
	start, err := io.ReadAll(io.LimitReader(body, int64(n)))
	return start, err == nil && len(start) < n, io.MultiReader(bytes.NewReader(start), body)
}

func readAll(body io.Reader) (string, error) {
	data, err := io.ReadAll(body)
	return unsafe.String(unsafe.SliceData(data), len(data)), err // nothing else holds data, and a copy would double a large page
}

type limited struct {
	net.Conn
	left     int64
	deadline time.Time     // zero if there is none
	silence  time.Duration // the longest wait for one read; zero if only the deadline counts
	err      error
}

func (l *limited) Read(p []byte) (n int, _ error) {
	if l.err != nil {
		return 0, l.err
	}
	deadline := l.deadline
	if soon := time.Now().Add(l.silence); l.silence > 0 && (deadline.IsZero() || soon.Before(deadline)) {
		deadline = soon
	}
	_ = l.SetReadDeadline(deadline)
	if n, l.err = l.Conn.Read(p); int64(n) > l.left {
		n, l.err = int(l.left), errTooLarge
	}
	l.left -= int64(n)
	return n, l.err
}
