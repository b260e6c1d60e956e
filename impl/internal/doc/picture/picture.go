// Package picture decodes images, and scales them to what a model can be shown.
package picture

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

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

const (
	maxSide   = 1568
	maxBytes  = 750_000 // 1 MB once it is in base64
	maxPixels = 50_000_000
)

// A large image takes hundreds of megabytes to decode, so one is decoded at a time.
var decoding = make(chan struct{}, 1)

// Decode reads even an image that needs no scaling, because a host may fail a whole
// conversation over one that it cannot read.
func Decode(ctx context.Context, source doc.Source) (*doc.Document, error) {
	config, format, err := image.DecodeConfig(strings.NewReader(source.Body))
	if err != nil {
		return nil, &doc.Unreadable{Reason: "The image is damaged, or is not PNG, JPEG, GIF or WebP."}
	}
	if config.Width*config.Height > maxPixels {
		const tooLarge = "At %d by %d pixels, the image is too large to show."
		return nil, &doc.Unreadable{Reason: fmt.Sprintf(tooLarge, config.Width, config.Height)}
	}
	select {
	case decoding <- struct{}{}:
		defer func() { <-decoding }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	decoded, _, err := image.Decode(strings.NewReader(source.Body))
	if err != nil || decoded.Bounds().Empty() {
		return nil, &doc.Unreadable{Reason: "The image is damaged."}
	}

	held := upright
	if format == "jpeg" {
		held = orientationOf(source.Body)
	}
	picture := &doc.Picture{OriginalType: "image/" + format, Width: config.Width, Height: config.Height}
	if held.isSideways() {
		picture.Width, picture.Height = picture.Height, picture.Width
	}
	if held == upright && longerSide(decoded) <= maxSide && len(source.Body) <= maxBytes {
		picture.Type, picture.Data = picture.OriginalType, []byte(source.Body)
	} else {
		picture.Type, picture.Data = shrink(decoded, held, format == "png" || format == "gif")
	}
	return &doc.Document{Picture: picture}, nil
}

func shrink(original image.Image, held orientation, preferPNG bool) (mediaType string, data []byte) {
	for side := min(longerSide(original), maxSide); ; side = side * 3 / 4 {
		scaled := held.undo(scale(original, side))
		var out bytes.Buffer
		if preferPNG && png.Encode(&out, scaled) == nil && out.Len() <= maxBytes {
			return "image/png", out.Bytes()
		}
		out = bytes.Buffer{}
		if jpeg.Encode(&out, scaled, &jpeg.Options{Quality: 85}) == nil && out.Len() <= maxBytes {
			return "image/jpeg", out.Bytes()
		}
	}
}

func longerSide(picture image.Image) int { return max(picture.Bounds().Dx(), picture.Bounds().Dy()) }

// scale draws source on white with the given longer side. Going by way of twice that size
// keeps thin lines, at a fraction of the time and memory of a proper kernel.
func scale(source image.Image, side int) *image.RGBA {
	size := source.Bounds().Size()
	longer := longerSide(source)
	if longer > 2*side {
		source = scale(source, 2*side)
	}
	scaled := image.NewRGBA(image.Rect(0, 0, max(size.X*side/longer, 1), max(size.Y*side/longer, 1)))
	draw.Draw(scaled, scaled.Bounds(), image.White, image.Point{}, draw.Src)
	draw.ApproxBiLinear.Scale(scaled, scaled.Bounds(), source, source.Bounds(), draw.Over, nil)
	return scaled
}
