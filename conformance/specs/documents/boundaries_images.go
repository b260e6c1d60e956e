package documents

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"math/rand/v2"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// blackPNG is written directly, since image/png takes most of a second for 50 megapixels.
func blackPNG(width, height uint32) string {
	const oneBitGrey = "\x01\x00\x00\x00\x00"
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
	var rows bytes.Buffer
	compressor := zlib.NewWriter(&rows)
	// Each row is a filter byte and its pixels. Writing to a buffer cannot fail.
	_, _ = compressor.Write(make([]byte, height*(1+(width+7)/8)))
	compressor.Close()
	return "\x89PNG\r\n\x1a\n" +
		pngChunk("IHDR", string(size)+oneBitGrey) +
		pngChunk("IDAT", rows.String()) +
		pngChunk("IEND", "")
}

func pngChunk(name, data string) string {
	length := binary.BigEndian.AppendUint32(nil, uint32(len(data)))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte(name+data)))
	return string(length) + name + data + string(checksum)
}

var _ = Describe("The limits on an image", Extended, Source(DocsReading), func() {
	DescribeTable("An image keeps its size up to 1,568 pixels a side, and is scaled from there on.",
		ID("read/boundary/image-side"),
		func(width, height int, side string) {
			picture := attachedImage(readFile("image/png", asPNG.file(blankImage(width, height))))
			Expect(picture).To(Have(Fields{side: 1568}))
		},
		Entry("as wide", 1568, 2, "Width"),
		Entry("wider", 1569, 2, "Width"),
		Entry("as tall", 2, 1568, "Height"),
		Entry("taller", 2, 1569, "Height"),
	)

	It("An image of 50 megapixels is shown.", ID("read/boundary/image-pixels"), func() {
		Expect(attachedImage(readFile("image/png", blackPNG(10000, 5000)))).To(Have(Fields{"Width": 1568}))
	})

	It("The megabyte that an image may take counts its base64.", ID("read/boundary/image-bytes"), func() {
		noise := image.NewNRGBA(image.Rect(0, 0, 450, 450))
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix) // It never fails.
		picture := attachedImage(readFile("image/png", asPNG.file(noise)))
		Expect(picture).To(Have(Fields{"Bytes": BeBetween(1, Megabyte*3/4)}))
	})
})
