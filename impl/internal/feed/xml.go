package feed

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"net/mail"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"github.com/gophermcp/gopher-mcp/impl/internal/content"
	"github.com/gophermcp/gopher-mcp/impl/internal/fetch"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// xmlSource returns a reader of the reply if it is XML, by its type or, since Gopher has none, by how it starts.
func xmlSource(reply *fetch.Reply) *xml.Decoder {
	body, declared := reply.Body, content.Charset{}.Or(reply.Media.Charset, reply.Body)
	convert := charset.NewReaderLabel
	if !declared.IsUTF8() { // the transport outranks the XML declaration
		body = declared.Decode(body).Text
		convert = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	}
	body = strings.TrimLeft(body, "\ufeff \t\r\n")
	opens := func(tag string) bool { return strings.HasPrefix(body, tag) }
	isXML := strings.HasSuffix(reply.Media.Type, "xml") || slices.ContainsFunc([]string{"<?xml", "<feed", "<rss", "<rdf:RDF"}, opens)
	if !isXML || reply.Media.Type == "application/xhtml+xml" {
		return nil
	}
	decoder := xml.NewDecoder(strings.NewReader(body))
	decoder.Strict, decoder.Entity, decoder.CharsetReader = false, xml.HTMLEntity, convert // feeds are often written by hand
	return decoder
}

// item is an Atom entry or an RSS item.
type item struct {
	Titles []text `xml:"title"`
	Links  []struct {
		Rel  string `xml:"rel,attr"`
		Href string `xml:"href,attr"`
		URL  string `xml:",chardata"`
	} `xml:"link"`
	ID        string `xml:"id"`
	GUID      string `xml:"guid"`
	Published string `xml:"published"`
	Updated   string `xml:"updated"`
	PubDate   string `xml:"pubDate"`
	Date      string `xml:"date"`
}

// text is all the characters in an element, however they are marked up.
type text string

func (t *text) UnmarshalXML(decoder *xml.Decoder, _ xml.StartElement) error {
	var all strings.Builder
	for {
		token, err := decoder.Token()
		if err != nil {
			*t = text(html.UnescapeString(all.String()))
			return ignoreEOF(err)
		}
		if chars, ok := token.(xml.CharData); ok {
			all.Write(chars)
		}
	}
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// readXML takes entries for as long as the document is readable.
func (s *source) readXML(decoder *xml.Decoder, base uri.Reference) {
	for depth := 0; ; {
		token, err := decoder.Token()
		switch element := token.(type) {
		case xml.StartElement:
			if name := element.Name.Local; name != "entry" && name != "item" {
				depth++
				break
			}
			var found item
			if err = decoder.DecodeElement(&found, &element); err == nil {
				s.addItem(found, base)
			}
		case xml.EndElement:
			if depth--; depth == 0 { // a Gopher terminator may follow
				return
			}
		}
		if err != nil {
			if ignoreEOF(err) != nil { // its text may quote the server
				line, _ := decoder.InputPos()
				s.problem = fmt.Sprintf("The XML is malformed, or in an unknown charset, at line %d; only the entries before that were read.", line)
			}
			return
		}
	}
}

func (s *source) addItem(found item, base uri.Reference) {
	var link, title string
	for _, candidate := range found.Links {
		if candidate.Rel == "" || candidate.Rel == "alternate" {
			link = cmp.Or(link, strings.TrimSpace(candidate.Href), strings.TrimSpace(candidate.URL))
		}
	}
	if id := strings.TrimSpace(cmp.Or(found.GUID, found.ID)); link == "" && uri.Split(id).Authority != "" {
		link = id
	}
	if len(found.Titles) > 0 {
		title = content.Sanitize(string(found.Titles[0]))
	}
	e := entry{title: title, url: base.Resolve(content.SanitizeField(link))}
	err := errNoDate
	for _, written := range []string{found.Published, found.PubDate, found.Date, found.Updated} {
		if written = strings.TrimSpace(written); written != "" && err != nil {
			e.when, e.timed, err = parseTime(written)
		}
	}
	s.add(e, err)
}

// time.Parse takes a zone name that it does not know for UTC.
var usZones = strings.NewReplacer(" EST", " -0500", " EDT", " -0400", " CST", " -0600", " CDT", " -0500", " MST", " -0700", " MDT", " -0600", " PST", " -0800", " PDT", " -0700")

func parseTime(written string) (when time.Time, timed bool, err error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05"} {
		if when, err = time.Parse(layout, strings.Replace(written, " ", "T", 1)); err == nil {
			return when, true, nil
		}
	}
	if when, err = mail.ParseDate(usZones.Replace(written)); err == nil {
		return when, true, nil
	}
	when, _, err = splitLabel(content.Prefix(written, maxLabel))
	return when, false, err
}
