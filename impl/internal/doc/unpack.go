package doc

import (
	"context"
	"path"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Allowance is how many more bytes one reading may unpack. All that is inside a file draws on the same one.
type Allowance struct {
	limit int
	left  int
	pass  *memory.Pass
}

// NewAllowance returns one of limit bytes, whose memory counts against pass.
func NewAllowance(limit int, pass *memory.Pass) *Allowance {
	return &Allowance{limit: limit, left: limit, pass: pass}
}

// Reserve waits for memory that a decoder needs beyond two copies of its source. A nil allowance counts nothing.
func (a *Allowance) Reserve(ctx context.Context, bytes int) error {
	if a == nil {
		return nil
	}
	return a.pass.Reserve(ctx, bytes)
}

// Left returns the bytes that remain.
func (a *Allowance) Left() int { return a.left }

// Take sets bytes aside, and waits for the memory to unpack and decode them.
// If too few remain it takes none, and fails with an *Unreadable.
func (a *Allowance) Take(ctx context.Context, bytes int) error {
	const copies = 4
	if bytes > a.left {
		return NewUnreadable("Unpacking it would pass the size limit of %d bytes.", a.limit)
	}
	a.left -= bytes
	return a.Reserve(ctx, copies*bytes)
}

// GiveBack returns bytes that were taken, and that nothing holds any more.
func (a *Allowance) GiveBack(bytes int) { a.left += bytes }

// maxCompressions allows for a compressed file in a compressed archive in another.
const maxCompressions = 3

// DecodeUncompressed decodes what a compressed source holds. The document has the source's own URL.
func (s Source) DecodeUncompressed(ctx context.Context, body string) (*Document, error) {
	s.compressions++
	if s.compressions > maxCompressions {
		return nil, NewUnreadable("It is compressed more than %d times over.", maxCompressions)
	}
	name := s.FileName()
	s.name = strings.TrimSuffix(name, path.Ext(name))
	s.Body = body
	s.Media = text.Media{Type: typeOf(s.name, body)}
	return s.decoders.Decode(ctx, s)
}
