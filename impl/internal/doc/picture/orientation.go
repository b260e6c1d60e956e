package picture

import (
	"encoding/binary"
	"image"
	"slices"
)

// orientation is EXIF's tag for how a camera was held, from 1 (upright) to 8.
// image/jpeg ignores it, and a picture that is encoded again loses it.
type orientation int

const upright orientation = 1

// orientationOf reads the first directory of EXIF data, which has the form of a TIFF file.
func orientationOf(tiff []byte) orientation {
	const tag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	entries := directory[2:]
	count := min(int(order.Uint16(directory)), len(entries)/entrySize)
	for entry := range slices.Chunk(entries[:count*entrySize], entrySize) {
		value := order.Uint16(entry[8:])
		if order.Uint16(entry) == tag && 1 <= value && value <= 8 {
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
	flipX := o == 2 || o == 3 || o == 7 || o == 8
	flipY := o == 3 || o == 4 || o == 6 || o == 7
	bounds := stored.Bounds()
	if o.isSideways() {
		bounds = image.Rect(0, 0, size.Y, size.X)
	}
	seen := image.NewRGBA(bounds)
	for y := range size.Y {
		for x := range size.X {
			to := image.Pt(x, y)
			if flipX {
				to.X = size.X - 1 - x
			}
			if flipY {
				to.Y = size.Y - 1 - y
			}
			if o.isSideways() {
				to = image.Pt(to.Y, to.X)
			}
			seen.SetRGBA(to.X, to.Y, stored.RGBAAt(x, y))
		}
	}
	return seen
}
