package fetch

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
	reader   *bufio.Reader
	stream   capped
	deadline time.Time
}

func newConn(link net.Conn, deadline time.Time, maxBytes int) *Conn {
	c := &Conn{stream: capped{Conn: link, left: int64(maxBytes)}}
	if maxBytes == 0 {
		c.stream.left = math.MaxInt64
	}
	c.reader = bufio.NewReader(&c.stream)
	c.setDeadline(deadline)
	return c
}

func (c *Conn) Read(p []byte) (int, error) { return c.reader.Read(p) }

func (c *Conn) failure() error { return c.stream.err }

func (c *Conn) setDeadline(deadline time.Time) {
	c.deadline = deadline
	_ = c.stream.SetDeadline(deadline) // it fails only on a closed socket, and then so does the read
}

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
	deadline := c.deadline
	if soon := time.Now().Add(silence); soon.Before(deadline) {
		c.setDeadline(soon)
		defer c.setDeadline(deadline)
	}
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

type capped struct {
	net.Conn
	left int64
	err  error
}

func (c *capped) Read(p []byte) (n int, _ error) {
	if c.err != nil {
		return 0, c.err
	}
	if n, c.err = c.Conn.Read(p); int64(n) > c.left {
		n, c.err = int(c.left), errTooLarge
	}
	c.left -= int64(n)
	return n, c.err
}

// renewing moves the deadline on with each write, so that only silence ends a download.
type renewing struct {
	io.Writer
	conn    *Conn
	timeout time.Duration
}

func (r renewing) Write(p []byte) (int, error) {
	defer func() { r.conn.setDeadline(time.Now().Add(r.timeout)) }()
	return r.Writer.Write(p)
}
