package feed

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/markup"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/place"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// item is an Atom entry or an RSS item, as its children are read.
type item struct {
	atom   bool
	scheme string // the feed's

	id, title, otherTitle string
	summary               markup.Token
	summaryContent        string
	published, updated    string

	link      string
	linkBase  base
	linkMerit merit
}

// merit ranks the URLs that an item gives.
type merit int

const (
	enclosure merit = iota + 1
	permanentID
	source    // of content that is not in the feed
	elsewhere // an alternate that we cannot open
	openable
	sameScheme
)

func (it *item) take(tag markup.Token, content string, inner scope) {
	vocabulary := inner.vocabulary(tag)
	switch {
	case vocabulary == foreign:
	case tag.Is("published"), tag.Is("pubDate"), tag.Is("issued"):
		it.published = cmp.Or(markup.Text(content), it.published)
	case tag.Is("date"), tag.Is("created"):
		it.published = cmp.Or(it.published, markup.Text(content))
	case tag.Is("updated"), tag.Is("modified"):
		it.updated = markup.Text(content)
	case tag.Is("title") && vocabulary == dublinCore:
		it.otherTitle = readText(tag, content, false)
	case tag.Is("title") && it.title == "":
		it.title = readText(tag, content, it.atom)
	case tag.Is("summary"), tag.Is("description"), tag.Is("content"), tag.Is("encoded"):
		it.offerURL(tag.Attribute("src"), inner.base, source)
		if strings.TrimSpace(it.summaryContent) == "" {
			it.summary = tag
			it.summaryContent = content
		}
	case tag.Is("link"):
		it.takeLink(tag, content, inner.base)
	case tag.Is("enclosure"):
		it.offerURL(tag.Attribute("url"), inner.base, enclosure)
	case tag.Is("id"), tag.Is("guid"):
		it.id = markup.Field(markup.Text(content))
		permanent := tag.Attribute("isPermaLink")
		if strings.EqualFold(permanent, "true") || permanent == "" && uri.Split(it.id).Authority != "" {
			it.offerURL(it.id, inner.base, permanentID)
		}
	}
}

func (it *item) takeLink(tag markup.Token, content string, from base) {
	target := cmp.Or(tag.Attribute("href"), markup.Field(markup.Text(content)))
	switch strings.TrimPrefix(strings.ToLower(tag.Attribute("rel")), "http://www.iana.org/assignments/relation/") {
	case "enclosure":
		it.offerURL(target, from, enclosure)
	case "", "alternate":
		switch scheme := cmp.Or(uri.Split(target).Scheme, it.scheme); {
		case scheme == it.scheme:
			it.offerURL(target, from, sameScheme)
		case place.IsSmolnet(scheme):
			it.offerURL(target, from, openable)
		default:
			it.offerURL(target, from, elsewhere)
		}
	}
}

func (it *item) offerURL(target string, from base, m merit) {
	if target != "" && m > it.linkMerit {
		it.link = target
		it.linkBase = from
		it.linkMerit = m
	}
}

// entry returns the item of the feed at url, without its date.
func (it *item) entry(url string) Entry {
	entry := Entry{Title: cmp.Or(it.title, it.otherTitle), ID: it.id}
	if entry.Title == "" {
		entry.Title = it.startOfSummary()
	}
	if it.link != "" {
		entry.URL = uri.EscapeSpaces(it.linkBase.resolve(it.link))
	} else {
		entry.URL = url
		entry.Inline = true
	}
	return entry
}

// stamp returns the date of the item's entry. RSS requires none, so the title or the link may have to tell.
func (it *item) stamp(entry Entry) date.Stamp {
	for _, written := range []string{it.published, it.updated} {
		if stamp, ok := date.Parse(written); ok {
			return stamp
		}
	}
	if label := date.SplitLeading(it.title); label.IsWhole() {
		return label.WithoutTime()
	}
	if entry.Inline {
		return date.Stamp{}
	}
	stamp, _ := date.Find(place.Of(text.Prefix(entry.URL, maxURL)).Path)
	return stamp
}

func (it *item) startOfSummary() string {
	const longest = 100
	chars := readText(it.summary, it.summaryContent, true)
	if !it.atom { // RSS has HTML there, without saying so
		chars = text.Sanitize(markup.Text(markup.Text(it.summaryContent)))
	}
	return text.Abridge(strings.Join(strings.Fields(text.Prefix(chars, maxLabel)), " "), longest)
}

// readText decodes a title. Atom says whether it is HTML. RSS does not, and there feeds often escape twice.
func readText(tag markup.Token, content string, atom bool) string {
	chars := markup.Text(content)
	if tag.Attribute("mode") == "base64" { // Atom 0.3
		decoded, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(chars))
		chars = string(decoded)
	}
	switch kind := strings.ToLower(tag.Attribute("type")); {
	case kind == "html", kind == "text/html", tag.Attribute("mode") == "escaped" && strings.Contains(kind, "html"):
		chars = markup.Text(chars)
	case !atom:
		chars = markup.Unescape(chars)
	}
	return strings.TrimSpace(text.Sanitize(text.Prefix(strings.TrimSpace(chars), maxLabel)))
}
