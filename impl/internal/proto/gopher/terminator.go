package gopher

import (
	"io"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Many servers do not double a lone dot in a text, so one is the end only if silence follows.
const finalSilence = time.Second

// lineState is how much of the current line could be the terminator.
type lineState int

const (
	other lineState = iota
	atStart
	afterDot
	afterDotCR
	afterTerminator
)

// terminated ends a reply at the line with one dot, since some servers leave the connection open.
type terminated struct {
	conn    *pipeline.Conn
	media   content.Media
	started bool
	line    lineState
	ended   bool
}

func (t *terminated) Read(p []byte) (int, error) {
	const lineFeedGrace = 50 * time.Millisecond
	isMenu := t.media.Type == menuMedia
	switch {
	case t.ended:
	case t.line == afterDotCR && isMenu: // its LF may be on the way
		t.ended = t.conn.EndsWithin(lineFeedGrace)
	case t.line >= afterDotCR:
		t.ended = t.conn.EndsWithin(finalSilence)
	}
	if t.ended {
		return 0, io.EOF
	}
	n, err := t.conn.Read(p)
	if !t.started && n > 0 {
		t.started = true
		t.learn(p[:n])
	}
	if t.media.IsText() {
		n = t.scan(p[:n])
	}
	if t.ended {
		err = nil // whatever follows a menu's terminator, the menu is whole
	}
	return n, err
}

// learn corrects the type that was asked for: a binary has no terminator, and a refusal has one.
func (t *terminated) learn(first []byte) {
	if t.media.IsText() {
		if content.Sniff(first) != "" {
			t.media.Type = content.Unknown
		}
		return
	}
	t.media.Type = content.Unknown
	if _, refused := refusal(first); refused {
		t.media.Type = content.PlainText
	}
}

// scan follows the lines of a chunk, and returns how much of it belongs to the reply.
func (t *terminated) scan(chunk []byte) int {
	isMenu, from := t.media.Type == menuMedia, 0
	if tail := len("\n.\r\n"); !isMenu && len(chunk) > tail { // in a text, only the last line matters
		from, t.line = len(chunk)-tail, other
	}
	for i := from; i < len(chunk); i++ {
		switch c := chunk[i]; {
		case t.line == other && c > '\r':
		case c == '\n' && (t.line == afterDot || t.line == afterDotCR):
			if t.line = afterTerminator; isMenu {
				t.ended = true
				return i + 1
			}
		case isMenu && t.line == afterDotCR:
			t.ended = true
			return i
		case c == '\r' && t.line == afterDot:
			t.line = afterDotCR
		case c == '\r' || c == '\n':
			t.line = atStart
		case c == '.' && t.line != other && t.line != afterDot:
			t.line = afterDot
		case !isMenu || c != ' ' && c != '\t':
			t.line = other
		}
	}
	return len(chunk)
}
