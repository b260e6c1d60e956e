package doc

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Decoder reads one format. It fails with an *Unreadable, a fault, or its context's error.
type Decoder func(context.Context, Source) (*Document, error)

// Decoders holds the Decoder of each media type. A key such as image/* covers the rest of its family.
type Decoders map[string]Decoder

// Unreadable is the error for a file that arrived, but cannot be made a Document.
type Unreadable struct {
	Reason string // a sentence in our own words
	// Member is set if the file is a member of an archive, and not the reply itself.
	Member *FileInfo
}

// IsUnreadable reports whether err is an Unreadable.
func IsUnreadable(err error) bool {
	_, isUnreadable := errors.AsType[*Unreadable](err)
	return isUnreadable
}

// FileInfo describes a file that is not shown.
type FileInfo struct {
	MediaType string
	Size      int
}

// NewUnreadable returns an *Unreadable.
func NewUnreadable(format string, args ...any) error {
	return &Unreadable{Reason: fmt.Sprintf(format, args...)}
}

func (u *Unreadable) Error() string { return u.Reason }

// Decode chooses a decoder by the source's media type if that is text, and otherwise by its bytes.
func (d Decoders) Decode(ctx context.Context, source Source) (*Document, error) {
	source.noteType()
	if !source.Media.IsText() {
		source.Media.Type = d.identify(source)
		source.noteType()
		source.Unframe = nil // a protocol frames only what it takes for text
	}
	if err := source.admit(); err != nil {
		return nil, err
	}
	decode := d.lookUp(source.Media.Type)
	if decode == nil {
		return nil, unsupported(source)
	}
	source.decoders = d
	document, err := decode(ctx, source)
	if err != nil {
		return nil, err
	}
	if document.Note == "" && document.Picture == nil && strings.TrimSpace(document.Text.String()) == "" {
		document.Note = "It is empty, or has nothing that can be shown."
	}
	document.Key = source.Key
	document.URL = source.URL
	if document.Types == nil { // or else it is that of a file inside, and has these too
		document.Types = source.types
	}
	return document, nil
}

func unsupported(source Source) error {
	if format := formatName(source.Media.Type, source.FileName()); format != "" {
		return NewUnreadable("It seems to be in the format %s, which cannot be read here.", format)
	}
	return NewUnreadable("It is not text, an image, a PDF or an archive that can be read.")
}

func (s *Source) noteType() {
	if !slices.Contains(s.types, s.Media.Type) {
		s.types = append(slices.Clip(s.types), s.Media.Type)
	}
}

// identify trusts a signature over a label, since servers call a tar.gz a tar, and an EPUB a zip.
func (d Decoders) identify(source Source) string {
	declared := source.Media.Type
	found := typeOf(source.FileName(), source.Body)
	hasSignature := !text.Media{Type: found}.IsText()
	if d.lookUp(declared) == nil || hasSignature && d.lookUp(found) != nil {
		return found
	}
	return declared
}

func (d Decoders) lookUp(mediaType string) Decoder {
	if decode, ok := d[mediaType]; ok {
		return decode
	}
	if (text.Media{Type: mediaType}).IsText() {
		return d[text.PlainText]
	}
	if isZipInside(mediaType) {
		return d[zipType]
	}
	family, _, _ := strings.Cut(mediaType, "/")
	return d[family+"/*"]
}

// admit refuses a source whose media type the settings deny.
func (s Source) admit() error {
	if s.Denies == nil || !s.Denies(s.Media.Type) {
		return nil
	}
	filtered := fault.New(model.CodeContentFiltered, "This server is set to refuse the media type of what is inside.")
	filtered.MIMEType = s.Media.Type
	return filtered
}
