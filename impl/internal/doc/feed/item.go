package feed

import (
	"cmp"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// item is an Atom entry or an RSS item, as its children are read.
type item struct {
	atom   bool
	scheme string // the feed's

	id, title, otherTitle string
	summary               token
	summaryMarkup         string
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
	elsewhere // an alternate that we cannot open
	openable
	sameScheme
)

func (it *item) take(tag token, markup string, inner scope) {
	vocabulary := inner.vocabulary(tag)
	switch {
	case vocabulary == foreign:
	case tag.is("published"), tag.is("pubDate"), tag.is("issued"):
		it.published = cmp.Or(textOf(markup), it.published)
	case tag.is("date"), tag.is("created"):
		it.published = cmp.Or(it.published, textOf(markup))
	case tag.is("updated"), tag.is("modified"):
		it.updated = textOf(markup)
	case tag.is("title") && vocabulary == dublinCore:
		it.otherTitle = readText(tag, markup, false)
	case tag.is("title") && it.title == "":
		it.title = readText(tag, markup, it.atom)
	case tag.is("summary"), tag.is("description"), tag.is("content"), tag.is("encoded"):
		if strings.TrimSpace(it.summaryMarkup) == "" {
			it.summary = tag
			it.summaryMarkup = markup
		}
	case tag.is("link"):
		it.takeLink(tag, markup, inner.base)
	case tag.is("enclosure"):
		it.offerURL(tag.attribute("url"), inner.base, enclosure)
	case tag.is("id"), tag.is("guid"):
		it.id = field(textOf(markup))
		permanent := tag.attribute("isPermaLink")
		if strings.EqualFold(permanent, "true") || permanent == "" && uri.Split(it.id).Authority != "" {
			it.offerURL(it.id, inner.base, permanentID)
		}
	}
}

func (it *item) takeLink(tag token, markup string, from base) {
	target := cmp.Or(tag.attribute("href"), field(textOf(markup)))
	switch strings.TrimPrefix(strings.ToLower(tag.attribute("rel")), "http://www.iana.org/assignments/relation/") {
	case "enclosure":
		it.offerURL(target, from, enclosure)
	case "", "alternate":
		switch scheme := cmp.Or(uri.Split(target).Scheme, it.scheme); {
		case scheme == it.scheme:
			it.offerURL(target, from, sameScheme)
		case defaultPort(scheme) != "":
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

// entry returns the item of the feed at url. The error says why it has no date.
func (it *item) entry(url string) (Entry, error) {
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

	var err error
	entry.Date, err = parseTime(it.published)
	if err != nil && it.updated != "" {
		entry.Date, err = parseTime(it.updated)
	}
	return entry, err
}

// parseTime gives only the day if what follows the time is no zone that we know.
func parseTime(written string) (Date, error) {
	l := splitLeading(written)
	if l.title != "" && !l.clock.zoned {
		return l.wholeDay(0)
	}
	return l.instant(0)
}

func (it *item) startOfSummary() string {
	const longest = 100
	chars := readText(it.summary, it.summaryMarkup, true)
	if !it.atom { // RSS has HTML there, without saying so
		chars = text.Sanitize(textOf(textOf(it.summaryMarkup)))
	}
	return text.Abridge(strings.Join(strings.Fields(text.Prefix(chars, maxLabel)), " "), longest)
}

// readText decodes a title. Atom says whether it is HTML. RSS does not, and there feeds often escape twice.
func readText(tag token, markup string, atom bool) string {
	chars := textOf(markup)
	switch kind := strings.ToLower(tag.attribute("type")); {
	case kind == "html", kind == "text/html", tag.attribute("mode") == "escaped" && strings.Contains(kind, "html"):
		chars = textOf(chars)
	case !atom:
		chars = unescape(chars)
	}
	return strings.TrimSpace(text.Sanitize(text.Prefix(strings.TrimSpace(chars), maxLabel)))
}
