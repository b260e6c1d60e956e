package specs

import (
	"strings"
)

// A listedLink is a line of a listing. Its path is that of another listing.
type listedLink struct{ path, label string }

// linksTo makes a link to each of paths, all with one label.
func linksTo(paths ...string) []listedLink {
	links := make([]listedLink, len(paths))
	for i, path := range paths {
		links[i] = listedLink{path, "Link"}
	}
	return links
}

// publishListing serves the protocol's own kind of page with links: gemtext, a menu or a directory.
func (s *site) publishListing(path, prose string, links ...listedLink) {
	s.Serve(path, s.listing(prose, links...))
}

func (s *site) listing(prose string, links ...listedLink) string {
	var lines []string
	if !s.name.HasMenus() {
		for _, link := range links {
			lines = append(lines, "=> "+link.path+" "+link.label+"\n")
		}
		return s.name.Header("text/gemini") + prose + "\n" + strings.Join(lines, "")
	}
	for line := range strings.SplitSeq(prose, "\n") {
		lines = append(lines, "i"+line+"\t\tnull.invalid\t1")
	}
	for _, link := range links {
		lines = append(lines, itemOn(s.Server, "1"+link.label, link.path))
	}
	return menuOf(lines...)
}

func (s *site) listingURL(path string) string {
	return s.URL(strings.Replace(s.textType, "0", "1", 1) + path)
}
