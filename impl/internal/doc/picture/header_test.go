package picture

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// PNG's colour types.
const (
	grey       = 0
	trueColour = 2
	withAlpha  = 6
)

func pngHeader(width, height uint32, depth, colourType byte) string {
	header := binary.BigEndian.AppendUint32([]byte("IHDR"), width)
	header = binary.BigEndian.AppendUint32(header, height)
	header = append(header, depth, colourType, 0, 0, 0)
	header = binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(header))
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(header)
}

func gifHeader(width, height uint16) string {
	header := binary.LittleEndian.AppendUint16([]byte("GIF89a"), width)
	header = binary.LittleEndian.AppendUint16(header, height)
	return string(header) + "\x00\x00\x00"
}

// jpegHeader claims 20,000 pixels a side, and has those of a small picture.
func jpegHeader(frame byte, sampling string) string {
	return strings.Replace(greyJPEG(frame, 8, 8, sampling, 1), "\x08\x00\x08\x00\x08", "\x08\x4e\x20\x4e\x20", 1)
}

func TestTheBytesThatAPixelTakes(t *testing.T) {
	const side, megapixels = 20_000, 400
	const adobeYCbCr, adobeRGB = "Adobe\x00\x64\x00\x00\x00\x00\x01", "Adobe\x00\x64\x00\x00\x00\x00\x00"
	for name, c := range map[string]struct {
		file  string
		bytes float64
	}{
		"GIF":                  {gifHeader(side, side), 1},
		"grey PNG":             {pngHeader(side, side, 8, grey), 1},
		"deep grey PNG":        {pngHeader(side, side, 16, grey), 2},
		"PNG":                  {pngHeader(side, side, 8, trueColour), 4},
		"deep PNG":             {pngHeader(side, side, 16, trueColour), 8},
		"deep PNG with alpha":  {pngHeader(side, side, 16, withAlpha), 8},
		"WebP":                 {string(chunk("RIFF", []byte("WEBP"), canvas(0, side, side))), 1.5},
		"grey JPEG":            {jpegHeader(baselineFrame, "\x11"), 1},
		"JPEG, quarter colour": {jpegHeader(baselineFrame, "\x22\x11\x11"), 1.5},
		"JPEG, half colour":    {jpegHeader(baselineFrame, "\x21\x11\x11"), 2},
		"extended JPEG":        {jpegHeader(0xc1, "\x11\x11\x11"), 3},
		"progressive JPEG":     {jpegHeader(progressiveFrame, "\x22\x11\x11"), 7.5},
		"JPEG in RGB":          {strings.Replace(jpegHeader(baselineFrame, "\x11\x11\x11"), adobeYCbCr, adobeRGB, 1), 7},
		"JPEG in CMYK":         {jpegHeader(baselineFrame, "\x11\x11\x11\x11"), 8},
	} {
		want := fmt.Sprintf("takes %.0f MB", megapixels*c.bytes+1) // the file itself starts one more
		if _, err := inspect(c.file); !doc.IsUnreadable(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestAnImageMayTake375MBWithItsFile(t *testing.T) {
	const width, height = 25_000, 14_999
	file := gifHeader(width, height)
	file += strings.Repeat("\x00", 375_000_000-width*height-len(file))
	if _, err := inspect(file); err != nil {
		t.Error(err)
	}
	if _, err := inspect(file + "\x00"); !doc.IsUnreadable(err) {
		t.Errorf("one byte more gives %v", err)
	}
}

func TestAJPEGMayHave100Scans(t *testing.T) {
	if _, err := inspect(greyJPEG(progressiveFrame, 8, 8, "\x11", 100)); err != nil {
		t.Error(err)
	}
	if _, err := inspect(greyJPEG(progressiveFrame, 8, 8, "\x11", 101)); !doc.IsUnreadable(err) {
		t.Errorf("one more gives %v", err)
	}
}

func TestNothingBetweenSegmentsHidesAScan(t *testing.T) {
	scan := segment(0xda, "")
	for name, between := range map[string]string{
		"stuffed byte":  "\xff\x00\x7f\x7f",
		"fill byte":     "\xff",
		"first restart": "\xff\xd0\x7f\x7f",
		"last restart":  "\xff\xd7\x7f\x7f",
		"no length":     "\xff\xe2\x00\x00",
	} {
		if scans := layoutOf("\xff\xd8" + scan + between + scan).scans; scans != 2 {
			t.Errorf("%s: counted %d scans of 2", name, scans)
		}
	}
}

func TestWhatFollowsTheEndOfAJPEGIsNoPartOfIt(t *testing.T) {
	file := greyJPEG(baselineFrame, 8, 8, "\x11", 1)
	if scans := layoutOf(file + "\x00\x00" + file).scans; scans != 1 {
		t.Errorf("counted %d scans", scans)
	}
}

func TestAJPEGMayEndAnywhere(t *testing.T) {
	file := greyJPEG(baselineFrame, 8, 8, "\x11", 1)
	headOfScan := strings.Index(file, "\xff\xda") + 4
	for end := range len(file) {
		if scans := layoutOf(file[:end]).scans; (scans == 1) != (end >= headOfScan) {
			t.Errorf("%d bytes have %d scans", end, scans)
		}
	}
}

func TestARefusedHeaderNamesItsCause(t *testing.T) {
	for cause, file := range map[string]string{
		"PNG is not supported": pngHeader(1, 1, 3, grey),
		"is damaged":           pngHeader(1, 1, 8, grey)[:20],
	} {
		if _, err := inspect(file); !doc.IsUnreadable(err) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
