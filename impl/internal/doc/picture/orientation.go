package picture

import (
	"encoding/binary"
	"image"
	"strings"
)

// orientation is EXIF's tag for how a camera was held, from 1 (upright) to 8.
// image/jpeg ignores it, and a picture that is encoded again loses it.
type orientation int

const upright orientation = 1

func orientationOf(jpeg string) orientation {
	const maxSegment, tag, entrySize = 64 << 10, 0x0112, 12
	_, exif, _ := strings.Cut(jpeg[:min(len(jpeg), maxSegment)], "Exif\x00\x00")
	tiff := []byte(exif)
	if len(tiff) < 8 {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	for count, entries := order.Uint16(directory), directory[2:]; count > 0 && len(entries) >= entrySize; count, entries = count-1, entries[entrySize:] {
		if value := order.Uint16(entries[8:]); order.Uint16(entries) == tag && 1 <= value && value <= 8 {
			return orientation(value)
		}
	}
	return upright
}

func (o orientation) isSideways() bool { return o >= 5 }

// undo returns the picture as it is meant to be seen.
func (o orientation) undo(stored *image.RGBA) *image.RGBA {
	if o == upright {
		return stored
	}
	size := stored.Bounds().Size()
	transposed, flipX, flipY := o.isSideways(), o == 2 || o == 3 || o == 7 || o == 8, o == 3 || o == 4 || o == 6 || o == 7
	seen := image.NewRGBA(stored.Bounds())
	if transposed {
		seen.Rect, seen.Stride = image.Rect(0, 0, size.Y, size.X), 4*size.Y
	}
	for y := range size.Y {
		for x := range size.X {
			to := image.Pt(x, y)
			if flipX {
				to.X = size.X - 1 - x
			}
			if flipY {
				to.Y = size.Y - 1 - y
			}
			if transposed {
				to.X, to.Y = to.Y, to.X
			}
			seen.SetRGBA(to.X, to.Y, stored.RGBAAt(x, y))
		}
	}
	return seen
}
