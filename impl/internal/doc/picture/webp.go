package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"io"

	"golang.org/x/image/riff"
	"golang.org/x/image/webp"
)

// The layout of a WebP file, from RFC 9649.
const (
	animationFlag   = 1 << 1
	alphaFlag       = 1 << 4
	frameHeaderSize = 16
)

func isAnimatedWebP(file string) bool {
	const firstChunk, flags = 12, 20
	return len(file) > flags && file[firstChunk:firstChunk+4] == "VP8X" && file[flags]&animationFlag != 0
}

// firstWebPFrame returns how an animation starts. x/image reads only still pictures, so the frame is wrapped as one.
func firstWebPFrame(file []byte) (image.Image, error) {
	config, err := webp.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	frame, err := firstChunk(file, riff.FourCC{'A', 'N', 'M', 'F'})
	if err != nil {
		return nil, err
	}
	if len(frame) < frameHeaderSize {
		return nil, io.ErrUnexpectedEOF
	}
	corner := image.Pt(2*uint24(frame[0:]), 2*uint24(frame[3:]))
	size := frame[6:12]
	pixels := frame[frameHeaderSize:]

	flags := make([]byte, 4)
	if bytes.HasPrefix(pixels, []byte("ALPH")) {
		flags[0] = alphaFlag
	}
	still := chunk("RIFF", []byte("WEBP"), chunk("VP8X", flags, size), pixels)
	decoded, err := webp.Decode(bytes.NewReader(still))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(image.Rect(0, 0, config.Width, config.Height))
	draw.Draw(canvas, decoded.Bounds().Add(corner), decoded, image.Point{}, draw.Src)
	return canvas, nil
}

func firstChunk(file []byte, wanted riff.FourCC) ([]byte, error) {
	_, chunks, err := riff.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	for {
		name, _, data, err := chunks.Next()
		if err != nil {
			return nil, err
		}
		if name == wanted {
			return io.ReadAll(data)
		}
	}
}

func chunk(name string, parts ...[]byte) []byte {
	data := bytes.Join(parts, nil)
	header := binary.LittleEndian.AppendUint32([]byte(name), uint32(len(data)))
	return append(header, data...)
}

func uint24(data []byte) int { return int(data[0]) | int(data[1])<<8 | int(data[2])<<16 }
