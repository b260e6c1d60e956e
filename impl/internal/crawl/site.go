package crawl

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// site is the part of one server that a walk may visit.
type site struct {
	uri.Endpoint
	scheme, directory string
}

func siteOf(r *resource.Resource) site {
	return site{r.Endpoint, r.Scheme(), uri.Directory(pathOf(r))}
}

func (s site) sameServer(r *resource.Resource) bool {
	return r.Endpoint == s.Endpoint && r.Scheme() == s.scheme
}

func (s site) holds(r *resource.Resource) bool {
	return s.sameServer(r) && strings.HasPrefix(pathOf(r)+"/", s.directory)
}

// pathOf is the path as a server would understand it, so that no spelling leads out of the directory.
func pathOf(r *resource.Resource) string { return uri.AsServed(r.Path) }

// nameOf is the same for every spelling of one path. Gopher selectors are taken for paths too.
func nameOf(r *resource.Resource) string {
	if r.Leaf {
		return "leaf " + pathOf(r)
	}
	return pathOf(r)
}
