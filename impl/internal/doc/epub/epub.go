// Package epub reads a book from the members of its archive.
package epub

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/html"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	containerName  = "META-INF/container.xml"
	encryptionName = "META-INF/encryption.xml"
)

// IsBook reports whether an archive is an EPUB.
func IsBook(archive *doc.Archive) bool {
	_, hasContainer := archive.Member(containerName)
	return hasContainer
}

// files are the members of a book.
type files struct {
	archive   *doc.Archive
	allowance *doc.Allowance
}

// Read returns the whole book as one page, whose links lead to members.
func Read(ctx context.Context, archive *doc.Archive, allowance *doc.Allowance) (*doc.Document, error) {
	f := files{archive: archive, allowance: allowance}
	described, err := f.readPackage(ctx)
	if err != nil {
		return nil, err
	}
	if len(described.chapters) == 0 {
		return nil, doc.NewUnreadable("The EPUB names no chapters.")
	}
	contents := f.readContents(ctx, described.contents)

	page := doc.NewBuilder(ctx, text.Decoded{}, allowance)
	page.Title(text.Sanitize(described.title))
	book := html.NewBook(page)
	isTooLong := false
	for _, name := range described.chapters {
		member, _ := archive.Member(name)
		isTooLong = member.Size > allowance.Left() && book.HasWords()
		if isTooLong || page.Done() {
			break
		}
		if err := f.addChapter(ctx, page, book, name, contents[name]); err != nil {
			return nil, err
		}
	}
	document, err := page.Finish()
	if err != nil {
		return nil, err
	}
	document.Clipped = document.Clipped || isTooLong
	if !book.HasWords() {
		document.Note = "The book has no text. Its pages are probably pictures, and there is no OCR here."
	}
	document.Archive = archive
	document.Archive.IsInText = true
	return document, nil
}

func (f files) addChapter(
	ctx context.Context, page *doc.Builder, book *html.Book, name string, entries []html.Entry,
) error {
	member, ok := f.archive.Member(name)
	if !ok {
		book.Skip(entries)
		page.Line("(A part of the book is missing here.)")
		return nil
	}
	chapter, err := f.archive.Open(ctx, member, f.allowance)
	if err != nil {
		return err
	}
	_, hasEncryption := f.archive.Member(encryptionName) // a book whose fonts are scrambled has it too
	switch {
	case hasEncryption && isScrambled(chapter):
		return doc.NewUnreadable("The EPUB is encrypted (DRM).")
	case chapter.Media.IsText():
		before := page.Len()
		book.Add(chapter.TextUntil(ctx).Text, chapter.Base(), entries)
		// Only the text is kept, and most of a textbook is markup. A quarter counts even so, which bounds the work.
		counted := max(page.Len()-before, len(chapter.Body)/4)
		f.allowance.GiveBack(max(len(chapter.Body)-counted, 0))
	default:
		book.Skip(entries)
		page.Link(chapter.URL, "")
	}
	return nil
}

// isScrambled tells the random bytes of an encrypted chapter from markup and pictures.
func isScrambled(chapter doc.Source) bool {
	chapter.Body = chapter.Body[:min(len(chapter.Body), text.SniffBytes)]
	start := strings.ToLower(chapter.Text().Text)
	isMarkup := strings.Contains(start, "<html") || strings.Contains(start, "<?xml") || strings.Contains(start, "<svg")
	return !isMarkup && !strings.HasPrefix(chapter.Media.Type, "image/")
}
