// Package opml reads and writes the lists of feeds that feed readers exchange.
package opml

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/markup"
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
	return urlsIn(doc.Source{Body: string(raw)}.Text().Text)
}

// urlsIn passes over any fault that costs no URL, such as a bare & or " in a title.
func urlsIn(file string) (urls []string, err error) {
	if markup.RootName(file) != "opml" {
		return nil, fault.Invalid("The file is not OPML: it does not start with an opml element.").Then(exportAgain)
	}
	scanner := markup.Scanner{Rest: file}
	closed := false
	commentDepth := 0 // all that lies within a comment is one too
	for {
		t := scanner.Next()
		switch {
		case t.Kind == markup.EndOfText && closed && commentDepth == 0:
			return urls, nil
		case t.Kind == markup.EndOfText, hidesURL(t):
			read := file[:len(file)-len(scanner.Rest)]
			if t.Kind != markup.EndOfText {
				read = strings.TrimSpace(read)
			}
			return nil, fault.Invalid("The OPML is broken at line %d.", 1+strings.Count(read, "\n")).Then(exportAgain)
		case t.Is("opml") && t.IsTag():
			closed = t.Kind == markup.EndTag || t.SelfClosed
		case commentDepth > 0 || strings.EqualFold(t.Attribute("isComment"), "true"):
			commentDepth += nesting(t)
		case urlOf(t) != "":
			urls = append(urls, urlOf(t))
		}
	}
}

// nesting returns 1 for a tag that opens an outline, and -1 for one that closes it.
func nesting(t markup.Token) int {
	switch {
	case !t.IsTag() || !t.Is("outline") || t.SelfClosed:
		return 0
	case t.Kind == markup.EndTag:
		return -1
	}
	return 1
}

// urlOf returns "" for a folder.
func urlOf(t markup.Token) string {
	if !t.Is("outline") {
		return ""
	}
	return cmp.Or(t.Attribute("xmlUrl"), t.Attribute("url"), t.Attribute("htmlUrl"))
}

// hidesURL reports whether a feed's URL has ended up outside its place, through a stray < or a missing quote.
func hidesURL(t markup.Token) bool {
	namesURL := func(text string) bool { return strings.Contains(strings.ToLower(text), "xmlurl") }
	for name, value := range t.Attributes() {
		if namesURL(name) && !t.Is("outline") || namesURL(value) && strings.HasSuffix(value, "=") {
			return true
		}
	}
	return !t.IsTag() && namesURL(t.Text) && strings.Contains(t.Text, "=")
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
