package read

import (
	"bytes"
	"context"
	"fmt"
	"image"
	_ "image/gif" // each decoder registers itself
	"image/jpeg"
	"image/png"
	"strings"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // as above

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
)

const (
	maxSide         = 1568
	maxPictureBytes = 750_000 // 1 MB once it is in base64
	maxPixels       = 50_000_000
	saveInstead     = " The user can save it with: gopher-mcp get URL -o FILE"
)

// Picture is an image that a model can be shown.
type Picture struct {
	MIMEType string
	Data     []byte
}

// A large image takes hundreds of megabytes to decode, so one is decoded at a time.
var decoding = make(chan struct{}, 1)

// file returns an image if the reply is one that can be shown, and a description otherwise.
func file(ctx context.Context, origin model.Origin, reply pipeline.Response) (model.ReadResult, *Picture) {
	described := &model.File{Origin: origin, MIMEType: reply.Media.Type, Size: len(reply.Body)}
	config, format, err := image.DecodeConfig(strings.NewReader(reply.Body))
	switch {
	case err != nil && !strings.HasPrefix(reply.Media.Type, "image/"):
		described.Note = "It is neither text nor an image."
	case err != nil:
		described.Note = "The image is damaged, or is not PNG, JPEG, GIF or WebP."
	case config.Width*config.Height > maxPixels:
		described.Note = fmt.Sprintf("At %d by %d pixels, the image is too large to show.", config.Width, config.Height)
	default:
		select {
		case decoding <- struct{}{}:
			defer func() { <-decoding }()
		case <-ctx.Done():
			return described, nil // nobody is waiting for it
		}
		if picture := pipeline.View(reply, "", func() (*Picture, int) { return prepare(reply.Body, format) }); picture != nil {
			if format == "jpeg" && orientationOf(reply.Body).isSideways() {
				config.Width, config.Height = config.Height, config.Width
			}
			return &model.Image{Origin: origin, MIMEType: "image/" + format, Size: len(reply.Body), Width: config.Width, Height: config.Height}, picture
		}
		described.Note = "The image is damaged."
	}
	described.Note += saveInstead
	return described, nil
}

// prepare returns nil for a damaged image. It decodes even one that needs no scaling,
// because a host may fail a whole conversation over an image that it cannot read.
func prepare(original, format string) (*Picture, int) {
	source, _, err := image.Decode(strings.NewReader(original))
	if err != nil || source.Bounds().Empty() {
		return nil, 0
	}
	side := max(source.Bounds().Dx(), source.Bounds().Dy())
	held := upright
	if format == "jpeg" {
		held = orientationOf(original)
	}
	if held == upright && side <= maxSide && len(original) <= maxPictureBytes {
		return &Picture{"image/" + format, []byte(original)}, len(original)
	}
	for side = min(side, maxSide); ; side = side * 3 / 4 {
		scaled := held.undo(scale(source, side))
		var out bytes.Buffer
		if (format == "png" || format == "gif") && png.Encode(&out, scaled) == nil && out.Len() <= maxPictureBytes {
			return &Picture{"image/png", out.Bytes()}, out.Cap()
		}
		out = bytes.Buffer{}
		if jpeg.Encode(&out, scaled, &jpeg.Options{Quality: 85}) == nil && out.Len() <= maxPictureBytes {
			return &Picture{"image/jpeg", out.Bytes()}, out.Cap()
		}
	}
}

// scale draws source on white with the given longer side. Going by way of twice that size
// keeps thin lines, at a fraction of the time and memory of a proper kernel.
func scale(source image.Image, side int) *image.RGBA {
	size := source.Bounds().Size()
	longer := max(size.X, size.Y)
	if longer > 2*side {
		source = scale(source, 2*side)
	}
	scaled := image.NewRGBA(image.Rect(0, 0, max(size.X*side/longer, 1), max(size.Y*side/longer, 1)))
	draw.Draw(scaled, scaled.Bounds(), image.White, image.Point{}, draw.Src)
	draw.ApproxBiLinear.Scale(scaled, scaled.Bounds(), source, source.Bounds(), draw.Over, nil)
	return scaled
}
