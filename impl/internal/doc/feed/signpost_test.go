package feed_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
)

func expectLikelihood(t *testing.T, link string, want feed.Likelihood) {
	t.Helper()
	got := feed.Unlikely
	for _, signpost := range parse("=> " + link).Signposts {
		got = signpost.Likelihood
	}
	if got != want {
		t.Errorf("%q has the likelihood %d, want %d", link, got, want)
	}
}

func TestSignposts(t *testing.T) {
	for want, links := range map[feed.Likelihood][]string{
		feed.Index: {
			"a My phlog", "a My own phlog", "gemlog/ Where I write at times", "a Gemlog (2024-03-14)", "a Blog in German",
			"gemlog/ Gemlog (updated 2024-03-14)",
		},
		feed.Microlog: {"a Notes (much like a microblog)", "twtxt.txt"},
		feed.Syndication: {
			"atom.xml Subscribe", "rss.xml Phlog feed", "a.atom", "a.rss", "a.rdf", "notes.xml Tea", "a.xml Notes", "index.xml",
			"feed Gemlog",
		},
		feed.Mentioned: {"a How I set up this blog", "a My very own phlog", "new-blog.gmi Tea", "feed-cats.gmi Cats", "/log Gemlog"},
		feed.Possible:  {"notes/"},
		feed.Unlikely: {
			"login Log in", "a Log out", "a Log off", "catalog Technology", "a Blog search", "search Blog", "a Phlog roll",
			"a Gemlog aggregator", "a?x Blog", "blog.png", "gemini://other/gemlog/ Gemlog", "sitemap.xml",
			"a Notes (2024-03-14)", "a My blog (2024-03-14)",
		},
	} {
		for _, link := range links {
			expectLikelihood(t, link, want)
		}
	}
}

func TestTheWordsForALog(t *testing.T) {
	for want, list := range map[feed.Likelihood]string{
		feed.Index: `gemlog phlog blog weblog teaphlog teagemlog log glog flog plog rlog posts journal diary
			Tagebuch diario bitácora billets Блог дневник 日記 ブログ 博客`,
		feed.Microlog:    "tinylog microlog microblog nanolog picolog twtxt",
		feed.Syndication: "feed gemfeed Atom RSS",
		feed.Possible: `articles notes news entries essays thoughts writing writings updates feeds logs archive archives
			Artikel Beiträge artículos articoli artigos статьи`,
	} {
		for word := range strings.FieldsSeq(list) {
			expectLikelihood(t, "a "+word, want)
		}
	}
}

func TestTheDirectoryOfTheNewestPostIsASignpost(t *testing.T) {
	const posts = "=> old/jam.gmi 2024-03-13 Jam\n=> hot/green/tea.gmi 2024-03-14 Tea\n"
	for page, want := range map[string]string{
		posts + "=> cold/ Cold\n=> hot/ Hot\n=> hot/green/ Green": here + "hot/",
		posts + "=> hot/?subscribe Hot":                           "",
		posts + "=> ./ Here\n=> / Home":                           "",
		posts + "=> hot/green/tea.gmi Pinned":                     "",
		"=> hot/a.txt a.txt   2024-Mar-14 09:30\n=> hot/ Hot":     "",
	} {
		var got []string
		for _, signpost := range parse(page).Signposts {
			if signpost.Likelihood == feed.Index {
				got = append(got, signpost.URL)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\npoints to %q, want %q", page, got, want)
		}
	}
}

func TestARepeatedTitleCostsOnlyItsOwnSignpost(t *testing.T) {
	signposts := parse("=> a Phlog (2024-03-14)\n=> b Diary (2024-03-13)\n=> c Diary (2024-03-12)").Signposts
	if got, want := fmt.Sprint(signposts), fmt.Sprint([]feed.Signpost{{URL: here + "a", Likelihood: feed.Index}}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
