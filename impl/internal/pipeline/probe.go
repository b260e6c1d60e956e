package pipeline

import (
	"context"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/pace"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/robots"
)

const maxRobotsBytes = 512_000

type probeResult struct {
	policy *policy
	took   time.Duration
}

// probeAnswer is how the request for one of the file's places ended.
type probeAnswer struct {
	reply *Reply
	err   error
}

// probe fetches robots.txt and remembers the outcome, unless the failure is not the server's. older may be nil.
func (t *trip) probe(ctx context.Context, req Request, older *policy) (probeResult, error) {
	requests := req.Robots.Probes()
	release, err := t.pacer.Admit(ctx, pace.Ticket{
		Host:        t.to.Host,
		Connections: int64(len(requests)),
		StartBy:     t.options.StartBy,
	})
	if err != nil {
		return probeResult{}, err
	}
	defer release()

	within := limits{timeout: t.timeout, maxBytes: min(maxRobotsBytes, t.settings.MaxResponseSize)}
	if !req.Robots.Strict || older != nil && older.failure == nil {
		within.timeout /= 2 // the request goes ahead if the probe times out, so it needs time of its own
	}
	started := time.Now()
	answers, err := fanout.Each(requests, nil, func(request Request) probeAnswer {
		reply, err := t.exchange(ctx, request, within)
		return probeAnswer{reply, err}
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
	return probeResult{learned, time.Since(started)}, nil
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
