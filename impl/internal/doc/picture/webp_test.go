package picture

import (
	"image"
	"slices"
	"strings"
	"testing"
)

// blackPixel is opaque and without loss: each of its five codes has a single symbol.
var blackPixel = chunk("VP8L", []byte("\x2f\x00\x00\x00\x00\x88\x88\xfe\x07\x00"))

func threeBytes(numbers ...int) (data []byte) {
	for _, number := range numbers {
		data = append(data, byte(number), byte(number>>8), byte(number>>16))
	}
	return data
}

func canvas(flags byte, width, height int) []byte {
	return chunk("VP8X", []byte{flags, 0, 0, 0}, threeBytes(width-1, height-1))
}

// frameAt places pixels on a canvas. The format has only even places.
func frameAt(place image.Rectangle, pixels ...[]byte) []byte {
	header := threeBytes(place.Min.X/2, place.Min.Y/2, place.Dx()-1, place.Dy()-1, 0)
	return chunk("ANMF", header, []byte{0}, slices.Concat(pixels...))
}

func animation(width, height int, frames ...[]byte) string {
	const animated = 2
	settings := chunk("ANIM", make([]byte, 6))
	return string(chunk("RIFF", []byte("WEBP"), canvas(animated, width, height), settings, slices.Concat(frames...)))
}

func TestOnlyTheFirstFrameIsShownAndInItsPlace(t *testing.T) {
	file := animation(600, 4, frameAt(image.Rect(520, 2, 521, 3), blackPixel), frameAt(image.Rect(0, 0, 1, 1), blackPixel))
	shown := pixelsOf(t, show(t, file))
	if first, second := brightnessAt(shown, 520, 2), brightnessAt(shown, 0, 0); first > 100 || second < 200 {
		t.Errorf("the first frame is %d, and the second %d", first, second)
	}
}

func TestAFrameKeepsItsTransparency(t *testing.T) {
	// A lossy picture of 15 by 1 pixels. Its data are all zeros, which make it grey.
	lossy := chunk("VP8 ", []byte("\x10\x04\x00\x9d\x01\x2a\x0f\x00\x01\x00"), make([]byte, 64))
	leftIsClear := chunk("ALPH", []byte("\x00"+strings.Repeat("\x00", 8)+strings.Repeat("\xff", 7)))
	for _, c := range []struct {
		alpha   []byte
		isClear bool
	}{{leftIsClear, true}, {nil, false}} {
		shown := pixelsOf(t, show(t, animation(15, 1, frameAt(image.Rect(0, 0, 15, 1), c.alpha, lossy))))
		if left, right := brightnessAt(shown, 0, 0), brightnessAt(shown, 14, 0); (left > 240) != c.isClear || right > 160 {
			t.Errorf("with the alpha %q, the left is %d and the right %d", c.alpha, left, right)
		}
	}
}

func TestAStillWebPIsShownAsItIs(t *testing.T) {
	const hasExif = 8
	for _, pixels := range [][]byte{blackPixel, append(canvas(hasExif, 1, 1), blackPixel...)} {
		file := string(chunk("RIFF", []byte("WEBP"), pixels))
		if shown := show(t, file); string(shown.Data) != file {
			t.Errorf("%q became %q", file, shown.Data)
		}
	}
}

func TestAnAnimationWithoutAWholeFrameIsDamaged(t *testing.T) {
	for _, frame := range [][]byte{nil, chunk("ANMF", make([]byte, 14)), frameAt(image.Rect(0, 0, 1, 1))} {
		if shown := show(t, animation(1, 1, frame)); shown.Data != nil {
			t.Errorf("%q is shown", frame)
		}
	}
}
