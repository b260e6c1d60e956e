package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/robots"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const (
	maxRobotsBytes  = 512_000
	maxPolicies     = 10_000
	maxPolicyMemory = 16 << 20
)

// origin is a server, and the protocol that it is spoken to in.
type origin struct {
	uri.Endpoint
	scheme string
}

func originOf(req Request) origin { return origin{req.Endpoint, req.Scheme()} }

// policy is what the last probe of an origin left behind.
type policy struct {
	rules   robots.Policy
	bytes   int
	failure *fault.Fault // set while there has never been an answer
	until   time.Time
	// notice is about the pin, if the probe made first contact. The next reply takes it to a caller.
	notice atomic.Pointer[string]
}

type probed struct {
	*policy
	spent time.Duration
}

func (v *visit) obeyRobots(ctx context.Context, req Request, indexing bool) error {
	if req.Robots == nil || !v.settings.RespectRobotsTxt || slices.Contains(v.settings.RobotsExemptHosts, req.Host) {
		return nil
	}
	known, _ := v.policies.Get(originOf(req))
	if known == nil || !time.Now().Before(known.until) {
		var err error
		if known, err = v.awaitProbe(ctx, req, known); err != nil {
			return err
		}
	}
	if known.failure != nil && req.Robots.Strict {
		return known.failure.RetryAfter(max(time.Until(known.until), 0))
	}

	if len(known.rules) == 0 {
		return nil
	}
	agents := slices.Clone(req.Robots.Agents)
	if indexing {
		agents = append(append(agents, "indexer"), req.Robots.Indexers...)
	}
	if v.settings.RobotsHonorAITokens {
		agents = append(agents, robots.AIAgents...)
	}
	if !known.rules.Allows(agents, req.Robots.Paths) {
		return fault.New(model.CodeBlockedByRobots, "The robots.txt of %s asks automated clients not to fetch this.", req.Host).
			Then("Respect that. The user can open the page in a client of their own.")
	}
	return nil
}

// awaitProbe shares a probe with other callers. The probe has the whole deadline, since they all live with its outcome.
func (v *visit) awaitProbe(ctx context.Context, req Request, older *policy) (*policy, error) {
	waiting := ctx
	if v.hurried {
		var stop context.CancelFunc
		waiting, stop = context.WithTimeout(ctx, v.left)
		defer stop()
	}
	result, led, err := v.probes.share(waiting, originOf(req), func(ctx context.Context) (probed, error) { return v.probe(ctx, req, older) })
	if err != nil && waiting.Err() != nil {
		return nil, v.explain(ctx, err)
	}
	v.hadTurn, v.left = led, v.left-result.spent
	return result.policy, err
}

// probe fetches robots.txt and remembers the outcome, unless the failure is not the server's.
func (v *visit) probe(ctx context.Context, req Request, older *policy) (probed, error) {
	requests := req.Robots.Probes()
	release, err := v.pacer.admit(ctx, ticket{host: v.to.Host, connections: int64(len(requests)), startBy: v.startBy})
	if err != nil {
		return probed{}, err
	}
	defer release()

	limits := terms{timeout: seconds(v.settings.TimeoutSeconds), maxBytes: min(maxRobotsBytes, v.settings.MaxResponseSize)}
	if !req.Robots.Strict || older != nil && older.failure == nil { // the request goes ahead if the probe times out, so it needs time of its own
		limits.timeout /= 2
	}
	started := time.Now()
	type answer struct {
		reply *Reply
		err   error
	}
	answers, err := fanout.Each(requests, nil, func(request Request) (a answer) {
		a.reply, a.err = v.exchange(ctx, request, limits)
		return a
	})
	if err != nil {
		return probed{}, err
	}

	next := new(policy)
	if older != nil {
		next.notice.Store(older.notice.Load())
	}
	lifetime := time.Duration(v.settings.RobotsCacheTTLSeconds) * time.Second
	for _, answer := range answers {
		reply := answer.reply
		failure := cmp.Or(answer.err, next.add(reply))
		if failure == nil {
			continue
		}
		if !fault.Has(failure, model.CodeFetchError, model.CodeTLSError, model.CodeProtocolError, model.CodeRobotsUnavailable) {
			return probed{}, failure
		}
		next.failure, lifetime = fault.From(failure), seconds(v.settings.RobotsFailureBackoffSeconds)
		if reply != nil && reply.SlowDown {
			lifetime = reply.Pause
		}
	}
	if next.failure != nil && len(next.rules) == 0 && older != nil && (older.failure == nil || len(older.rules) > 0) {
		next.rules, next.bytes, next.failure = older.rules, older.bytes, nil
	}
	next.until = time.Now().Add(lifetime)
	const overhead, perByte = 256, 3
	v.policies.Put(originOf(req), next, overhead+perByte*next.bytes)
	return probed{next, time.Since(started)}, nil
}

// add takes in the reply to one probe, if there was one. Any answer but text or a passing failure means no rules.
func (p *policy) add(reply *Reply) error {
	if reply == nil {
		return nil
	}
	if reply.Security.Notice != "" {
		p.notice.CompareAndSwap(nil, new(reply.Security.Notice))
	}
	text := reply.Body
	switch {
	case reply.Outcome == Refusal && reply.Fault.Code == model.CodeTemporaryError:
		return fault.New(model.CodeRobotsUnavailable, "The server answered the request for robots.txt with the temporary failure %d, so its rules are unknown.", reply.Status).Then(tryLater)
	case reply.Outcome != Content || !reply.Media.IsText():
		return nil
	case reply.Cutoff == model.CutoffSizeCap:
		text = text[:strings.LastIndexAny(text, "\r\n")+1]
	case reply.Cut != nil:
		return reply.Cut
	}
	if rules := robots.Parse(text); len(rules) > 0 {
		p.rules, p.bytes = append(p.rules, rules...), p.bytes+len(text)
	}
	return nil
}
