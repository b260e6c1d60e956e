package feed

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/markup"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// vocabulary is the namespace of an element, as far as it matters here.
type vocabulary int

const (
	foreign    vocabulary = iota // such as media:title, which is not the entry's
	core                         // of Atom or RSS, in any version
	dublinCore                   // which RSS 1.0 takes its dates from
)

func vocabularyOf(namespace string) vocabulary {
	name := strings.TrimRight(strings.ToLower(namespace), "/#")
	switch strings.TrimPrefix(strings.TrimPrefix(name, "http://"), "https://") {
	case "", "www.w3.org/2005/atom", "purl.org/atom/ns", "purl.org/rss/1.0", "purl.org/rss/1.0/modules/content",
		"my.netscape.com/rdf/simple/0.9", "backend.userland.com/rss2":
		return core
	case "purl.org/dc/elements/1.1", "purl.org/dc/terms":
		return dublinCore
	}
	return foreign
}

const maxNamespaces = 64

// scope is what an element inherits.
type scope struct {
	base       base
	namespaces []namespace // the innermost last
}

// base is where an element's relative links start from. Each xml:base is applied only if a link is used.
type base struct {
	feed    doc.Base
	changes [4]string // by the root, the channel, an entry and its child
	count   int
}

func (b base) with(change string) base {
	if change != "" && len(change) <= maxLabel && b.count < len(b.changes) {
		b.changes[b.count] = change
		b.count++
	}
	return b
}

func (b base) resolve(link string) string {
	if uri.Split(link).Scheme != "" {
		return link
	}
	start := b.feed
	for _, change := range b.changes[:b.count] {
		start = start.Rebase(change)
	}
	return start.Resolve(link)
}

type namespace struct {
	prefix     string
	vocabulary vocabulary
}

// within returns the scope inside a tag.
func (s scope) within(tag markup.Token) scope {
	for name, value := range tag.Attributes() {
		prefix, declares := strings.CutPrefix(name, "xmlns")
		if declares && len(s.namespaces) < maxNamespaces {
			declared := namespace{strings.TrimPrefix(prefix, ":"), vocabularyOf(text.Prefix(value, maxLabel))}
			s.namespaces = append(s.namespaces, declared)
		}
	}
	s.base = s.base.with(tag.Attribute("xml:base"))
	return s
}

// vocabulary goes by the customary prefixes where a feed has not declared its own.
func (s scope) vocabulary(tag markup.Token) vocabulary {
	prefix := tag.Prefix()
	for _, declared := range slices.Backward(s.namespaces) {
		if declared.prefix == prefix {
			return declared.vocabulary
		}
	}
	switch prefix {
	case "", "atom":
		return core
	case "dc":
		return dublinCore
	}
	return foreign
}
