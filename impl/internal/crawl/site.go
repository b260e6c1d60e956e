package crawl

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// site is the part of one server that a walk may read.
type site struct {
	uri.Endpoint
	scheme    string
	directory string
}

func siteOf(target *proto.Target) site {
	return site{Endpoint: target.Endpoint, scheme: target.Scheme(), directory: uri.Directory(pathOf(target))}
}

func (s site) sharesServerWith(target *proto.Target) bool {
	return target.Endpoint == s.Endpoint && target.Scheme() == s.scheme
}

func (s site) holds(target *proto.Target) bool {
	return s.sharesServerWith(target) && strings.HasPrefix(pathOf(target)+"/", s.directory)
}

// pathOf is the path as a server would understand it, so that no spelling leads out of the directory.
func pathOf(target *proto.Target) string { return uri.AsServed(target.Path) }

// nameOf is the same for every spelling of one path. Gopher selectors are taken for paths too.
func nameOf(target *proto.Target) string {
	if target.Leaf {
		return "leaf " + pathOf(target)
	}
	return pathOf(target)
}
