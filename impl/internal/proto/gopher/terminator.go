package gopher

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	// Many servers do not double a lone dot in a text, so a text ends at the close.
	// Some never close, so a dot and this much silence are taken for the end, with a warning.
	finalSilence = 5 * time.Second
	// A menu's terminator may arrive without its LF.
	lineFeedGrace = 50 * time.Millisecond
)

// framing is how a reply ends, other than by the close.
type framing int

const (
	binaryFraming framing = iota // it does not
	textFraming                  // at a last line with one dot
	menuFraming                  // at the first line with one dot
)

// lineState is how much of the current line could be the terminator.
type lineState int

const (
	atLineStart lineState = iota
	afterDot
	afterDotCR
	afterTerminator
	inOtherLine
)

// bodyReader ends a reply at its terminator, since some servers leave the connection open.
type bodyReader struct {
	conn    *pipeline.Conn
	framing framing
	line    lineState
	started bool
	ended   bool
}

func newBodyReader(conn *pipeline.Conn, asked text.Media) *bodyReader {
	r := &bodyReader{conn: conn}
	if asked.Type == gophermap.MediaType {
		r.framing = menuFraming
	} else if asked.IsText() {
		r.framing = textFraming
	}
	return r
}

func (r *bodyReader) Read(p []byte) (int, error) {
	if !r.ended && (r.line == afterDotCR || r.line == afterTerminator) {
		r.ended = r.awaitEnd()
	}
	if r.ended {
		return 0, io.EOF
	}
	n, err := r.conn.Read(p)
	if !r.started && n > 0 {
		r.started = true
		r.correctFraming(p[:n])
	}
	n = r.scan(p[:n])
	if r.ended {
		return n, nil // whatever follows a menu's terminator, the menu is whole
	}
	return n, err
}

func (r *bodyReader) awaitEnd() bool {
	if r.framing == menuFraming {
		return r.conn.EndsWithin(lineFeedGrace)
	}
	return r.conn.PresumeEndAfter(finalSilence)
}

// correctFraming overrules the type that was asked for: a binary has no terminator, and a refusal is a menu.
func (r *bodyReader) correctFraming(start []byte) {
	if r.framing != binaryFraming && text.Sniff(start) != "" {
		r.framing = binaryFraming
	}
	if r.framing == menuFraming || !bytes.HasSuffix(bytes.TrimRight(start, "\r\n"), []byte("\n.")) {
		return
	}
	if _, refused := refusal(start, false); refused {
		r.framing = menuFraming
	}
}

// scan follows the lines of a chunk, and returns how much of it belongs to the reply.
func (r *bodyReader) scan(chunk []byte) int {
	if r.framing == binaryFraming {
		return len(chunk)
	}
	isMenu := r.framing == menuFraming
	from := 0
	if tail := len("\n.\r\n"); !isMenu && len(chunk) > tail { // in a text, only the last line matters
		from = len(chunk) - tail
		r.line = inOtherLine
	}
	for i := from; i < len(chunk); i++ {
		c := chunk[i]
		if r.line == inOtherLine && c > '\r' {
			continue
		}
		if isMenu && r.line == afterDotCR && c != '\n' {
			r.ended = true
			return i
		}
		r.line = r.line.after(c, isMenu)
		if isMenu && r.line == afterTerminator {
			r.ended = true
			return i + 1
		}
	}
	return len(chunk)
}

// after returns the state that follows the byte c. A menu's terminator may have blanks around it.
func (s lineState) after(c byte, allowBlanks bool) lineState {
	switch {
	case c == '\n' && (s == afterDot || s == afterDotCR):
		return afterTerminator
	case c == '\r' && s == afterDot:
		return afterDotCR
	case c == '\r' || c == '\n':
		return atLineStart
	case c == '.' && s != inOtherLine && s != afterDot:
		return afterDot
	case allowBlanks && (c == ' ' || c == '\t'):
		return s
	}
	return inOtherLine
}

// unframe removes a text's terminator and, only if there was one, the doubling of leading dots:
// a server that sends no terminator doubles no dots either.
func unframe(reply string) string {
	reply = text.UnixLines(strings.TrimPrefix(reply, "\ufeff"))
	body, endsInDot := strings.CutSuffix(strings.TrimSuffix(reply, "\n"), ".")
	hasTerminator := endsInDot && (body == "" || strings.HasSuffix(body, "\n"))
	if !hasTerminator {
		return reply
	}
	if strings.HasPrefix(body, "..") {
		body = body[1:]
	}
	return strings.ReplaceAll(body, "\n..", "\n.")
}
