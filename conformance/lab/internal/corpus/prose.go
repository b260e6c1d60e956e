// Package corpus writes varied prose, and pages and sites made of it. The same calls give the same bytes.
package corpus

import (
	"math/rand/v2"
	"strings"
)

// Writer is a seeded source of text. It is not safe for concurrent use.
type Writer struct {
	random *rand.Rand
}

// New returns a Writer at the start of its sequence.
func New() *Writer {
	return &Writer{random: rand.New(rand.NewPCG(70, 1965))}
}

// pick favours the start of the list, as a language favours some words.
func (w *Writer) pick(words []string) string {
	return words[int(w.random.Float64()*w.random.Float64()*float64(len(words)))]
}

func (w *Writer) oneIn(n int) bool {
	return w.random.IntN(n) == 0
}

func (w *Writer) thing() string {
	if w.oneIn(2) {
		return "the " + w.pick(adjectives) + " " + w.pick(nouns)
	}
	return "the " + w.pick(nouns)
}

func (w *Writer) clause() string {
	clause := w.pick(subjects) + " " + w.pick(verbs) + " " + w.thing()
	if w.oneIn(2) {
		clause += " " + w.pick(places) + " " + w.thing()
	}
	if w.oneIn(3) {
		clause += " " + w.pick(times)
	}
	return clause
}

func (w *Writer) sentence() string {
	parts := []string{capital(w.clause())}
	for w.oneIn(3) {
		parts = append(parts, w.pick(joins), w.clause())
	}
	return strings.Join(parts, "") + "."
}

// Title is a few words.
func (w *Writer) Title() string {
	return capital(w.thing()) + " " + w.pick(places) + " " + w.thing()
}

// Line is English sentences without a line break, at least size bytes of them.
func (w *Writer) Line(size int) string {
	return strings.TrimSpace(Fill(size, func() string { return w.sentence() + " " }))
}

// Paragraph is a Line of ordinary length.
func (w *Writer) Paragraph() string {
	return w.Line(120 + w.random.IntN(400))
}

// Text is hard-wrapped paragraphs.
func (w *Writer) Text(size int) string {
	return Fill(size, func() string { return Wrap(w.Paragraph()) + "\n" })
}

// Japanese is lines of multi-byte UTF-8.
func (w *Writer) Japanese(size int) string {
	return Fill(size, func() string {
		return Fill(100, func() string { return w.pick(japanese) }) + "。\n"
	})
}

// Latin1 is French in ISO 8859-1, which is not valid UTF-8.
func (w *Writer) Latin1(size int) string {
	return Fill(size, func() string {
		var line []byte
		for _, letter := range Fill(66, func() string { return w.pick(french) + " " }) {
			line = append(line, byte(letter))
		}
		return strings.TrimSuffix(string(line), " ") + ".\n"
	})
}

// Fill joins parts until there are at least size bytes.
func Fill(size int, part func() string) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(part())
	}
	return text.String()
}

// Wrap breaks a paragraph into lines of at most 70 columns.
func Wrap(paragraph string) string {
	const width = 70
	var text strings.Builder
	for len(paragraph) > width {
		end := strings.LastIndexByte(paragraph[:width+1], ' ')
		text.WriteString(paragraph[:end] + "\n")
		paragraph = paragraph[end+1:]
	}
	return text.String() + paragraph + "\n"
}

func capital(text string) string {
	return strings.ToUpper(text[:1]) + text[1:]
}
