package archive

import (
	"context"
	"encoding/xml"
	"io"
	"path"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/html"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const (
	containerName  = "META-INF/container.xml"
	encryptionName = "META-INF/encryption.xml"
	// maxPackageBytes bounds what the XML parser is given, since it allocates many times that.
	maxPackageBytes = 1 << 20
)

// container names the package file.
type container struct {
	Packages []struct {
		Path string `xml:"full-path,attr"`
	} `xml:"rootfiles>rootfile"`
}

// packageFile describes a book, and its spine puts the chapters in order.
type packageFile struct {
	Titles   []string `xml:"metadata>title"`
	Manifest []struct {
		ID   string `xml:"id,attr"`
		Href string `xml:"href,attr"`
	} `xml:"manifest>item"`
	Spine []struct {
		ID string `xml:"idref,attr"`
	} `xml:"spine>itemref"`
}

// chapters returns the names of the members to read, each once. folder is where the package file is.
func (p packageFile) chapters(folder string) (names []string) {
	unread := make(map[string]string, len(p.Manifest))
	for _, item := range p.Manifest {
		unread[item.ID] = item.Href
	}
	for _, item := range p.Spine {
		if href, ok := unread[item.ID]; ok {
			names = append(names, path.Join(folder, uri.Unescape(uri.Split(href).Path)))
			delete(unread, item.ID)
		}
	}
	return names
}

type epub struct {
	archive   *doc.Archive
	allowance *doc.Allowance
}

// read returns the whole book as one page, whose links lead to members.
func (e epub) read(ctx context.Context) (*doc.Document, error) {
	var found container
	if err := e.parse(ctx, containerName, &found); err != nil {
		return nil, err
	}
	if len(found.Packages) == 0 {
		return nil, damaged(ctx, "EPUB")
	}
	packageName := path.Clean(found.Packages[0].Path)
	var book packageFile
	if err := e.parse(ctx, packageName, &book); err != nil {
		return nil, err
	}
	chapters := book.chapters(path.Dir(packageName))
	if len(chapters) == 0 {
		return nil, doc.NewUnreadable("The EPUB names no chapters.")
	}

	page := doc.NewBuilder(ctx, text.Decoded{}, e.allowance)
	for _, title := range book.Titles {
		page.Title(text.Sanitize(title))
	}
	for _, name := range chapters {
		if page.Done() {
			break
		}
		if err := e.addChapter(ctx, page, name); err != nil {
			return nil, err
		}
	}
	document, err := page.Finish()
	if err != nil {
		return nil, err
	}
	document.Archive = e.archive
	document.Archive.IsInText = true
	return document, nil
}

func (e epub) parse(ctx context.Context, name string, into any) error {
	member, ok := e.archive.Member(name)
	if !ok {
		return damaged(ctx, "EPUB")
	}
	if member.Size > maxPackageBytes {
		return doc.NewUnreadable("The EPUB's list of contents is larger than the limit of %d bytes.", maxPackageBytes)
	}
	if member.Problem != "" {
		return &doc.Unreadable{Reason: member.Problem}
	}
	body, err := member.Read(ctx, e.allowance)
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(stoppable{ctx, strings.NewReader(doc.Source{Body: body}.Text().Text)})
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if decoder.Decode(into) != nil {
		return damaged(ctx, "EPUB")
	}
	return nil
}

func (e epub) addChapter(ctx context.Context, page *doc.Builder, name string) error {
	member, ok := e.archive.Member(name)
	if !ok {
		page.Line("(A part of the book is missing here.)")
		return nil
	}
	chapter, err := e.archive.Open(ctx, member, e.allowance)
	if err != nil {
		return err
	}
	_, hasEncryption := e.archive.Member(encryptionName) // a book whose fonts are scrambled has it too
	switch {
	case hasEncryption && !isMarkup(chapter):
		return doc.NewUnreadable("The EPUB is encrypted (DRM).")
	case chapter.Media.IsText():
		html.Write(page, chapter.Text().Text, chapter.Base())
	default:
		page.Link(chapter.URL, "")
	}
	return nil
}

// isMarkup tells a chapter from the random bytes of an encrypted one.
func isMarkup(chapter doc.Source) bool {
	chapter.Body = chapter.Body[:min(len(chapter.Body), text.SniffBytes)]
	start := strings.ToLower(chapter.Text().Text)
	return strings.Contains(start, "<html") || strings.Contains(start, "<?xml") || strings.Contains(start, "<svg")
}
