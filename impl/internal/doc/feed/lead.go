package feed

import (
	"cmp"
	"slices"
	"strings"
)

// Lead is a link that may lead to a log on the same server.
type Lead struct {
	URL        string
	Likelihood Likelihood
}

// Likelihood ranks leads by what their label or name says.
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

// SortLeads puts the likeliest first.
func SortLeads(leads []Lead) {
	slices.SortStableFunc(leads, func(a, b Lead) int { return cmp.Compare(b.Likelihood, a.Likelihood) })
}

func likelihoodOf(label, name []string, to place) Likelihood {
	const fewWords = 3
	byLabel := likeliestOf(label)
	byName := likeliestOf(name)
	switch {
	case !to.isText() || to.query != "" || isNoLog(label) || isNoLog(name):
		return Unlikely
	case to.isXML() && (to.extension() != ".xml" || max(byLabel, byName) > Unlikely || to.stem() == "index"),
		byName == Syndication && len(name) == 1:
		return Syndication
	}
	if len(label) > fewWords {
		byLabel = min(byLabel, Mentioned)
	}
	if len(name) > 1 {
		byName = min(byName, Mentioned)
	}
	return max(byLabel, byName)
}

// isNoLog knows the links that only sound like one: "Blog search", "Phlog roll", "Log in".
func isNoLog(words []string) bool {
	return hasAny(words, "search", "roll", "aggregator") || hasAny(words, "log") && hasAny(words, "in", "out", "off")
}

func likeliestOf(words []string) (best Likelihood) {
	for _, word := range words {
		best = max(best, likelihoodOfWord(word))
	}
	return best
}

func likelihoodOfWord(word string) Likelihood {
	switch word {
	case "log", "glog", "flog", "plog", "rlog", "posts", "journal", "diary", "блог":
		return Index
	case "tinylog", "microlog", "microblog", "nanolog", "picolog", "twtxt":
		return Microlog
	case "feed", "gemfeed", "atom", "rss":
		return Syndication
	case "articles", "notes", "news", "entries", "essays", "thoughts", "writing", "writings", "updates",
		"feeds", "logs", "archive", "archives":
		return Possible
	}
	if strings.HasSuffix(word, "blog") || strings.HasSuffix(word, "phlog") || strings.HasSuffix(word, "gemlog") {
		return Index
	}
	return Unlikely
}
