package corpus

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// GemtextHeader starts a Gemini reply that holds gemtext.
const GemtextHeader = "20 text/gemini\r\n"

// Terminator ends a Gopher menu or text.
const Terminator = ".\r\n"

// Item is a menu line that links to a selector on hole.
func Item(hole *fake.Server, itemType byte, title, selector string) string {
	return fmt.Sprintf("%c%s\t%s\t%s\t%d\r\n", itemType, title, selector, hole.Host, hole.Port)
}

// Info is text as the info lines of a menu.
func Info(text string) string {
	var menu strings.Builder
	for line := range strings.Lines(text) {
		menu.WriteString("i" + strings.TrimSuffix(line, "\n") + "\t\terror.host\t1\r\n")
	}
	return menu.String()
}

// Menu is a whole menu of links to texts and other menus on hole.
func (w *Writer) Menu(hole *fake.Server, items int) string {
	var menu strings.Builder
	for i := range items {
		menu.WriteString(Item(hole, "0001"[i%4], w.Title(), fmt.Sprintf("/%s/%d", w.pick(nouns), i)))
	}
	return menu.String() + Terminator
}

// Link is a gemtext line with a relative link.
func (w *Writer) Link() string {
	return fmt.Sprintf("=> /%s/%d.gmi %s\n", w.pick(nouns), w.random.IntN(100_000), w.Title())
}

// Prose is gemtext paragraphs, with a list or a quotation now and then.
func (w *Writer) Prose(size int) string {
	return Fill(size, func() string {
		switch w.random.IntN(8) {
		case 0:
			return "* " + w.Title() + "\n* " + w.Title() + "\n* " + w.Title() + "\n\n"
		case 1:
			return "> " + w.sentence() + "\n\n"
		default:
			return w.Paragraph() + "\n\n"
		}
	})
}

// Sections is gemtext with a heading and two links to each kilobyte or so of Prose.
func (w *Writer) Sections(size int) string {
	return Fill(size, func() string { return "## " + w.Title() + "\n\n" + w.Prose(700) + w.Link() + w.Link() + "\n" })
}

// HTML is a web page with headings, inline markup and links.
func (w *Writer) HTML(size int) string {
	return "<!doctype html><html><head><title>" + w.Title() + "</title></head><body>\n" + Fill(size, func() string {
		return fmt.Sprintf("<div class=\"entry\"><h2>%s</h2>\n<p>%s <em>%s</em> &amp; <a href=\"/%s.html\">%s</a></p></div>\n",
			w.Title(), w.Paragraph(), w.sentence(), w.pick(nouns), w.Title())
	}) + "</body></html>\n"
}

// Photo is a 4:3 JPEG of about this many pixels: gradients with grain.
func (w *Writer) Photo(pixels int) (string, error) {
	height := int(math.Sqrt(float64(pixels) * 3 / 4))
	width := height * 4 / 3
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			grain := w.random.IntN(16)
			picture.SetRGBA(x, y, color.RGBA{uint8(x*230/width + grain), uint8(y*230/height + grain), uint8((x+y)%200 + grain), 255})
		}
	}
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture, nil)
	return file.String(), err
}
