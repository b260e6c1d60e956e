package feed

import (
	"cmp"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/markup"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// item is an Atom entry or an RSS item, as its children are read.
type item struct {
	element markup.Token
	feedURL string

	id, title, otherTitle string
	summaryTag            markup.Token
	summary               string
	published, updated    string

	link      string
	linkTag   markup.Token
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

func newItem(element markup.Token, feedURL string) item {
	it := item{element: element, feedURL: feedURL, id: element.Attribute("rdf:about")}
	it.offerURL(it.id, markup.Token{}, permanentID)
	return it
}

// take reads a child. One of another vocabulary, such as dc:date or media:title, counts only where it cannot mislead.
func (it *item) take(tag markup.Token, content string) {
	isForeign := tag.Prefix() != it.element.Prefix() && tag.Prefix() != "atom"
	switch {
	case tag.Is("published"), tag.Is("pubDate"), tag.Is("issued"):
		it.published = cmp.Or(markup.Text(content), it.published)
	case tag.Is("date"), tag.Is("created"):
		it.published = cmp.Or(it.published, markup.Text(content))
	case tag.Is("updated"), tag.Is("modified"):
		it.updated = markup.Text(content)
	case tag.Is("title") && (isForeign || tag.Attribute("xmlns") != ""):
		it.otherTitle = readText(tag, content, false)
	case isForeign && !tag.Is("description") && !tag.Is("encoded"):
	case tag.Is("title") && it.title == "":
		it.title = readText(tag, content, it.element.Is("entry"))
	case tag.Is("summary"), tag.Is("description"), tag.Is("content"), tag.Is("encoded"):
		it.offerURL(tag.Attribute("src"), tag, source)
		if strings.TrimSpace(it.summary) == "" {
			it.summaryTag = tag
			it.summary = content
		}
	case tag.Is("link"):
		it.takeLink(tag, content)
	case tag.Is("enclosure"):
		it.offerURL(tag.Attribute("url"), tag, enclosure)
	case tag.Is("id"), tag.Is("guid"):
		it.id = markup.Field(markup.Text(content))
		permanent := tag.Attribute("isPermaLink")
		if strings.EqualFold(permanent, "true") || permanent == "" && uri.Split(it.id).Authority != "" {
			it.offerURL(it.id, tag, permanentID)
		}
	}
}

func (it *item) takeLink(tag markup.Token, content string) {
	target := cmp.Or(tag.Attribute("href"), markup.Field(markup.Text(content)))
	relation := strings.TrimPrefix(strings.ToLower(tag.Attribute("rel")), "http://www.iana.org/assignments/relation/")
	scheme := uri.Split(target).Scheme
	_, isSmolnet := uri.SchemeNamed(scheme)
	switch {
	case relation == "enclosure":
		it.offerURL(target, tag, enclosure)
	case relation != "" && relation != "alternate":
	case scheme == "" || strings.HasPrefix(it.feedURL, scheme+":"):
		it.offerURL(target, tag, sameScheme)
	case isSmolnet:
		it.offerURL(target, tag, openable)
	default:
		it.offerURL(target, tag, elsewhere)
	}
}

func (it *item) offerURL(target string, tag markup.Token, m merit) {
	if target != "" && m > it.linkMerit {
		it.link = target
		it.linkTag = tag
		it.linkMerit = m
	}
}

// entry returns the item without its date.
func (it *item) entry(base doc.Base) Entry {
	entry := Entry{Title: cmp.Or(it.title, it.otherTitle), ID: it.id, URL: it.feedURL, Inline: it.link == ""}
	if !entry.Inline {
		entry.URL = uri.EscapeSpaces(rebase(rebase(base, it.element), it.linkTag).Resolve(it.link))
	}
	if entry.Inline || !AddressOf(text.Prefix(entry.URL, maxURL)).IsPlainPage() {
		entry.body = it.summaryText()
	}
	if entry.Title == "" {
		const longest = 100
		entry.Title = text.Abridge(strings.Join(strings.Fields(text.Prefix(it.summaryText(), maxLabel)), " "), longest)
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
	if label := date.SplitLeading(it.title); label.IsWhole() || entry.Inline {
		return label.WithoutTime()
	}
	return date.Find(AddressOf(text.Prefix(entry.URL, maxURL)).Path)
}

func (it *item) summaryText() string {
	if it.element.Is("entry") {
		return readText(it.summaryTag, it.summary, true)
	}
	return text.Sanitize(markup.Text(markup.Text(it.summary))) // RSS has HTML there, without saying so
}

// readText decodes a title or a summary. Atom says whether it is HTML. RSS does not, and there feeds often escape twice.
func readText(tag markup.Token, content string, atom bool) string {
	chars := markup.Text(content)
	switch kind := strings.ToLower(tag.Attribute("type")); {
	case kind == "html", kind == "text/html":
		chars = markup.Text(chars)
	case !atom:
		chars = markup.Unescape(chars)
	}
	return strings.TrimSpace(text.Sanitize(chars))
}
