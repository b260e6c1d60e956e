package kit

import (
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// SearchLibrary calls smolnet_search without a URL.
func SearchLibrary(session *Session, query string, args ...Args) Result {
	return session.Call("smolnet_search", append(args, Args{"query": query})...)
}

// RequestsDuring returns the pages that an action made a site serve.
func (s *Site) RequestsDuring(action func()) []string {
	before := len(s.Pages())
	action()
	return s.Pages()[before:]
}

// PublishNeedle serves an index at / and one post, /a/, that has the needle. It returns the post's URL.
func (s *Site) PublishNeedle() string {
	s.PublishListing("/", "Index", LinksTo("/a/")...)
	s.PublishListing("/a/", "A needle")
	return s.ListingURL("/a/")
}

var (
	NoRequests = Args{"max_pages": 0}
	NoHits     = Fields{"hits": BeEmpty(), "total_hits": 0}
)

func HitsAt(urls ...string) Fields { return Fields{"hits.*.url": ConsistOf(urls)} }

var ForNeedle = Args{"query": "needle"}

// SearchSite calls smolnet_search.
func SearchSite(session *Session, url string, args ...Args) Result {
	return session.Call("smolnet_search", append(args, Args{"url": url})...)
}

// Search looks for the needle from the listing at path.
func (s *Site) Search(session *Session, path string, args ...Args) Result {
	return SearchSite(session, s.ListingURL(path), append(args, ForNeedle)...)
}

// GapFor is the member of not_read with reason, or an absent value.
func GapFor(result Result, reason string) Value {
	for _, gap := range result.List("not_read") {
		if gap.Is(Fields{"reason": reason}) {
			return gap
		}
	}
	return result.Member("the gap for " + reason)
}

// PublishPosts serves an index at / and count posts that link back to it, no two the same. It returns every path.
func (s *Site) PublishPosts(count int, prose string) []string {
	posts := Numbered("/post-%03d/", 0, count)
	s.PublishListing("/", "Index", LinksTo(posts...)...)
	for _, post := range posts {
		s.PublishListing(post, prose+"\n"+post, LinksTo("/")...)
	}
	return append(posts, "/")
}
