// Package doc is any reply in one readable form: sanitized gemtext with absolute links.
// Each format has a Decoder, in a folder below this one.
package doc

import (
	"iter"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Document is immutable. Positions in it are bytes; Text turns them into character offsets.
type Document struct {
	// Key is the same each time this document is loaded, and differs from that of any other.
	Key string
	URL string
	// Types are the media types that its source went by, and those of the files that it came out of.
	Types []string

	Text           text.Text
	CharsetAssumed bool
	Clipped        bool // it grew too far beyond its source, and its end is missing
	// Note, if set, is a sentence that says why it has no text.
	Note string
	// Picture is set for an image, which has no text.
	Picture *Picture
	// Archive is set for a file that holds others.
	Archive *Archive

	title    string
	markedUp bool    // its headings are not guesses
	headings []int32 // where their lines start
	links    []int32 // likewise
}

// Picture is an image that a model can be shown.
type Picture struct {
	// These describe the original, held upright.
	OriginalType  string
	OriginalSize  int
	Width, Height int

	// These are the copy to show, which may be smaller.
	Type string
	Data []byte
}

// Span is a range of bytes in a document.
type Span struct{ Start, End int }

// Whole returns the span of the entire document.
func (d *Document) Whole() Span { return Span{0, len(d.Text.String())} }

// Size returns the bytes of memory that the document adds to body, the reply that it was made from.
func (d *Document) Size(body string) int {
	size := d.Text.ExtraBytes(body) + 4*(cap(d.headings)+cap(d.links))
	if d.Picture != nil {
		size += cap(d.Picture.Data)
	}
	if d.Archive != nil {
		size += d.Archive.size()
	}
	return size
}

// Heading is a line that opens a section.
type Heading struct {
	At    int
	Level int
	Text  string
}

// Headings yields those that start within span.
func (d *Document) Headings(span Span) iter.Seq[Heading] {
	return within(d.headings, span, d.headingAt)
}

func (d *Document) headingAt(at int) Heading {
	line, rest := text.CutLine(d.Text.String()[at:])
	level, words := ParseHeading(line)
	if level == 0 {
		underline, _ := text.CutLine(rest)
		level = underlineLevel(underline)
	}
	return Heading{At: at, Level: level, Text: words}
}

// Link is a line that leads to another document.
type Link struct {
	At         int
	Line       string
	URL, Label string
	Prompts    bool // it expects input
}

// Links yields those that start within span.
func (d *Document) Links(span Span) iter.Seq[Link] { return within(d.links, span, d.linkAt) }

func (d *Document) linkAt(at int) Link {
	line, _ := text.CutLine(d.Text.String()[at:])
	marker := line[:len(LinkMarker)]
	url, label, _ := ParseLink(line, marker)
	return Link{At: at, Line: line, URL: url, Label: label, Prompts: marker == PromptMarker}
}

// Authored yields the parts of span that are worth searching, in order. It leaves out how each link
// starts, which is mostly our own doing: its scheme or, on the document's own server, all but its last name.
func (d *Document) Authored(span Span) iter.Seq[Span] {
	own := uri.Split(d.URL)
	root := own.Scheme + ":" + own.Authority + "/"
	return func(yield func(Span) bool) {
		for link := range d.Links(span) {
			if !yield(Span{span.Start, link.At}) {
				return
			}
			urlStart := link.At + len(LinkMarker+" ")
			span.Start = min(urlStart+addedPrefix(link.URL, root), span.End)
		}
		yield(span)
	}
}

func addedPrefix(url, root string) (length int) {
	if !strings.HasPrefix(url, root) {
		return strings.Index(url, "://") + 1
	}
	lastName := strings.LastIndexByte(strings.TrimSuffix(url, "/"), '/') + 1
	return max(lastName, len(root))
}

func within[T any](starts []int32, span Span, read func(at int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		first, _ := slices.BinarySearch(starts, int32(span.Start))
		for _, at := range starts[first:] {
			if int(at) >= span.End || !yield(read(int(at))) {
				return
			}
		}
	}
}
