package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

func segment(marker byte, data string) string {
	return string(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(data)+2))) + data
}

// greyJPEG returns a file whose scans each say, in one bit for each block, that it is grey.
// Each byte of sampling is that of one component.
func greyJPEG(frame byte, width, height uint16, sampling string, scans int) string {
	header := binary.BigEndian.AppendUint16([]byte{8}, height)
	header = binary.BigEndian.AppendUint16(header, width)
	header = append(header, byte(len(sampling)))
	scan := []byte{byte(len(sampling))}
	for i := range byte(len(sampling)) {
		header = append(header, i+1, sampling[i], 0)
		scan = append(scan, i+1, 0)
	}
	lastCoefficient := "\x3f"
	if frame == progressiveFrame {
		lastCoefficient = "\x00"
	}
	oneCode := "\x01" + strings.Repeat("\x00", 16)
	blocks := (int(width)/8 + 2) * (int(height)/8 + 2) * len(sampling)
	pixels := segment(startOfScan, string(scan)+"\x00"+lastCoefficient+"\x00") + strings.Repeat("\x00", blocks/4)
	return "\xff\xd8" +
		segment(0xee, "Adobe\x00\x64\x00\x00\x00\x00\x01") +
		segment(0xdb, "\x00"+strings.Repeat("\x01", 64)) +
		segment(frame, string(header)) +
		segment(0xc4, "\x00"+oneCode+"\x10"+oneCode) +
		strings.Repeat(pixels, scans) +
		"\xff\xd9"
}

func TestAPhotoOf48MegapixelsIsShown(t *testing.T) {
	for _, frame := range []byte{baselineFrame, progressiveFrame} {
		document, err := Decode(t.Context(), doc.Source{Body: greyJPEG(frame, 8000, 6000, "\x22\x11\x11", 1)})
		if err != nil {
			t.Fatalf("frame %x: %v", frame, err)
		}
		shown, _, err := image.DecodeConfig(bytes.NewReader(document.Picture.Data))
		if err != nil || shown.Width != 1568 || shown.Height != 1176 || document.Picture.Width != 8000 {
			t.Errorf("frame %x: shown as %+v, %v", frame, shown, err)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	small := greyJPEG(baselineFrame, 64, 64, "\x11", 1)
	for cause, file := range map[string]string{
		"takes 1177 MB":         greyJPEG(progressiveFrame, 7000, 7000, "\x11\x11\x11\x11", 1),
		"has 1000 scans":        greyJPEG(progressiveFrame, 64, 64, "\x11", 1000),
		"supported: luma":       greyJPEG(baselineFrame, 64, 64, "\x22\x11\x12", 1),
		"supported: arithmetic": greyJPEG(0xc9, 64, 64, "\x11", 1),
		"is damaged":            small[:len(small)-20],
		"only those":            "BM\x00\x00\x00\x00",
	} {
		_, err := Decode(t.Context(), doc.Source{Body: file})
		if unreadable, ok := errors.AsType[*doc.Unreadable](err); !ok || !strings.Contains(unreadable.Reason, cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestBytesInsideMetadataAreNoScans(t *testing.T) {
	file := greyJPEG(baselineFrame, 8, 8, "\x11", 1)
	lookalikes := strings.Repeat(segment(startOfScan, ""), 500)
	if scans := layoutOf(file[:2] + segment(0xe2, lookalikes) + file[2:] + lookalikes).scans; scans != 1 {
		t.Errorf("counted %d scans", scans)
	}
}

func TestAnAnimatedWebPShowsItsFirstFrame(t *testing.T) {
	file := animation(16, 8, frameAt(image.Rect(4, 0, 5, 1), blackPixel))
	document, err := Decode(t.Context(), doc.Source{Body: file})
	if err != nil {
		t.Fatal(err)
	}
	shown, _, err := image.Decode(bytes.NewReader(document.Picture.Data))
	if err != nil || shown.Bounds() != image.Rect(0, 0, 16, 8) {
		t.Fatalf("got %v, %v", shown, err)
	}
	if frame, around := brightnessAt(shown, 4, 0), brightnessAt(shown, 0, 0); frame > 100 || around < 200 {
		t.Errorf("the frame is %d on a canvas of %d", frame, around)
	}
	if picture := document.Picture; picture.OriginalType != "image/webp" || picture.Type != "image/jpeg" {
		t.Errorf("an %s is shown as an %s", picture.OriginalType, picture.Type)
	}
}

func FuzzInspect(f *testing.F) {
	f.Add(greyJPEG(progressiveFrame, 16, 16, "\x22\x11\x11", 2))
	f.Fuzz(func(t *testing.T, file string) {
		if h, err := inspect(file); err == nil && h.Width*h.Height > maxDecodedBytes {
			t.Errorf("%+v passed", h)
		}
	})
}
