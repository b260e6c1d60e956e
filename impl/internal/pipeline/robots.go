package pipeline

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/robots"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const (
	maxPolicies  = 10_000
	maxShownRule = 200
)

// origin is a server, and the protocol that it is spoken to in.
type origin struct {
	uri.Endpoint
	scheme string
}

func originOf(req Request) origin { return origin{req.Endpoint, req.Scheme()} }

// policy is what is known of an origin's robots.txt.
type policy struct {
	rules   robots.Policy
	bytes   int
	failure *fault.Fault // set while there has never been an answer
	expires time.Time
	// pinNotice is set if the probe made first contact. The next reply takes it to a caller.
	pinNotice atomic.Pointer[string]
}

func (p *policy) isCurrent() bool { return p != nil && time.Now().Before(p.expires) }

// obeyRobots refuses a request that robots.txt forbids.
func (t *trip) obeyRobots(ctx context.Context, req Request) error {
	if !t.robotsApply(req, t.options.Purpose) {
		return nil
	}
	known, err := t.policyFor(ctx, req)
	if err != nil {
		return err
	}
	if known.failure != nil && req.Robots.Strict {
		return known.failure.RetryAfter(max(time.Until(known.expires), 0))
	}
	if len(known.rules) == 0 {
		return nil
	}
	rule, isForbidden := known.rules.Forbids(t.agents(req, t.options.Purpose), req.Robots.Paths)
	if !isForbidden {
		return nil
	}
	const forbidden = "The robots.txt of %s asks automated clients not to fetch this, in its group for %s."
	refusal := fault.New(model.CodeBlockedByRobots, forbidden, req.Host, rule.Agent)
	refusal.Meta = new("Disallow: " + text.Abridge(text.SanitizeField(rule.Path), maxShownRule))
	return refusal.WithHint(fault.RespectRobots)
}

func (c *Client) robotsApply(req Request, purpose Purpose) bool {
	if req.Robots == nil || purpose == ForPerson {
		return false
	}
	return c.settings.RespectRobotsTxt && !slices.Contains(c.settings.RobotsExemptHosts, req.Host)
}

// agents returns the groups that apply besides gopher-mcp and *.
func (c *Client) agents(req Request, purpose Purpose) []string {
	agents := slices.Clone(req.Robots.Agents)
	if purpose == ForArchive {
		agents = append(agents, "archiver")
	}
	if purpose.IsWalk() {
		agents = append(agents, "indexer")
		agents = append(agents, req.Robots.Indexers...)
	}
	if c.settings.RobotsHonorAITokens {
		agents = append(agents, robots.AIAgents...)
	}
	return agents
}

// policyFor probes an origin whose policy is missing or old. Callers share the probe and live with
// its outcome, so it has the whole timeout even if this trip does not.
func (t *trip) policyFor(ctx context.Context, req Request) (*policy, error) {
	older, _ := t.policies.Get(originOf(req))
	if older.isCurrent() {
		return older, nil
	}
	waiting := ctx
	if t.followsRedirect() {
		var stop context.CancelFunc
		waiting, stop = context.WithTimeout(ctx, t.timeLeft)
		defer stop()
	}
	probe := t.probes.join(ctx, originOf(req), func(ctx context.Context) (probeResult, error) {
		return t.probe(ctx, req, older)
	})
	defer probe.leave()
	probed, err := probe.wait(waiting)
	if err != nil && waiting.Err() != nil {
		return nil, t.explain(ctx, err)
	}
	t.hadTurn = probe.isFirst
	t.timeLeft -= probed.took
	return probed.policy, err
}

// takeProbeNotice returns, once, what a probe learned about the server's pin.
func (t *trip) takeProbeNotice(req Request) string {
	known, ok := t.policies.Get(originOf(req))
	if !ok {
		return ""
	}
	if notice := known.pinNotice.Swap(nil); notice != nil {
		return *notice
	}
	return ""
}
