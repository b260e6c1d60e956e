package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"runtime"
	"time"

	"golang.org/x/image/draw"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/child"
)

const (
	maxSide  = 1568
	maxBytes = 750_000 // 1 MB once it is in base64
	deadline = 20 * time.Second
)

var preparation = child.Job[header, prepared]{Name: "picture", Deadline: deadline, Work: prepare}

func init() { preparation.ServeIfChild() }

// prepared is an image that a model can be shown. It has no data if the file is damaged.
type prepared struct {
	Format string
	Data   []byte
}

// prepare runs in the child process. It decodes even an image that needs no scaling,
// because a host may fail a whole conversation over one that it cannot read.
func prepare(file []byte, h header, begin func()) (prepared, error) {
	begin()
	source, err := decode(file, h)
	if err != nil || source.Bounds().Empty() {
		return prepared{}, nil //nolint:nilerr // The fault is the file's, and is the answer.
	}
	side := longerSide(source)
	if side <= maxSide && len(file) <= maxBytes && h.Orientation == upright && !h.Animated {
		return prepared{Format: h.Format, Data: file}, nil
	}
	isDrawing := h.Format == "png" || h.Format == "gif"
	for side = min(side, maxSide); ; side = side * 3 / 4 {
		scaled := h.Orientation.undo(scale(source, side))
		var out bytes.Buffer
		if isDrawing && png.Encode(&out, scaled) == nil && out.Len() <= maxBytes {
			return prepared{Format: "png", Data: out.Bytes()}, nil
		}
		out.Reset()
		if err := jpeg.Encode(&out, scaled, &jpeg.Options{Quality: 85}); err != nil {
			return prepared{}, err
		}
		if out.Len() <= maxBytes {
			return prepared{Format: "jpeg", Data: out.Bytes()}, nil
		}
	}
}

func decode(file []byte, h header) (image.Image, error) {
	if h.Animated {
		return firstWebPFrame(file)
	}
	source, _, err := image.Decode(bytes.NewReader(file))
	runtime.GC() // the decoder's working memory makes room for scaling
	return source, err
}

// scale draws source on white with the given longer side. Going by way of twice that size
// keeps thin lines, at a fraction of the time and memory of a proper kernel.
func scale(source image.Image, side int) *image.RGBA {
	if longerSide(source) > 2*side {
		source = resample(source, 2*side)
	}
	return resample(source, side)
}

func resample(source image.Image, side int) *image.RGBA {
	size := source.Bounds().Size().Mul(side).Div(longerSide(source))
	scaled := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	draw.Draw(scaled, scaled.Bounds(), image.White, image.Point{}, draw.Src)
	draw.ApproxBiLinear.Scale(scaled, scaled.Bounds(), source, source.Bounds(), draw.Over, nil)
	return scaled
}

func longerSide(picture image.Image) int { return max(picture.Bounds().Dx(), picture.Bounds().Dy()) }
