package pipeline

import (
	"time"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
)

// A reply is held for its later windows even with the cache off. One to a submission may be secret, so not for as long.
const (
	holdTime           = time.Hour
	submissionHoldTime = 5 * time.Minute
)

const maxSubmissions = 4096

// cache keeps content and redirects.
type cache struct {
	ttl     time.Duration // zero if the cache is off
	replies *lru.Cache[cacheKey, *Reply]
	// submissions outlive their replies, so that asking for another part of one never sends it again.
	submissions *lru.Cache[cacheKey, time.Time]
}

func newCache(s settings.FetchSettings, ledger *memory.Ledger) cache {
	c := cache{
		replies:     lru.New[cacheKey, *Reply](ledger.Replies, s.MaxCacheEntries),
		submissions: lru.New[cacheKey, time.Time](ledger.Notes, maxSubmissions),
	}
	if s.CacheEnabled {
		c.ttl = time.Duration(s.CacheTTLSeconds) * time.Second
	}
	return c
}

type cacheKey struct {
	host     string
	request  string
	identity pin.Fingerprint
}

func cacheKeyOf(req Request) cacheKey {
	key := cacheKey{host: req.Host, request: req.Key}
	if req.Identity != nil {
		key.identity = req.Identity.Fingerprint
	}
	return key
}

// get returns the kept reply that mode accepts, or nil.
func (c cache) get(req Request, mode CacheMode) *Reply {
	reply, ok := c.replies.Get(cacheKeyOf(req))
	if !ok {
		return nil
	}
	if time.Since(reply.Received) >= c.lifetime(req, reply, mode) {
		return nil
	}
	return reply
}

// lifetime returns how long a reply may be reused, which may be not at all.
func (c cache) lifetime(req Request, reply *Reply, mode CacheMode) time.Duration {
	mayBeArchive := reply.Outcome == Content && reply.Incomplete == nil && !reply.Media.IsText()
	if mode == OtherMember && !mayBeArchive {
		mode = Fresh
	}
	switch {
	case mode == Refresh:
		return 0
	case req.Submits && mode == Fresh:
		return 0
	case req.Submits && c.ttl == 0:
		return submissionHoldTime
	case req.Submits:
		return c.ttl
	case mode == LaterWindow || mode == OtherMember:
		return max(c.ttl, holdTime)
	case reply.Outcome == Content && reply.Incomplete == nil && !reply.EndPresumed:
		return c.ttl
	}
	return 0
}

// put replaces whatever was kept for req, so that no window of an older copy outlives a newer answer.
func (c cache) put(req Request, reply *Reply) {
	key := cacheKeyOf(req)
	if reply.Outcome != Content && reply.Outcome != Redirect {
		c.replies.Delete(key)
		c.submissions.Delete(key)
		return
	}
	c.replies.Put(key, reply, weight(key, reply))
	if req.Submits {
		c.submissions.Put(key, reply.Received, entryOverhead+len(key.request))
	}
}

// needsEarlierReply reports whether req asks for more of a submission that has been sent, and must not be sent again.
func (c cache) needsEarlierReply(req Request, mode CacheMode) bool {
	if !req.Submits || mode == Fresh || mode == OtherMember || mode == Refresh {
		return false
	}
	sent, wasSent := c.submissions.Get(cacheKeyOf(req))
	return mode == LaterWindow || wasSent && time.Since(sent) < holdTime
}

// resizer returns the function that counts a view of reply against the cache's memory.
func (c cache) resizer(req Request, reply *Reply) func(viewBytes int) bool {
	key := cacheKeyOf(req)
	return func(viewBytes int) bool {
		return c.replies.Resize(key, reply, weight(key, reply)+viewBytes)
	}
}

func (c cache) forget(host string) {
	c.replies.DeleteFunc(func(key cacheKey, _ *Reply) bool { return key.host == host })
}

const entryOverhead = 512

func weight(key cacheKey, reply *Reply) int {
	return entryOverhead + len(key.request) + len(reply.Meta) + len(reply.Location) + len(reply.Body)
}
