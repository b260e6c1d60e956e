package documents

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	_ "golang.org/x/image/webp" // so that an attached one can be decoded

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// onePixelWebP is written out because Go has no encoder for WebP.
const onePixelWebP = "RIFF\x1a\x00\x00\x00WEBPVP8L" +
	"\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"

type imageEncoder func(io.Writer, image.Image) error

var (
	asPNG  imageEncoder = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode
	asJPEG imageEncoder = func(w io.Writer, picture image.Image) error { return jpeg.Encode(w, picture, nil) }
	asGIF  imageEncoder = func(w io.Writer, picture image.Image) error { return gif.Encode(w, picture, nil) }
)

func (encode imageEncoder) file(picture image.Image) string {
	var file bytes.Buffer
	if err := encode(&file, picture); err != nil {
		panic(err)
	}
	return file.String()
}

func blankImage(width, height int) image.Image {
	return image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.White, color.Black})
}

// readFile reads a file from a new capsule that labels it with mimeType.
func readFile(mimeType, file string) Result {
	capsule := Gemini.Start()
	capsule.Serve("/file", "20 "+mimeType+"\r\n"+file)
	return capsule.Read(Client, "/file")
}

// attachedImage asserts one image block that decodes as its type says, and returns its Width, Height and Bytes.
func attachedImage(result Result) Value {
	GinkgoHelper()
	Expect(result.Reply).To(Have(Fields{"content.*.type": ConsistOf("text", "image")}))
	block := result.Reply.Content[0]
	if block.Type != "image" {
		block = result.Reply.Content[1]
	}
	picture, format, err := image.Decode(bytes.NewReader(block.Data))
	Expect(err).NotTo(HaveOccurred())
	Expect(block.MIMEType).To(Equal("image/"+format), "type of the image block")
	return JSON(struct{ Width, Height, Bytes int }{picture.Bounds().Dx(), picture.Bounds().Dy(), len(block.Data)})
}

// describedOnly asserts a short binary result with no image block.
func describedOnly(result Result, mimeType string, size int) {
	GinkgoHelper()
	Expect(result).To(FitIn(1000))
	Expect(result).To(Have(Fields{"kind": "binary", "mime_type": mimeType, "size": size, "note": Words}))
	Expect(result.Reply).To(Have(Fields{"content.*.type": []string{"text"}}))
}

var _ = Describe("Images", Extended, Source(DocsDocuments), func() {
	small := blankImage(40, 30)
	whole := asPNG.file(blankImage(400, 300))

	DescribeTable("PNG, JPEG, GIF and WebP come back as image content, and a small one keeps its size.",
		ID("read/image/formats"),
		func(mimeType, file string, width, height int) {
			result := readFile(mimeType, file)
			Expect(result).To(Have(Fields{
				"kind":      "image",
				"mime_type": mimeType,
				"size":      len(file),
				"width":     width,
				"height":    height,
				"note":      Words,
			}))
			Expect(attachedImage(result)).To(Have(Fields{"Width": width, "Height": height}))
		},
		EntryDescription("%[1]s"),
		Entry(nil, "image/png", asPNG.file(small), 40, 30),
		Entry(nil, "image/jpeg", asJPEG.file(small), 40, 30),
		Entry(nil, "image/gif", asGIF.file(small), 40, 30),
		Entry(nil, "image/webp", onePixelWebP, 1, 1),
	)

	It("An image is known by its content, where the protocol has no type or the label is wrong.",
		ID("read/image/by-content"), func() {
			file := asPNG.file(blankImage(4, 3))
			hole := Gopher.Start()
			directory := Nex.Start()
			hole.Serve("/a", file)
			directory.Serve("/a", file)
			for _, result := range []Result{
				ReadURL(Client, hole.URL("/I/a")), ReadURL(Client, hole.URL("/9/a")), directory.Read(Client, "/a"),
				readFile("image/jpeg", file), readFile("application/octet-stream", file),
			} {
				Expect(attachedImage(result)).To(Have(Fields{"Width": 4}))
			}
		})

	DescribeTable("An image is scaled down to 1,568 pixels in proportion, and the result gives the original's size.",
		ID("read/image/scaled"),
		func(original, attached image.Point) {
			result := readFile("image/png", asPNG.file(blankImage(original.X, original.Y)))
			Expect(result).To(Have(Fields{"width": original.X, "height": original.Y}))
			Expect(attachedImage(result)).To(Have(Fields{"Width": attached.X, "Height": attached.Y}))
		},
		Entry("wide", image.Pt(3136, 200), image.Pt(1568, 100)),
		Entry("tall", image.Pt(200, 3136), image.Pt(100, 1568)),
		Entry("one pixel high", image.Pt(9000, 1), image.Pt(1568, 1)),
	)

	It("An image that compresses badly is brought under 1 MB.", ID("read/image/heavy"), func() {
		noise := image.NewNRGBA(image.Rect(0, 0, 900, 900))
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
		// It never fails.
		picture := attachedImage(readFile("image/png", asPNG.file(noise)))
		Expect(picture).To(Have(Fields{"Bytes": BeBetween(1, Megabyte), "Width": BeBetween(200, 900)}))
	})

	It("An image that would decode to gigabytes is only described.", ID("read/image/enormous"), func() {
		Gemini.Works()
		file := asGIF.file(blankImage(1, 1))
		file = file[:6] + "\xff\xff\xff\xff" + file[10:] // its width and height
		describedOnly(readFile("image/gif", file), "image/gif", len(file))
	})

	DescribeTable("A broken image is only described, even when its header is sound.",
		ID("read/image/broken"),
		func(file string) {
			describedOnly(readFile("image/png", file), "image/png", len(file))
		},
		Entry("header alone", PNGFile),
		Entry("half", whole[:len(whole)/2]),
	)

	It("Any other binary is only described.", ID("read/binary"), func() {
		const file = "OggS\x00\x02\x00" + Secret
		result := readFile("audio/ogg", file)
		Expect(result).NotTo(Reveal(Secret))
		describedOnly(result, "audio/ogg", len(file))
	})
})
