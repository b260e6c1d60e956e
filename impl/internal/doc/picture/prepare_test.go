package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// show does in this process what Decode leaves to a child.
func show(t *testing.T, file string) prepared {
	t.Helper()
	h, err := inspect(file)
	if err != nil {
		t.Fatal(err)
	}
	isTimed := false
	shown, err := prepare([]byte(file), h, func() { isTimed = true })
	if err != nil || !isTimed {
		t.Fatalf("got %v; its deadline was started: %t", err, isTimed)
	}
	return shown
}

func pixelsOf(t *testing.T, shown prepared) image.Image {
	t.Helper()
	pixels, format, err := image.Decode(bytes.NewReader(shown.Data))
	if err != nil || format != shown.Format {
		t.Fatalf("a %s decodes as %q, %v", shown.Format, format, err)
	}
	return pixels
}

func brightnessAt(picture image.Image, x, y int) uint8 {
	return color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y
}

// clearDrawing is transparent where its colour is 0, and black where that is 1.
func clearDrawing(width, height int) *image.Paletted {
	return image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.Transparent, color.Black})
}

func asPNG(t *testing.T, picture image.Image) string {
	t.Helper()
	var file strings.Builder
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func asGIF(t *testing.T, picture image.Image) string {
	t.Helper()
	var file strings.Builder
	if err := gif.Encode(&file, picture, nil); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestAFileWithinTheLimitsIsShownAsItIs(t *testing.T) {
	file := asGIF(t, clearDrawing(1568, 2))
	file += strings.Repeat("\x00", 750_000-len(file))
	if shown := show(t, file); shown.Format != "gif" || string(shown.Data) != file {
		t.Errorf("it became a %s of %d bytes", shown.Format, len(shown.Data))
	}
	if shown := show(t, file+"\x00"); len(shown.Data) > 750_000 || pixelsOf(t, shown).Bounds().Dx() != 1568 {
		t.Errorf("one byte more gives %d bytes", len(shown.Data))
	}
}

func TestAScaledDrawingIsAPNGAndAScaledPhotoAJPEG(t *testing.T) {
	for _, c := range []struct{ file, want string }{
		{asPNG(t, clearDrawing(1, 2000)), "png"},
		{asGIF(t, clearDrawing(1, 2000)), "png"},
		{greyJPEG(baselineFrame, 1, 2000, "\x11", 1), "jpeg"},
	} {
		shown := show(t, c.file)
		if size := pixelsOf(t, shown).Bounds().Size(); shown.Format != c.want || size != image.Pt(1, 1568) {
			t.Errorf("%.4q became a %s of %v", c.file, shown.Format, size)
		}
	}
}

func TestADrawingThatIsTooHeavyAsAPNGKeepsItsSizeAsAJPEG(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(0, 0, 520, 520))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix) // it never fails
	shown := show(t, asPNG(t, noise))
	if bounds := pixelsOf(t, shown).Bounds(); shown.Format != "jpeg" || bounds != noise.Bounds() {
		t.Errorf("it became a %s of %v", shown.Format, bounds)
	}
}

func TestAThinLineSurvivesScalingOnWhite(t *testing.T) {
	const shrink = 4
	for x := range shrink {
		drawing := clearDrawing(shrink*10, 1)
		drawing.SetColorIndex(x, 0, 1)
		scaled := scale(drawing, 10)
		if line, paper := brightnessAt(scaled, 0, 0), brightnessAt(scaled, 9, 0); line > 200 || paper != 255 {
			t.Errorf("a line at %d is %d on %d", x, line, paper)
		}
	}
}

func TestAnImageWithoutPixelsIsDamaged(t *testing.T) {
	if shown := show(t, asGIF(t, clearDrawing(0, 0))); shown.Data != nil {
		t.Errorf("it is shown as %q", shown.Data)
	}
}

func TestTheChildHas20Seconds(t *testing.T) {
	if preparation.Deadline != 20*time.Second {
		t.Errorf("it has %v", preparation.Deadline)
	}
}
