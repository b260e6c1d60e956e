package pdf

import (
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/child"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	deadline = 30 * time.Second
	maxPages = 10_000
	// pageBreak is in no sanitized text.
	pageBreak = "\f"
)

var extraction = child.Job[options, contents]{Name: "pdf", Deadline: deadline, Work: extract}

func init() { extraction.ServeIfChild() }

type options struct {
	Cache    cache
	MaxBytes int // of text
}

// contents is what PDFium found in a file.
type contents struct {
	Damaged   bool
	Encrypted bool
	TooLarge  bool // for PDFium's heap

	Title        string
	Text         string // with pageBreak after each page
	DamagedPages []int  // counting from 1, in order
	Clipped      bool   // pages remained when a limit was reached
}

// extract runs in the child process, whose end releases all that it opens.
func extract(file []byte, opts options, begin func()) (contents, error) {
	memory := new(heap)
	engine, err := opts.Cache.start(memory)
	if err != nil {
		return contents{}, err
	}
	begin()
	return readFile(engine, memory, file, opts.MaxBytes), nil
}

func readFile(engine pdfium.Pdfium, memory *heap, file []byte, maxBytes int) contents {
	var found contents
	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &file})
	switch {
	case errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity):
		found.Encrypted = true
	case err != nil:
		found.Damaged = true
	default:
		b := book{engine: engine, document: opened.Document, memory: memory}
		b.form = sync.OnceValue(b.openForm)
		found = b.read(maxBytes)
	}
	if memory.exhausted {
		return contents{TooLarge: true}
	}
	return found
}

// book is an open PDF.
type book struct {
	engine   pdfium.Pdfium
	document references.FPDF_DOCUMENT
	memory   *heap
	form     func() references.FPDF_FORMHANDLE
}

// valueOf returns what PDFium answered, or the zero value if it could not: a file may lack anything.
func valueOf[T any](answer *T, err error) (value T) {
	if err != nil {
		return value
	}
	return *answer
}

func (b book) read(maxBytes int) contents {
	counted := valueOf(b.engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: b.document}))
	if counted.PageCount <= 0 {
		return contents{Damaged: true}
	}
	found := contents{Title: b.title(), Clipped: counted.PageCount > maxPages}
	var all strings.Builder
	for index := range min(counted.PageCount, maxPages) {
		page := requests.Page{ByIndex: &requests.PageByIndex{Document: b.document, Index: index}}
		raw, err := b.pageText(page)
		if err != nil {
			found.DamagedPages = append(found.DamagedPages, index+1)
		}
		added := text.UnixLines(text.Sanitize(b.annotations(page, maxBytes)))
		all.WriteString(strings.TrimSpace(tidy(raw) + added))
		all.WriteString(pageBreak)
		if all.Len() > maxBytes || b.memory.exhausted {
			found.Clipped = true
			break
		}
	}
	found.Text = text.Prefix(joinBrokenWords(all.String()), maxBytes)
	return found
}

func (b book) title() string {
	title := valueOf(b.engine.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: b.document, Tag: "Title"}))
	return doc.Label(text.Sanitize(title.Value))
}

// pageText does without the library's GetPageText, which loses the characters that take two units of UTF-16.
func (b book) pageText(page requests.Page) (string, error) {
	loaded, err := b.loadUpright(page)
	if err != nil {
		return "", err
	}
	counted, err := b.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded})
	if err != nil {
		return "", err
	}
	whole := &requests.FPDFText_GetText{TextPage: loaded, Count: max(counted.Count, 0)}
	read, err := b.engine.FPDFText_GetText(whole)
	if err != nil {
		return "", err
	}
	placed := placeAccents(read.Text, func(offset int) bool { return b.isOverNext(loaded, offset) })
	_, err = b.engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded})
	return placed, err
}

// isOverNext reports whether the character at an offset in a page's text is drawn above or below the next one.
func (b book) isOverNext(page references.FPDF_TEXTPAGE, offset int) bool {
	atOffset := &requests.FPDFText_GetCharIndexFromTextIndex{TextPage: page, NTextIndex: offset}
	found, err := b.engine.FPDFText_GetCharIndexFromTextIndex(atOffset)
	if err != nil {
		return false
	}
	boxOf := func(index int) (*responses.FPDFText_GetCharBox, error) {
		return b.engine.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: page, Index: index})
	}
	accent, errAccent := boxOf(found.CharIndex)
	next, errNext := boxOf(found.CharIndex + 1)
	if errAccent != nil || errNext != nil {
		return false
	}
	shared := min(accent.Right, next.Right) - max(accent.Left, next.Left)
	narrower := min(accent.Right-accent.Left, next.Right-next.Left)
	return shared > narrower/3
}
