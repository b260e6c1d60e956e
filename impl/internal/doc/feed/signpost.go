package feed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"
)

// Signpost is a link that may lead to a log on the same server.
type Signpost struct {
	URL        string
	Likelihood Likelihood
}

// Likelihood ranks signposts by what their label or name says.
type Likelihood int

// The likelihoods, from the least.
const (
	Unlikely    Likelihood = iota
	Possible               // notes, articles
	Mentioned              // says "blog" or the like among other words
	Syndication            // Atom or RSS, which often holds only the latest posts
	Microlog               // a tinylog or twtxt
	Index                  // a gemlog, a phlog
)

// SortSignposts puts the likeliest first.
func SortSignposts(signposts []Signpost) {
	slices.SortStableFunc(signposts, func(a, b Signpost) int { return cmp.Compare(b.Likelihood, a.Likelihood) })
}

func likelihoodOf(label, name []string, to Address) Likelihood {
	const fewWords = 3
	byLabel := likeliestOf(label)
	byName := likeliestOf(name)
	switch {
	case !to.IsPlainPage() || isNoLog(label) || isNoLog(name):
		return Unlikely
	case to.isXML() && (to.extension() != ".xml" || max(byLabel, byName) > Unlikely || to.stem() == "index"),
		byName == Syndication && len(name) == 1:
		return Syndication
	}
	if len(label) > fewWords && byLabel != Microlog { // few titles of posts have such a word
		byLabel = min(byLabel, Mentioned)
	}
	if len(name) > 1 {
		byName = min(byName, Mentioned)
	}
	return max(byLabel, byName)
}

// isNoLog knows the links that only sound like one: "Blog search", "Phlog roll", "Log in".
func isNoLog(list []string) bool {
	isLogin := words.Include(list, "log") && words.Include(list, "in", "out", "off")
	return isLogin || words.Include(list, "search", "roll", "aggregator")
}

func likeliestOf(list []string) (best Likelihood) {
	for _, word := range list {
		best = max(best, likelihoodOfWord(word))
	}
	return best
}

func likelihoodOfWord(word string) Likelihood {
	switch word {
	case "log", "glog", "flog", "plog", "rlog", "posts", "journal", "diary",
		"tagebuch", "diario", "bitácora", "billets", "блог", "дневник", "日記", "ブログ", "博客":
		return Index
	case "tinylog", "microlog", "microblog", "nanolog", "picolog", "twtxt":
		return Microlog
	case "feed", "gemfeed", "atom", "rss":
		return Syndication
	case "articles", "notes", "news", "entries", "essays", "thoughts", "writing", "writings", "updates",
		"feeds", "logs", "archive", "archives", "artikel", "beiträge", "artículos", "articoli", "artigos", "статьи":
		return Possible
	}
	if strings.HasSuffix(word, "blog") || strings.HasSuffix(word, "phlog") || strings.HasSuffix(word, "gemlog") {
		return Index
	}
	return Unlikely
}
