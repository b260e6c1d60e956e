// Package opml reads and writes the lists of feeds that feed readers exchange.
package opml

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// MaxBytes is the size of the largest file that is read. It has room for over 10,000 feeds.
const MaxBytes = 2 << 20

// Feed is one subscription.
type Feed struct{ URL, Title string }

const exportAgain = "Export it from the feed reader again, or mend it. Nothing was imported."

// Read returns the URL of every feed in a file, in whatever folder it is. A file that is not whole gives none.
func Read(file io.Reader) (urls []string, err error) {
	raw, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxBytes {
		return nil, fault.Invalid("An OPML file may have at most %d bytes.", MaxBytes).Then("Split it.")
	}
	decoder := xml.NewDecoder(strings.NewReader(doc.Source{Body: string(raw)}.Text().Text))
	decoder.Strict = false // titles often have a bare &
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }

	for isOPML := false; ; {
		token, err := decoder.Token()
		element, isElement := token.(xml.StartElement)
		switch {
		case isElement && !isOPML && strings.EqualFold(element.Name.Local, "opml"):
			isOPML = true
		case !isOPML && (isElement || err != nil):
			return nil, fault.Invalid("The file is not OPML: it does not start with an opml element.").Then(exportAgain)
		case errors.Is(err, io.EOF):
			return urls, nil
		case err != nil: // its text may quote the file
			line, _ := decoder.InputPos()
			return nil, fault.Invalid("The OPML is broken at line %d.", line).Then(exportAgain)
		case isElement && urlOf(element) != "":
			urls = append(urls, urlOf(element))
		}
	}
}

// urlOf returns "" for a folder.
func urlOf(outline xml.StartElement) string {
	if !strings.EqualFold(outline.Name.Local, "outline") {
		return ""
	}
	values := map[string]string{}
	for _, attribute := range outline.Attr {
		values[strings.ToLower(attribute.Name.Local)] = strings.TrimSpace(attribute.Value)
	}
	return cmp.Or(values["xmlurl"], values["url"], values["htmlurl"])
}

type file struct {
	XMLName xml.Name `xml:"opml"`
	Version string   `xml:"version,attr"`
	Title   string   `xml:"head>title"`
	Body    struct {
		Outlines []outline `xml:"outline"`
	} `xml:"body"`
}

type outline struct {
	Type  string `xml:"type,attr"`
	Text  string `xml:"text,attr"`
	Title string `xml:"title,attr"`
	URL   string `xml:"xmlUrl,attr"`
}

// Write writes OPML 2.0.
func Write(w io.Writer, feeds []Feed) error {
	list := file{Version: "2.0", Title: "Feeds followed with gopher-mcp"}
	for _, feed := range feeds {
		title := cmp.Or(feed.Title, feed.URL)
		list.Body.Outlines = append(list.Body.Outlines, outline{Type: "rss", Text: title, Title: title, URL: feed.URL})
	}
	data, err := xml.MarshalIndent(list, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(data)+"\n")
	return err
}
