// Package picture decodes images, and scales them to what a model can be shown.
package picture

import (
	"context"
	"errors"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/child"
)

// Decode judges an image by its header, and leaves its pixels to a child process.
func Decode(ctx context.Context, source doc.Source) (*doc.Document, error) {
	h, err := inspect(source.Body)
	if err != nil {
		return nil, err
	}
	shown, err := preparation.Run(ctx, source.Body, h)
	if errors.Is(err, child.ErrTooLarge) {
		return nil, doc.NewUnreadable("The image takes more than %d MB of memory to decode.", child.MaxMegabytes)
	}
	if err != nil {
		return nil, err
	}
	if shown.Data == nil {
		return nil, doc.NewUnreadable("The image is damaged.")
	}
	picture := &doc.Picture{
		OriginalType: "image/" + h.Format,
		OriginalSize: len(source.Body),
		Width:        h.Width,
		Height:       h.Height,
		Type:         "image/" + shown.Format,
		Data:         shown.Data,
	}
	if h.Orientation.isSideways() {
		picture.Width, picture.Height = picture.Height, picture.Width
	}
	return &doc.Document{Picture: picture}, nil
}
