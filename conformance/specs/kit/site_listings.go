package kit

import (
	"strings"
)

// A ListedLink is a line of a listing. Its path is that of another listing.
type ListedLink struct{ path, label string }

// Link makes a [ListedLink].
func Link(path, label string) ListedLink { return ListedLink{path, label} }

// LinksTo makes a link to each of paths, all with one label.
func LinksTo(paths ...string) []ListedLink {
	links := make([]ListedLink, len(paths))
	for i, path := range paths {
		links[i] = ListedLink{path, "Link"}
	}
	return links
}

// PublishListing serves the protocol's own kind of page with links: gemtext, a menu or a directory.
func (s *Site) PublishListing(path, prose string, links ...ListedLink) {
	s.Serve(path, s.Listing(prose, links...))
}

func (s *Site) Listing(prose string, links ...ListedLink) string {
	var lines []string
	if !s.Name.HasMenus() {
		for _, link := range links {
			lines = append(lines, "=> "+link.path+" "+link.label+"\n")
		}
		return s.Name.Header("text/gemini") + prose + "\n" + strings.Join(lines, "")
	}
	for line := range strings.SplitSeq(prose, "\n") {
		lines = append(lines, "i"+line+"\t\tnull.invalid\t1")
	}
	for _, link := range links {
		lines = append(lines, ItemOn(s.Server, "1"+link.label, link.path))
	}
	return MenuOf(lines...)
}

func (s *Site) ListingURL(path string) string {
	return s.URL(strings.Replace(s.TextType, "0", "1", 1) + path)
}
