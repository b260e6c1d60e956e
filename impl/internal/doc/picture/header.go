package picture

import (
	"errors"
	"image"
	"image/color"
	_ "image/gif" // each decoder registers itself
	"image/jpeg"
	"image/png"
	"math"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

const (
	// maxDecodedBytes leaves the child process room for its own code.
	maxDecodedBytes = 375e6
	// maxScans is several times what any encoder writes. Each scan is a pass over the whole image.
	maxScans = 100
)

// header is what is known of an image before it is decoded.
type header struct {
	Format        string
	Width, Height int
	Orientation   orientation
	Animated      bool // it is an animated WebP
}

// inspect refuses what can be seen not to be worth decoding.
func inspect(file string) (header, error) {
	config, format, err := image.DecodeConfig(strings.NewReader(file))
	if err != nil {
		return header{}, headerProblem(err)
	}
	h := header{Format: format, Width: config.Width, Height: config.Height, Orientation: upright}
	perPixel := bytesPerPixel(config.ColorModel)
	switch format {
	case "jpeg":
		layout := layoutOf(file)
		if layout.scans > maxScans {
			return h, doc.NewUnreadable("The JPEG image has %d scans, and the limit is %d.", layout.scans, maxScans)
		}
		h.Orientation = layout.orientation
		perPixel = layout.bytesPerPixel(config.ColorModel)
	case "webp":
		h.Animated = isAnimatedWebP(file)
	}
	needed := float64(h.Width)*float64(h.Height)*perPixel + float64(len(file))
	if needed > maxDecodedBytes {
		const tooLarge = "At %d by %d pixels, the image takes %.0f MB to decode, and the limit is %.0f MB."
		return h, doc.NewUnreadable(tooLarge, h.Width, h.Height, math.Ceil(needed/1e6), maxDecodedBytes/1e6)
	}
	return h, nil
}

func headerProblem(err error) error {
	const unsupported = "This variant of %s is not supported: %s."
	if feature, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		const coding = "arithmetic or lossless coding" // their frames are the markers that the library does not know
		return doc.NewUnreadable(unsupported, "JPEG", strings.Replace(string(feature), "unknown marker", coding, 1))
	}
	if feature, ok := errors.AsType[png.UnsupportedError](err); ok {
		return doc.NewUnreadable(unsupported, "PNG", string(feature))
	}
	if errors.Is(err, image.ErrFormat) {
		return doc.NewUnreadable("The file is not a PNG, JPEG, GIF or WebP image, and only those can be shown.")
	}
	return doc.NewUnreadable("The image is damaged.")
}

// bytesPerPixel is the least that a decoded image takes. One that turns out to need more meets the child's limit.
func bytesPerPixel(model color.Model) float64 {
	if _, ok := model.(color.Palette); ok {
		return 1
	}
	switch model {
	case color.GrayModel:
		return 1
	case color.YCbCrModel:
		return 1.5
	case color.Gray16Model:
		return 2
	case color.RGBA64Model, color.NRGBA64Model:
		return 8
	}
	return 4
}
