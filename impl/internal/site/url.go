package site

import (
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Open returns a target whose URL is the library's key: the same for every spelling of one request.
func (s *Sites) Open(url string) (*proto.Target, error) {
	target, err := s.Loader.Open(uri.NormalizeEscapes(url), nil)
	if err == nil {
		target.Fragment = "" // a walk reads an archive whole
	}
	return target, err
}

// OpenStart is Open for the first page of a walk.
func (s *Sites) OpenStart(url string) (*proto.Target, error) {
	start, err := s.Open(url)
	if err != nil {
		return nil, err
	}
	if start.HasQuery {
		const mayAct = "A walk cannot start at a URL that has a query or is a search, " +
			"because requesting it may do something."
		return nil, fault.Invalid(mayAct).WithHint(fault.StartAtDirectory)
	}
	return start, s.Loader.PipelineOf(start).Admit(start.Endpoint)
}

func serverOf(target *proto.Target) string {
	return fmt.Sprintf("%s://%s", target.Scheme(), target.Endpoint)
}

// servedPath is the path as a server would understand it, so that no spelling leads out of a directory.
func servedPath(target *proto.Target) string { return uri.EscapePath(uri.AsServed(target.Path)) }

// placeOf returns the part of a server that a walk from start may read.
func placeOf(start *proto.Target) library.Place {
	return library.Place{Server: serverOf(start), Directory: uri.Directory(servedPath(start))}
}

// placeAfterRedirect moves a site with its start, if that has moved to its own directory or out of the site.
func placeAfterRedirect(start, first *proto.Target) library.Place {
	place := placeOf(start)
	if strings.HasPrefix(servedPath(first), servedPath(start)+"/") || !holds(place, first) {
		return placeOf(first)
	}
	return place
}

func holds(place library.Place, target *proto.Target) bool {
	return serverOf(target) == place.Server && strings.HasPrefix(servedPath(target)+"/", place.Directory)
}
