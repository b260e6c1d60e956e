package pipeline

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/pace"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/robots"
)

const (
	maxRobotsBytes     = 512_000
	maxRobotsRedirects = 5
)

type probeResult struct {
	policy *policy
	took   time.Duration
}

// probeAnswer is how the request for one of the paths of the file ended.
type probeAnswer struct {
	reply *Reply
	err   error
	took  time.Duration
}

// probe fetches robots.txt and remembers the outcome, unless the failure is not the server's. older may be nil.
func (t *trip) probe(ctx context.Context, req Request, older *policy) (probeResult, error) {
	if err := t.pacer.AwaitTurn(ctx, t.forPacer()); err != nil {
		return probeResult{}, err
	}
	timeout := t.timeout
	if !req.Robots.Strict || older != nil && older.failure == nil {
		timeout /= 2 // the request goes ahead if the probe times out, so it needs time of its own
	}
	answers, err := fanout.Each(req.Robots.Probes(), nil, func(probe Request) probeAnswer {
		return t.askFor(ctx, probe, req.Robots, timeout)
	})
	if err != nil {
		return probeResult{}, err
	}
	learned, err := t.policyFrom(answers, older)
	if err != nil {
		return probeResult{}, err
	}
	const overhead, memoryPerByte = 256, 3
	t.policies.Put(originOf(req), learned, overhead+memoryPerByte*learned.bytes)

	result := probeResult{policy: learned}
	for _, answer := range answers {
		result.took = max(result.took, answer.took)
	}
	return result, nil
}

// askFor requests the file at one path, and follows redirects on the same server.
func (t *trip) askFor(ctx context.Context, probe Request, robots *Robots, timeout time.Duration) (answer probeAnswer) {
	within := limits{maxBytes: min(maxRobotsBytes, t.settings.MaxResponseSize)}
	pinNotice := ""
	for redirects := 0; ; redirects++ {
		within.timeout = timeout - answer.took
		started := time.Now()
		answer.reply, answer.err = t.exchange(ctx, probe, within)
		if answer.err != nil {
			answer.took = min(answer.took+time.Since(started), timeout)
			return answer
		}
		answer.took += answer.reply.took
		pinNotice = cmp.Or(pinNotice, answer.reply.Security.PinNotice)
		answer.reply.Security.PinNotice = pinNotice
		if answer.reply.Outcome != Redirect || redirects == maxRobotsRedirects {
			return answer
		}
		var isOnSameServer bool
		if probe, isOnSameServer = robots.MovedTo(answer.reply.Location); !isOnSameServer {
			return answer
		}
	}
}

func (t *trip) policyFrom(answers []probeAnswer, older *policy) (*policy, error) {
	learned := new(policy)
	if older != nil {
		learned.pinNotice.Store(older.pinNotice.Load())
	}
	lifetime := time.Duration(t.settings.RobotsCacheTTLSeconds) * time.Second
	for _, answer := range answers {
		err := answer.err
		if err == nil {
			err = learned.add(answer.reply)
		}
		if err == nil {
			continue
		}
		if !isServersFailure(err) {
			return nil, err
		}
		learned.failure = fault.From(err)
		lifetime = seconds(t.settings.RobotsFailureBackoffSeconds)
		if answer.reply != nil && answer.reply.SlowDown {
			lifetime = answer.reply.Pause
		}
	}
	learned.fallBackOn(older)
	learned.expires = time.Now().Add(lifetime)
	return learned, nil
}

func isServersFailure(err error) bool {
	return fault.Has(err, model.CodeFetchError, model.CodeTLSError, model.CodeProtocolError, model.CodeRobotsUnavailable)
}

// add takes in the reply to one probe. Any answer but text or a passing failure means no rules.
func (p *policy) add(reply *Reply) error {
	if notice := reply.Security.PinNotice; notice != "" {
		p.pinNotice.CompareAndSwap(nil, &notice)
	}
	if reply.Outcome == Refusal && reply.Fault.Code == model.CodeTemporaryError {
		const unavailable = "The server answered the request for robots.txt with the temporary failure %d, " +
			"so its rules are unknown."
		return fault.New(model.CodeRobotsUnavailable, unavailable, reply.Status).Then(pace.TryLater)
	}
	if reply.Outcome != Content || !reply.Media.IsText() {
		return nil
	}
	file := reply.Body
	if reply.Incomplete != nil {
		if reply.Incomplete.Cause != model.CutoffSizeCap {
			return reply.Incomplete.Fault
		}
		file = file[:strings.LastIndexAny(file, "\r\n")+1]
	}
	if rules := robots.Parse(file); len(rules) > 0 {
		p.rules = append(p.rules, rules...)
		p.bytes += len(file)
	}
	return nil
}

// fallBackOn keeps an older answer, if there was one, when this probe got none.
func (p *policy) fallBackOn(older *policy) {
	gotNoAnswer := p.failure != nil && len(p.rules) == 0
	hadAnswer := older != nil && (older.failure == nil || len(older.rules) > 0)
	if gotNoAnswer && hadAnswer {
		p.rules = older.rules
		p.bytes = older.bytes
		p.failure = nil
	}
}
