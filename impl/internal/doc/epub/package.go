package epub

import (
	"cmp"
	"context"
	"encoding/xml"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// maxXML bounds what the XML parser is given, since it allocates many times that.
const maxXML = 1 << 20

var errDamaged = doc.NewUnreadable("The EPUB is damaged.")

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
		ID         string `xml:"id,attr"`
		Href       string `xml:"href,attr"`
		MediaType  string `xml:"media-type,attr"`
		Properties string `xml:"properties,attr"`
	} `xml:"manifest>item"`
	Spine []struct {
		ID string `xml:"idref,attr"`
	} `xml:"spine>itemref"`
}

// description is what the package file says, with the names of members.
type description struct {
	title    string
	chapters []string // each once
	contents string   // "" if it has no table of contents
}

func (f files) readPackage(ctx context.Context) (description, error) {
	var found container
	if err := f.unmarshal(ctx, containerName, &found); err != nil {
		return description{}, err
	}
	if len(found.Packages) == 0 {
		return description{}, errDamaged
	}
	name := f.resolve("", found.Packages[0].Path)
	var written packageFile
	if err := f.unmarshal(ctx, name, &written); err != nil {
		return description{}, err
	}
	return f.describe(written, name), nil
}

func (f files) describe(written packageFile, name string) description {
	var navigation, ncx string // the contents in EPUB 3 and in EPUB 2
	unread := make(map[string]string, len(written.Manifest))
	for _, item := range written.Manifest {
		unread[item.ID] = f.resolve(name, item.Href)
		if slices.Contains(strings.Fields(item.Properties), "nav") {
			navigation = unread[item.ID]
		}
		if item.MediaType == "application/x-dtbncx+xml" {
			ncx = unread[item.ID]
		}
	}
	described := description{title: cmp.Or(written.Titles...), contents: cmp.Or(navigation, ncx)}
	for _, item := range written.Spine {
		if chapter, ok := unread[item.ID]; ok {
			described.chapters = append(described.chapters, chapter)
			delete(unread, item.ID)
		}
	}
	return described
}

// resolve returns the name of the member that a link in another leads to.
// A link is a URL, but some tools write a name as it is.
func (f files) resolve(from, link string) string {
	asWritten := path.Join(path.Dir(from), link)
	target := uri.Unescape(uri.Split(link).Path)
	if target == "" {
		return from
	}
	unescaped := path.Join(path.Dir(from), target)
	_, isURL := f.archive.Member(unescaped)
	if _, isName := f.archive.Member(asWritten); isName && !isURL {
		return asWritten
	}
	return unescaped
}

func (f files) unmarshal(ctx context.Context, name string, into any) error {
	decoder, err := f.openXML(ctx, name)
	if err != nil {
		return err
	}
	if decoder.Decode(into) != nil {
		return errDamaged
	}
	return nil
}

func (f files) openXML(ctx context.Context, name string) (*xml.Decoder, error) {
	member, ok := f.archive.Member(name)
	switch {
	case !ok:
		return nil, errDamaged
	case member.Size > maxXML:
		return nil, doc.NewUnreadable("The EPUB's package file is larger than the limit of %d bytes.", maxXML)
	case member.Problem != "":
		return nil, &doc.Unreadable{Reason: member.Problem}
	}
	body, err := member.Read(ctx, f.allowance)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(strings.NewReader(doc.Source{Body: body}.Text().Text))
	decoder.Strict = false
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder, nil
}
