package picture

import (
	"image/color"
	"iter"
	"strings"
)

// The markers of a JPEG file's segments, from ITU T.81, table B.1.
const (
	baselineFrame    = 0xc0
	extendedFrame    = 0xc1
	progressiveFrame = 0xc2
	firstRestart     = 0xd0
	startOfImage     = 0xd8
	endOfImage       = 0xd9
	startOfScan      = 0xda
	exifSegment      = 0xe1
)

// jpegLayout is what image/jpeg does not tell before it decodes a file, or at all.
type jpegLayout struct {
	progressive     bool
	samplesPerPixel float64
	scans           int
	orientation     orientation
}

func layoutOf(jpeg string) jpegLayout {
	layout := jpegLayout{orientation: upright}
	for marker, data := range segments(jpeg) {
		switch marker {
		case baselineFrame, extendedFrame, progressiveFrame:
			layout.progressive = marker == progressiveFrame
			layout.samplesPerPixel = samplesPerPixel(data)
		case startOfScan:
			layout.scans++
		case exifSegment:
			if tiff, ok := strings.CutPrefix(data, "Exif\x00\x00"); ok && layout.orientation == upright {
				layout.orientation = orientationOf([]byte(tiff))
			}
		}
	}
	return layout
}

// bytesPerPixel is what image/jpeg holds at its peak.
func (l jpegLayout) bytesPerPixel(model color.Model) float64 {
	const coefficientSize, convertedSize = 4, 4
	size := l.samplesPerPixel
	if l.progressive {
		size += l.samplesPerPixel * coefficientSize
	}
	if model == color.CMYKModel || model == color.RGBAModel {
		size += convertedSize
	}
	return size
}

// segments yields each marker that has data, passing over whatever lies between them.
func segments(jpeg string) iter.Seq2[byte, string] {
	return func(yield func(byte, string) bool) {
		for {
			_, jpeg, _ = strings.Cut(jpeg, "\xff")
			if len(jpeg) < 3 || jpeg[0] == endOfImage {
				return
			}
			marker := jpeg[0]
			if marker == 0 || marker == 0xff || firstRestart <= marker && marker <= startOfImage {
				continue
			}
			length := int(jpeg[1])<<8 | int(jpeg[2])
			end := min(1+max(length, 2), len(jpeg))
			if !yield(marker, jpeg[3:end]) {
				return
			}
			jpeg = jpeg[end:]
		}
	}
}

// samplesPerPixel reads a frame's header. Colour is often kept at a lower resolution than brightness.
func samplesPerPixel(frame string) float64 {
	const firstSampling, componentSize = 7, 3
	total := 0
	finest := 1
	for at := firstSampling; at < len(frame); at += componentSize {
		samples := int(frame[at]>>4) * int(frame[at]&15)
		total += samples
		finest = max(finest, samples)
	}
	return float64(total) / float64(finest)
}
