// Package pipeline is the one pipeline that every request takes, whatever its protocol:
// policy, robots.txt, cache, the host's turn, the guarded dial, the exchange.
package pipeline

import (
	"context"
	"crypto/sha256"
	"io"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// A reply is held for its later windows even with the cache off. One to a query may be secret, so not for as long.
const (
	holdTime        = time.Hour
	privateHoldTime = 5 * time.Minute
)

// Client runs requests under one prefix's settings.
type Client struct {
	settings settings.FetchSettings
	guard    guard.Guard
	pins     *pin.Store // nil when pinning is off
	pacer    *pacer

	replies   *lru.Cache[key, *Reply]
	downloads flights[key, *Reply]
	policies  *lru.Cache[origin, *policy]
	probes    flights[origin, probed]
}

// NewClient returns a client whose replies count against memory. The hosts in s must be normalized.
func NewClient(s settings.FetchSettings, network guard.Network, pins *pin.Store, memory *lru.Memory) *Client {
	return &Client{
		settings: s,
		guard:    guard.Guard{Network: network, AllowedHosts: s.AllowedHosts, AllowedPorts: s.AllowedPorts, AllowLocal: s.AllowLocalHosts},
		pins:     pins,
		pacer:    newPacer(s),
		replies:  lru.New[key, *Reply](memory, s.MaxCacheEntries),
		policies: lru.New[origin, *policy](lru.NewMemory(maxPolicyMemory), maxPolicies),
	}
}

// key names a reply. A request's input is in it only as a hash.
type key struct {
	host, url string
	identity  pin.Fingerprint
	input     [sha256.Size]byte
}

func keyOf(req Request) key {
	k := key{host: req.Host, url: req.URL}
	if req.Identity != nil {
		k.identity = req.Identity.Fingerprint
	}
	if req.Private {
		k.input = sha256.Sum256([]byte(req.Wire))
	}
	return k
}

var errInputGone = fault.Invalid("The reply to that input is no longer held, and reading on would submit the input again.").
	Then("If submitting it again is harmless, repeat the call without offset.")

// Fetch returns a server's answer, which may be a Refusal. An error means that there was none.
func (c *Client) Fetch(ctx context.Context, req Request, opts Options) (Response, error) {
	v, err := c.visit(req.Endpoint, opts)
	if err != nil {
		return Response{}, err
	}
	if !opts.IgnoreRobots {
		if err := v.obeyRobots(ctx, req, opts.Indexing); err != nil {
			return Response{}, err
		}
	}

	k := keyOf(req)
	reply, cached := c.replies.Get(k)
	cached = cached && c.reusable(reply, req, opts)
	download := func(ctx context.Context) (*Reply, error) { return v.download(ctx, req, k) }
	switch {
	case cached:
	case req.Private && opts.Continues:
		err = errInputGone
	case req.Private || v.hurried:
		reply, err = download(ctx)
	default:
		reply, _, err = c.downloads.share(ctx, k, download)
	}
	if err != nil {
		return Response{}, err
	}
	if reply.Cut != nil && (!opts.AcceptCut || !reply.Media.IsText() || reply.Body == "") {
		return Response{}, reply.Cut
	}
	resize := func(viewBytes int) bool { return c.replies.Resize(k, reply, weight(k, reply)+viewBytes) }
	if !cached {
		v.left -= reply.took
	}
	return Response{Reply: reply, Cached: cached, Spent: 1 - v.left.Seconds()/c.settings.TimeoutSeconds, continues: opts.Continues, resize: resize}, nil
}

func (c *Client) reusable(reply *Reply, req Request, opts Options) bool {
	lifetime := time.Duration(c.settings.CacheTTLSeconds) * time.Second
	cacheOn := c.settings.CacheEnabled && lifetime > 0
	if req.Private && !cacheOn {
		lifetime = privateHoldTime
	} else if !req.Private && opts.Continues {
		lifetime = max(lifetime, holdTime)
	}
	switch {
	case time.Since(reply.Received) > lifetime, reply.Cut != nil && !opts.AcceptCut:
		return false
	case req.Private:
		return opts.Continues || opts.Revisits && !opts.Refresh
	case opts.Refresh:
		return false
	}
	return opts.Continues || cacheOn && reply.Outcome == Content && reply.Cut == nil
}

// download replaces whatever was kept under k, so that no window of an older copy outlives a newer answer.
func (v *visit) download(ctx context.Context, req Request, k key) (*Reply, error) {
	reply, err := v.send(ctx, req, terms{maxBytes: v.settings.MaxResponseSize})
	if err != nil {
		return nil, err
	}
	if reply.Outcome == Content || reply.Outcome == Redirect {
		v.replies.Put(k, reply, weight(k, reply))
	} else {
		v.replies.Delete(k)
	}
	return reply, nil
}

func weight(k key, reply *Reply) int {
	const overhead = 512
	return overhead + len(k.url) + len(reply.Meta) + len(reply.Target) + len(reply.Body)
}

// Stream writes the exact bytes of a body to w. It uses neither cache nor robots.txt nor
// the size cap, and its deadline starts again whenever bytes arrive.
func (c *Client) Stream(ctx context.Context, req Request, w io.Writer) (Response, error) {
	v, err := c.visit(req.Endpoint, Options{})
	if err != nil {
		return Response{}, err
	}
	reply, err := v.send(ctx, req, terms{sink: w})
	if err == nil && reply.Cut != nil {
		err = reply.Cut
	}
	return Response{Reply: reply}, err
}

// Forget drops what is remembered of a host, as it was fetched under a pin or an identity that has changed.
func (c *Client) Forget(at uri.Endpoint) {
	c.replies.DeleteFunc(func(k key, _ *Reply) bool { return k.host == at.Host })
	c.policies.DeleteFunc(func(o origin, _ *policy) bool { return o.Endpoint == at })
}
