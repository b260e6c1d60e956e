package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

func TestPhotosComeUpright(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 64, 32))
	draw.Draw(stored, image.Rect(0, 0, 16, 16), image.White, image.Point{}, draw.Src)
	var plain bytes.Buffer
	if err := jpeg.Encode(&plain, stored, nil); err != nil {
		t.Fatal(err)
	}
	// EXIF defines each value by where the first stored row and column are seen.
	corners := map[byte]image.Point{
		1: {8, 8}, 2: {56, 8}, 3: {56, 24}, 4: {8, 24},
		5: {8, 8}, 6: {24, 8}, 7: {24, 56}, 8: {8, 56},
	}
	for value, corner := range corners {
		const beforeValue = "Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
		exif := segment(exifSegment, beforeValue+string(rune(value))+"\x00\x00\x00\x00\x00\x00")
		document, err := Decode(t.Context(), doc.Source{Body: plain.String()[:2] + exif + plain.String()[2:]})
		if err != nil {
			t.Fatal(err)
		}
		seen, err := jpeg.Decode(bytes.NewReader(document.Picture.Data))
		if err != nil {
			t.Fatal(err)
		}
		isTurned := seen.Bounds().Dx() == 32
		brightness := brightnessAt(seen, corner.X, corner.Y)
		if isTurned != (value >= 5) || brightness < 200 {
			t.Errorf("with orientation %d, the white corner is not at %v", value, corner)
		}
		if size := image.Pt(document.Picture.Width, document.Picture.Height); size != seen.Bounds().Size() {
			t.Errorf("with orientation %d, it is said to have %v", value, size)
		}
	}
}

func TestTurningMovesEveryPixel(t *testing.T) {
	stored := image.NewRGBA(image.Rect(0, 0, 3, 2))
	for i, letter := range []byte("abcdef") {
		stored.Pix[4*i] = letter
	}
	for o, want := range map[orientation]string{
		1: "abcdef", 2: "cbafed", 3: "fedcba", 4: "defabc", 5: "adbecf", 6: "daebfc", 7: "fcebda", 8: "cfbead",
	} {
		var got []byte
		for pixel := range slices.Chunk(o.undo(stored).Pix, 4) {
			got = append(got, pixel[0])
		}
		if string(got) != want {
			t.Errorf("orientation %d gives %q, want %q", o, got, want)
		}
	}
}

func TestWhereTheOrientationIsRead(t *testing.T) {
	const head, orientationTag, unitTag = "II*\x00\x08\x00\x00\x00", "\x12\x01", "\x28\x01"
	entry := func(tag, value string) string { return tag + "\x03\x00\x01\x00\x00\x00" + value + "\x00\x00\x00" }
	tiff := func(entries ...string) string {
		return head + string(rune(len(entries))) + "\x00" + strings.Join(entries, "")
	}
	exif := func(data string) string { return segment(0xe1, "Exif\x00\x00"+data) }
	three, six := entry(orientationTag, "\x03"), entry(orientationTag, "\x06")
	for name, c := range map[string]struct {
		segments string
		want     orientation
	}{
		"after another tag":   {exif(tiff(entry(unitTag, "\x02"), six)), 6},
		"after other data":    {segment(0xe1, tiff(three)) + exif(tiff(six)), 6},
		"twice":               {exif(tiff(six)) + exif(tiff(three)), 6},
		"before a cut":        {exif(tiff(six, three)[:30]), 6},
		"past its directory":  {exif(tiff() + six), 1},
		"zero":                {exif(tiff(entry(orientationTag, "\x00"))), 1},
		"nine":                {exif(tiff(entry(orientationTag, "\x09"))), 1},
		"without a directory": {exif(head[:7]), 1},
	} {
		if got := layoutOf(c.segments).orientation; got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func FuzzOrientation(f *testing.F) {
	f.Add("II*\x00\x08\x00\x00\x00\x02\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00")
	f.Add("MM\x00*\xff\xff\xff\xff")
	f.Fuzz(func(t *testing.T, tiff string) {
		if o := orientationOf([]byte(tiff)); o < 1 || o > 8 {
			t.Errorf("there is no orientation %d", o)
		}
	})
}
