// Package match finds words as a reader would: whatever their case and accents, and across wrapped lines.
// A Phrase is exact text, for find. Words are what a search compares.
package match

import (
	"context"
	"iter"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const (
	maxBytes = 512
	// maxFolded is for the few characters that fold to many.
	maxFolded = 2 * maxBytes
	// pieceSize is how much of a text is folded at a time.
	pieceSize = 4096
)

// Phrase is text to look for.
type Phrase struct {
	folded   string
	scanners sync.Pool
}

// ParsePhrase folds the value of the named argument.
func ParsePhrase(argument, typed string) (*Phrase, error) {
	if err := CheckLength(argument, typed); err != nil {
		return nil, err
	}
	folded := foldLine(WithoutScheme(text.Sanitize(typed)))
	if len(folded) == 0 {
		return nil, fault.BadArgument(argument, "holds nothing to look for")
	}
	if len(folded) > maxFolded {
		return nil, fault.BadArgument(argument, "is longer than %d bytes when folded", maxFolded)
	}
	return &Phrase{folded: string(folded)}, nil
}

// CheckLength refuses the value of the named argument if it is too long to look for.
func CheckLength(argument, typed string) error {
	if len(typed) > maxBytes {
		return fault.BadArgument(argument, "is longer than %d bytes", maxBytes)
	}
	return nil
}

// WithoutScheme prepares a URL for matching, since the schemes of links are not searched.
func WithoutScheme(typed string) string {
	url := uri.Split(strings.TrimSpace(typed))
	if url.Scheme == "" || url.Authority == "" {
		return typed
	}
	url.Scheme = ""
	return url.String()
}

func foldLine(line string) []byte {
	var f folder
	f.reset()
	f.lineStart = true
	f.fold(line, 0) // all of it, since it is shorter than a piece
	return f.folded
}

// IsIn reports whether a line holds the phrase.
func (p *Phrase) IsIn(line string) bool {
	_, found := p.firstIn(line)
	return found
}

// Is reports whether the phrase is all of a line.
func (p *Phrase) Is(line string) bool {
	match, found := p.firstIn(line)
	return found && isBlank(line[:match.Start]) && isBlank(line[match.End:])
}

func isBlank(text string) bool {
	for text != "" {
		c, size := firstChar(text)
		if c.class != space && c.class != optional {
			return false
		}
		text = text[size:]
	}
	return true
}

func (p *Phrase) firstIn(line string) (first doc.Span, found bool) {
	s := p.scanner()
	defer p.scanners.Put(s)
	s.feed(context.Background(), line, doc.Span{End: len(line)}, func(match doc.Span) bool {
		first = match
		found = true
		return false
	})
	return first, found
}

// Matches yields the matches within a span of a document, which do not overlap. It takes time in proportion
// to the span and no memory for it, and stops early once ctx has ended.
func (p *Phrase) Matches(ctx context.Context, in *doc.Document, span doc.Span) iter.Seq[doc.Span] {
	return func(yield func(doc.Span) bool) {
		s := p.scanner()
		defer p.scanners.Put(s)
		for part := range in.Authored(span) {
			if !s.feed(ctx, in.Text.String(), part, yield) {
				return
			}
		}
	}
}

// scanner is one pass of a phrase over a text.
type scanner struct {
	folder    folder
	automaton *automaton
}

func (p *Phrase) scanner() *scanner {
	s, reused := p.scanners.Get().(*scanner)
	if !reused {
		s = &scanner{automaton: newAutomaton([]byte(p.folded))}
	}
	s.folder.reset()
	s.automaton.reset()
	return s
}

// feed runs a part of a text through the automaton, and reports whether to go on.
func (s *scanner) feed(ctx context.Context, whole string, part doc.Span, yield func(doc.Span) bool) bool {
	for at := part.Start; at < part.End; {
		if ctx.Err() != nil {
			return false
		}
		at = s.folder.fold(whole[:part.End], at)
		for i, b := range s.folder.folded {
			if s.automaton.ignores(b) {
				continue
			}
			from := s.folder.sources[i]
			start, matched := s.automaton.step(b, from.start)
			if matched && !yield(doc.Span{Start: int(start), End: int(from.end)}) {
				return false
			}
		}
	}
	return true
}
