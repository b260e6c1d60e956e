package pipeline

import (
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/pace"
)

// Options are the caller's part of a request.
type Options struct {
	Purpose Purpose
	Cache   CacheMode
	// StartBy, if set, gives SLOW_DOWN instead of waiting for a turn beyond it.
	StartBy time.Time
	// Share is set by a call that asks many hosts side by side, to the same one in each request.
	Share *Share

	spent float64 // the share of the timeout, from 0 to 1, that earlier redirects have used
}

// Share is the part of the connections that one call may hold. Its zero value is ready.
type Share = pace.Share

// Purpose is who a request is for. It decides which groups of robots.txt apply.
type Purpose int

// The purposes.
const (
	ForTool    Purpose = iota // a page that a model asked for
	ForPerson                 // one page asked for at a terminal, which robots.txt does not govern
	ForIndex                  // a walk over a site, which also obeys the groups for search engines
	ForArchive                // a walk that keeps a site, which obeys the group for archives as well
)

// IsWalk reports whether a request is one of many, made for nobody in particular.
func (p Purpose) IsWalk() bool { return p == ForIndex || p == ForArchive }

// CacheMode is which kept reply may stand in for a download.
type CacheMode int

// The cache modes.
const (
	// Fresh takes content that is younger than the cache's TTL. A submission is always sent.
	Fresh CacheMode = iota
	// Refresh takes nothing.
	Refresh
	// LaterWindow takes the copy that the first window came from. A submission is never sent again.
	LaterWindow
	// OtherPart is Fresh, but also takes the reply to a submission: the caller wants another part of it.
	// A submission that was sent within the hour is not sent again.
	OtherPart
	// OtherMember is Fresh, but also takes a held reply that may be an archive: its members share one download.
	OtherMember
)

// AfterRedirect returns the options for the request that a response redirects to. The two share one timeout.
func (o Options) AfterRedirect(response Response) Options {
	o.spent = response.spent
	if response.submitted { // it may have changed the page that it leads to
		o.Cache = Refresh
	}
	return o
}
