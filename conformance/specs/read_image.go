package specs

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"

	"github.com/onsi/gomega"
	_ "golang.org/x/image/webp" // An attached image may be in any of the four formats.
)

// onePixelWebP is written out because Go has no encoder for WebP.
const onePixelWebP = "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"

type imageEncoder func(io.Writer, image.Image) error

var (
	asPNG  imageEncoder = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode
	asJPEG imageEncoder = func(w io.Writer, picture image.Image) error { return jpeg.Encode(w, picture, nil) }
	asGIF  imageEncoder = func(w io.Writer, picture image.Image) error { return gif.Encode(w, picture, nil) }
)

func (encode imageEncoder) file(picture image.Image) string {
	var file bytes.Buffer
	gomega.Expect(encode(&file, picture)).To(gomega.Succeed())
	return file.String()
}

func blankImage(width, height int) image.Image {
	return image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.White, color.Black})
}

// readFile reads a file from a new capsule that labels it with mimeType.
func readFile(t *T, mimeType, file string) Result {
	capsule := gemini.start(t)
	capsule.Serve("/file", "20 "+mimeType+"\r\n"+file)
	return capsule.read(t.Session, "/file")
}

// attachedImage asserts one image block that decodes as its type says, and returns its Width, Height and Bytes.
func attachedImage(t *T, result Result) Value {
	t.Value(result.Reply).Has(Fields{"content.*.type": inAnyOrder("text", "image")})
	block := result.Reply.Content[0]
	if block.Type != "image" {
		block = result.Reply.Content[1]
	}
	picture, format, err := image.Decode(bytes.NewReader(block.Data))
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	observed(t, "type of the image block", block.MIMEType, "image/"+format)
	return t.Value(struct{ Width, Height, Bytes int }{picture.Bounds().Dx(), picture.Bounds().Dy(), len(block.Data)})
}

// describedOnly asserts a short binary result with no image block.
func describedOnly(t *T, result Result, mimeType string, size int) {
	fits(t, result, 1000).Has(Fields{"kind": "binary", "mime_type": mimeType, "size": size, "note": words})
	t.Value(result.Reply).Has(Fields{"content.*.type": []string{"text"}})
}

func init() {
	extended("read/image/formats", docsReading, "PNG, JPEG, GIF and WebP come back as image content, and a small one keeps its size.", func(t *T) {
		small := blankImage(40, 30)
		for _, sample := range []struct {
			mimeType, file string
			width, height  int
		}{
			{"image/png", asPNG.file(small), 40, 30}, {"image/jpeg", asJPEG.file(small), 40, 30}, {"image/gif", asGIF.file(small), 40, 30}, {"image/webp", onePixelWebP, 1, 1},
		} {
			result := readFile(t, sample.mimeType, sample.file)
			result.Has(Fields{"kind": "image", "mime_type": sample.mimeType, "size": len(sample.file), "width": sample.width, "height": sample.height})
			attachedImage(t, result).Has(Fields{"Width": sample.width, "Height": sample.height})
		}
	})

	extended("read/image/by-content", docsReading, "An image is known by its content, where the protocol has no type or the label is wrong.", func(t *T) {
		file, hole, directory := asPNG.file(blankImage(4, 3)), gopher.start(t), nex.start(t)
		hole.Serve("/a", file)
		directory.Serve("/a", file)
		for _, result := range []Result{
			readURL(t.Session, hole.URL("/I/a")), readURL(t.Session, hole.URL("/9/a")), directory.read(t.Session, "/a"),
			readFile(t, "image/jpeg", file), readFile(t, "application/octet-stream", file),
		} {
			attachedImage(t, result).Has(Fields{"Width": 4})
		}
	})

	extended("read/image/scaled", docsReading, "An image is scaled down to 1,568 pixels in proportion, and the result gives the original's size.", func(t *T) {
		for _, sample := range []struct{ original, attached image.Point }{
			{image.Pt(3136, 200), image.Pt(1568, 100)}, {image.Pt(200, 3136), image.Pt(100, 1568)}, {image.Pt(9000, 1), image.Pt(1568, 1)},
		} {
			result := readFile(t, "image/png", asPNG.file(blankImage(sample.original.X, sample.original.Y)))
			result.Has(Fields{"width": sample.original.X, "height": sample.original.Y})
			attachedImage(t, result).Has(Fields{"Width": sample.attached.X, "Height": sample.attached.Y})
		}
	})

	extended("read/image/heavy", docsReading, "An image that compresses badly is brought under 1 MB.", func(t *T) {
		noise := image.NewNRGBA(image.Rect(0, 0, 900, 900))
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix) // It never fails.
		attachedImage(t, readFile(t, "image/png", asPNG.file(noise))).Has(Fields{"Bytes": between(1, megabyte), "Width": between(200, 900)})
	})

	extended("read/image/enormous", docsReading, "An image of more than 50 megapixels is only described.", func(t *T) {
		gemini.works(t)
		file := asPNG.file(blankImage(7100, 7100))
		describedOnly(t, readFile(t, "image/png", file), "image/png", len(file))
	})

	extended("read/image/broken", docsReading, "A broken image is only described, even when its header is sound.", func(t *T) {
		whole := asPNG.file(blankImage(400, 300))
		for _, file := range []string{pngFile, whole[:len(whole)/2]} {
			describedOnly(t, readFile(t, "image/png", file), "image/png", len(file))
		}
	})

	extended("read/binary", docsReading, "Any other binary is only described.", func(t *T) {
		const file = "%PDF-1.4\n" + secret
		describedOnly(t, readFile(t, "application/pdf", file).Hides(secret), "application/pdf", len(file))
	})
}
