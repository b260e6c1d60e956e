package doc

import (
	"context"
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Decoder reads one format. It fails with an *Unreadable, or with its context's error.
type Decoder func(context.Context, Source) (*Document, error)

// Decoders holds the Decoder of each media type. A key such as image/* covers the rest of its family.
type Decoders map[string]Decoder

// Unreadable is the error for a reply that arrived, but cannot be made a Document.
type Unreadable struct {
	Reason string // a sentence in our own words
}

// NewUnreadable returns an *Unreadable.
func NewUnreadable(format string, args ...any) error {
	return &Unreadable{Reason: fmt.Sprintf(format, args...)}
}

func (u *Unreadable) Error() string { return u.Reason }

// Decode chooses a decoder by the source's media type or, if that has none, by its signature.
func (d Decoders) Decode(ctx context.Context, source Source) (*Document, error) {
	decode := d.lookUp(source.Media)
	if decode == nil {
		start := text.Prefix(source.Body, text.SniffBytes)
		source.Media.Type = text.Sniff([]byte(start))
		decode = d.lookUp(source.Media)
	}
	if decode == nil {
		return nil, &Unreadable{"It is neither text nor an image."}
	}
	document, err := decode(ctx, source)
	if err != nil {
		return nil, err
	}
	document.Key = source.Key
	document.URL = source.URL
	return document, nil
}

func (d Decoders) lookUp(media text.Media) Decoder {
	if decode, ok := d[media.Type]; ok {
		return decode
	}
	if media.IsText() {
		return d[text.PlainText]
	}
	family, _, _ := strings.Cut(media.Type, "/")
	return d[family+"/*"]
}
