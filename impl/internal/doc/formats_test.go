package doc_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/html"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/plain"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func decode(decoder doc.Decoder, mediaType, url, body string) *doc.Document {
	source := doc.Source{URL: url, Media: text.Media{Type: mediaType}, Body: body}
	document, err := decoder(context.Background(), source)
	if err != nil {
		panic(err)
	}
	document.URL = url
	return document
}

const base = "gemini://h/dir/page"

func fromPlain(body string) *doc.Document { return decode(plain.Decode, text.PlainText, base, body) }
func fromHTML(body string) *doc.Document  { return decode(html.Decode, text.HTML, base, body) }

func outline(p *doc.Document) (headings string) {
	for heading := range p.Headings(p.Whole()) {
		headings += fmt.Sprintf("%d:%s|", heading.Level, heading.Text)
	}
	return headings
}

func TestPlainHeadings(t *testing.T) {
	p := fromPlain("Title\r\n=====\r\n\r\nPart one\n--------\nA sentence.\n" + strings.Repeat("-", 70) +
		"\n## Two\n#include <x>\n####### \n# boxed #\n+-+-+\n-----\n")
	if got, want := outline(p), "1:Title|2:Part one|2:Two|"; got != want || p.Title() != "Title" {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLinksCannotMultiplyAPageWithoutEnd(t *testing.T) {
	source := strings.Repeat("=>a\n", 100_000)
	p := decode(gemtext.Decode, text.Gemtext, "gemini://h/"+strings.Repeat("d", 1000)+"/", source)
	if !p.Clipped || len(p.Text.String()) > len(source)+16<<20+2000 {
		t.Errorf("the page grew to %d bytes", len(p.Text.String()))
	}
}

func FuzzFormats(f *testing.F) {
	f.Add("# T\r=> a b\n```\n=> c\n```\n=: d\nU\n===\n<h2>x<a href=y><img src=z>w</h2><pre><br>")
	f.Add("<a role=noteref href=#n>&#27;1</a><rt>a</rt><p class=footnote id=n><math><mfenced open=&#9;><mi>a<![CDATA[")
	f.Fuzz(func(t *testing.T, raw string) {
		for _, p := range []*doc.Document{
			fromPlain(raw),
			fromHTML(raw),
			decode(plain.Decode, plain.ListingType, base, raw),
			decode(gemtext.Decode, text.Gemtext, "spartan://h/", raw),
		} {
			all := p.Text.String() + p.Title() + p.Caption() + outline(p)
			if all != text.Sanitize(all) || strings.Contains(all, "\r") {
				t.Errorf("%q is not clean", all)
			}
			for link := range p.Links(p.Whole()) {
				if uri.Split(link.URL).Scheme == "" {
					t.Errorf("%q is not absolute", link.URL)
				}
			}
		}
	})
}
