package feed_test

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
)

// The keys of stored posts are made from these names, so a change would make read posts unread.
func TestAllURLsOfAPageHaveOneName(t *testing.T) {
	for want, urls := range map[string][]string{
		"gemini//h/log": {
			"gemini://h/log", "gemini://h/log/", "gemini://H:1965/log/", "gemini://h/%6Cog",
			"gemini://h/log/index.gmi", "gemini://h/log/index.gemini", "gemini://h/log/index.html",
		},
		"gopher//h/log": {
			"gopher://h/1/log/", "gopher://h:70/1log", "gopher://h/0/log/gophermap", "gopher://h/1/log/index.gph",
		},
		"gopher//h/":               {"gopher://h", "gopher://h/", "gopher://h/1", "gopher://h/1/"},
		"gophers//h/log":           {"gophers://h/1/log"},
		"gemini//h:1966/log":       {"gemini://h:1966/log"},
		"gemini//h/Log":            {"gemini://h/Log"},
		"gemini//h/log/index.txt":  {"gemini://h/log/index.txt"},
		"gemini//h/log?page=2#tea": {"gemini://h/log/?page=2#tea"},
	} {
		for _, url := range urls {
			if got := feed.NameOf(url); got != want {
				t.Errorf("%s is named %s, want %s", url, got, want)
			}
		}
	}
}

// expectOfURLs takes two lists with spaces between the URLs. One that starts with a slash is on the site.
func expectOfURLs(t *testing.T, holds func(feed.Address) bool, yes, no string) {
	t.Helper()
	for want, urls := range map[bool]string{true: yes, false: no} {
		for url := range strings.FieldsSeq(urls) {
			if strings.HasPrefix(url, "/") {
				url = site + url
			}
			if holds(feed.AddressOf(url)) != want {
				t.Errorf("%s: want %t", url, want)
			}
		}
	}
}

func TestAHomeIsThatOfAServerOrAUser(t *testing.T) {
	expectOfURLs(t, feed.Address.IsHome,
		"gemini://h / /index.gmi /~ann/ /%7Eann /~/ann/ /users/ann/ gopher://h/1/users/ann gopher://h/1",
		"/log/ /~ann/log/ /users/ /users/ann/log/ /log/users/ann /ann~")
}

func TestAServerIsASchemeAHostAndAPort(t *testing.T) {
	expectOfURLs(t, feed.AddressOf(here).SharesServer,
		"/ /other gemini://H/ gemini://h:1965/",
		"spartan://h/log/ gemini://h:1966/log/ gemini://other/log/")
}

func TestAnAddressContainsItselfAndWhatIsBelowIt(t *testing.T) {
	log := feed.AddressOf(here)
	const outside = "/ /logs/a /blog/a gemini://other/log/a"
	expectOfURLs(t, log.Contains, "/log /log/index.gmi /log/a /log/a/b", outside)
	expectOfURLs(t, func(a feed.Address) bool { return a.IsBelow(log) }, "/log/a /log/a/b", "/log "+outside)
	expectOfURLs(t, feed.AddressOf(site).Contains, "/ /a", "gemini://other/")
}

func TestTextIsKnownByItsExtension(t *testing.T) {
	expectOfURLs(t, feed.Address.IsText,
		`/a /a.b/c /a.gmi /a.GMI /a.gmni /a.gemini /a.txt /a.text /a.md /a.org /a.rst /a.html /a.htm /a.xhtml
		/a.cgi /a.dcgi /a.bliz /a.php /a.py /a.xml /a.atom /a.rss /a.rdf /v1.2 /etc. /on.teapots /a?b
		spartan://h/a nex://h/a finger://h/a`,
		"/a.png /a.PNG /a.c /a.sqlite /a.tar.gz https://h/a.html mailto:ann@h")
}

func TestTextOverGopherIsKnownByItsItemType(t *testing.T) {
	expectOfURLs(t, feed.Address.IsText,
		"gopher://h gopher://h/0/a.c gopher://h/1/a.d gopher://h/h/a gopher://h/9/feed.xml gophers://h/0/a.c",
		"gopher://h/9/a.txt gopher://h/7/find gopher://h/I/a gopher://h/hURL:https://web/")
}

func TestOnlyAnArchiveMayHaveAQuery(t *testing.T) {
	const paged = " /a?2 /a?p=2 /a?page=12 /a?offset=30 /a?start=30 /a?skip=30 /a?year=2019"
	const others = "/a.png /a.png?2 /a?delete /a?delete=2 /a?page=2&delete /a?page=x"
	expectOfURLs(t, feed.Address.MayBeArchive, "/a"+paged, others)
	expectOfURLs(t, feed.Address.IsPlainPage, "/a /a#b", others+paged)
}

func TestPagesThatAnySiteHas(t *testing.T) {
	expectOfURLs(t, feed.Address.IsStanding,
		"/about /log/About.GMI /contact.gmi /home /LICENSE /links/ /search /tags /guestbook /robots.txt /caps.txt /index.txt",
		"/ /about-tea.gmi /about/tea.gmi /index.gmi")
}
