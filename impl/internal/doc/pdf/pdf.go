// Package pdf reads the text of a PDF with PDFium, which runs as WebAssembly in a child process.
package pdf

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/child"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Decode puts the text of each page under a heading with its number.
func Decode(ctx context.Context, source doc.Source) (*doc.Document, error) {
	const headerWithin = 1024 // as PDFium has it
	if !strings.Contains(source.Body[:min(len(source.Body), headerWithin+len("%PDF"))], "%PDF") {
		return nil, doc.NewUnreadable("The file is not a PDF.")
	}
	opts := options{Cache: userCache(), MaxBytes: source.Allowance.Left()}
	found, err := extraction.Run(ctx, source.Body, opts)
	if errors.Is(err, child.ErrTooLarge) {
		return nil, doc.NewUnreadable("The PDF takes more than %d MB of memory to read.", child.MaxMegabytes)
	}
	if err != nil {
		return nil, err
	}
	if err := source.Allowance.Take(ctx, len(found.Text)); err != nil {
		return nil, err
	}
	if err := refusal(found); err != nil {
		return nil, err
	}
	return write(ctx, found, source.Allowance)
}

// refusal says why a file is only described, or is nil.
func refusal(found contents) error {
	hasText := strings.Trim(found.Text, pageBreak) != ""
	switch {
	case found.TooLarge:
		return doc.NewUnreadable("The PDF takes more than %d MB of memory to read.", maxHeap/1_000_000)
	case found.Encrypted:
		return doc.NewUnreadable("The PDF is encrypted, and needs a password.")
	case found.Damaged || !hasText && len(found.DamagedPages) > 0:
		return doc.NewUnreadable("The PDF is damaged.")
	case !hasText && !found.Clipped:
		return doc.NewUnreadable("The PDF has no text. Its pages are probably scans, and there is no OCR here.")
	}
	return nil
}

func write(ctx context.Context, found contents, allowance *doc.Allowance) (*doc.Document, error) {
	b := doc.NewBuilder(ctx, text.Decoded{Text: found.Text}, allowance)
	b.Title(found.Title)
	number := 0
	for page := range strings.SplitSeq(strings.TrimSuffix(found.Text, pageBreak), pageBreak) {
		if b.Done() {
			break
		}
		number++
		b.Heading("# Page ", strconv.Itoa(number))
		if _, isDamaged := slices.BinarySearch(found.DamagedPages, number); isDamaged {
			b.Line("(This page is damaged.)")
		} else {
			writePage(b, page)
		}
	}
	document, err := b.Finish()
	if err != nil {
		return nil, err
	}
	document.Clipped = document.Clipped || found.Clipped
	return document, nil
}

func writePage(b *doc.Builder, page string) {
	if page == "" {
		b.Line("(This page has no text.)")
	}
	firstLine, _ := text.CutLine(page)
	b.Title(firstLine) // if the file declares none
	for _, line := range text.Lines(page) {
		if b.Done() {
			return
		}
		b.Line(inert(line))
	}
}

// inert also indents a line that would pass for the heading of a page.
func inert(line string) string {
	if strings.HasPrefix(line, "#") {
		return " " + line
	}
	return doc.Inert(line)
}
