package feed

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// isXML goes by the type or, since Gopher has none, by how the text starts.
func isXML(media text.Media, body string) bool {
	opens := func(tag string) bool { return strings.HasPrefix(strings.TrimLeft(body, "\ufeff \t\r\n"), tag) }
	return media.Type != "application/xhtml+xml" &&
		(strings.HasSuffix(media.Type, "xml") || slices.ContainsFunc([]string{"<?xml", "<feed", "<rss", "<rdf:RDF"}, opens))
}

// document is the tokens of one root element, to a sane depth. A Gopher terminator may follow it.
type document struct {
	*xml.Decoder
	ctx   context.Context
	depth int
	ended bool
}

func (d *document) Token() (xml.Token, error) {
	const maxDepth = 100
	if d.ended {
		return nil, io.EOF
	}
	token, err := d.Decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		if d.depth++; d.depth > maxDepth {
			return nil, errors.New("nested too deeply")
		}
	case xml.EndElement:
		d.depth--
		d.ended = d.depth == 0
	}
	return token, cmp.Or(err, d.ctx.Err())
}

// item is an Atom entry or an RSS item.
type item struct {
	Titles []words `xml:"title"`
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

// words is all the characters in an element, however they are marked up.
type words string

var (
	htmlTag    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^<>]*>`) })
	htmlEntity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&#?\w+;`) })
)

func (w *words) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	var all strings.Builder
	token, err := decoder.Token()
	for ; err == nil; token, err = decoder.Token() {
		if chars, ok := token.(xml.CharData); ok {
			all.Write(chars)
		}
	}
	found := text.Prefix(strings.TrimSpace(all.String()), maxLabel)
	if slices.Contains(start.Attr, xml.Attr{Name: xml.Name{Local: "type"}, Value: "html"}) {
		found = htmlTag().ReplaceAllString(found, "")
	}
	*w = words(htmlEntity().ReplaceAllStringFunc(found, html.UnescapeString)) // feeds often escape twice
	return ignoreEOF(err)
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// readXML takes entries for as long as the text is readable.
func (r *reader) readXML(ctx context.Context, body string, base uri.Reference) {
	raw := xml.NewDecoder(strings.NewReader(strings.TrimSpace(body)))
	raw.Strict, raw.Entity = false, xml.HTMLEntity // feeds are often written by hand
	raw.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	tokens := &document{Decoder: raw, ctx: ctx}
	decoder := xml.NewTokenDecoder(tokens)

	var err error
	for err == nil {
		var token xml.Token
		token, err = decoder.Token()
		switch element, _ := token.(xml.StartElement); {
		case element.Name.Local == "entry" || element.Name.Local == "item":
			var found item
			if err = decoder.DecodeElement(&found, &element); err == nil {
				r.addItem(found, rebase(base, element))
			}
		case tokens.depth == 1:
			base = rebase(base, element)
		}
	}
	if ignoreEOF(err) != nil { // its text may quote the server
		r.MalformedLine, _ = raw.InputPos()
	}
}

// rebase applies an element's xml:base.
func rebase(base uri.Reference, element xml.StartElement) uri.Reference {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "base" && len(attribute.Value) <= maxLabel {
			return uri.Split(base.Resolve(text.SanitizeField(attribute.Value)))
		}
	}
	return base
}

func (r *reader) addItem(found item, base uri.Reference) {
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
		title = text.Sanitize(string(found.Titles[0]))
	}
	e := Entry{Title: title, URL: base.Resolve(text.SanitizeField(link))}
	err := errNoDate
	for _, written := range []string{found.Published, found.PubDate, found.Date, found.Updated} {
		if written = strings.TrimSpace(written); written != "" && err != nil {
			e.When, e.Timed, err = parseTime(written)
		}
	}
	r.add(e, err)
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
	when, _, err = splitLabel(text.Prefix(written, maxLabel))
	return when, false, err
}
