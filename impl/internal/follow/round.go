package follow

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Round makes the requests of one call. Its methods may be used side by side.
type Round struct {
	*Follower
	// Deadline, if set, is when the requests end, and StartBy when the last may start.
	Deadline, StartBy time.Time
	Cache             pipeline.CacheMode
	Progress          fanout.Progress

	share pipeline.Share
	down  sync.Map // the error of each server that gave no answer
}

// sender is who a request is from. Only a URL that the user gave is read with an identity.
type sender bool

const (
	asUser      sender = false
	anonymously sender = true
)

// fetched is a page from its site, or else from the library. It must be released.
type fetched struct {
	resource.Loaded
	// offline is set if the site did not give it.
	offline *Offline
	media   string
}

// Offline says why a saved copy was read, and how old it is.
type Offline struct {
	Err     error
	SavedAt time.Time
}

// ErrNoPage is for a reply that is neither a page nor a failure.
var ErrNoPage = fault.Invalid("It answered with a prompt, a redirect or a demand for an identity.").
	WithHint(fault.ReadToSeeWhatItIs)

// fetch does not wait again for a saved site that has given no answer.
func (round *Round) fetch(ctx context.Context, target *proto.Target, from sender) (fetched, error) {
	server := uri.Split(target.URL).Server()
	if err, isDown := round.down.Load(server); isDown {
		if saved, ok := round.savedCopy(ctx, target, err.(error)); ok {
			return saved, nil
		}
	}

	loaded, err := round.load(ctx, target, from)
	round.Sites.Keep(ctx, loaded, err)
	if fault.IsUnreachable(err) {
		round.down.Store(server, err)
	}
	if isTheSitesFailure(err) && loaded.Target.Identity == nil {
		if saved, ok := round.savedCopy(ctx, target, err); ok {
			return saved, nil
		}
	}
	if err != nil {
		return fetched{Loaded: loaded}, err
	}
	if loaded.Document == nil {
		return fetched{Loaded: loaded}, ErrNoPage
	}
	return fetched{Loaded: loaded, media: loaded.Response.Media.Type}, nil
}

func (round *Round) load(ctx context.Context, target *proto.Target, from sender) (resource.Loaded, error) {
	if !round.Deadline.IsZero() {
		var stop context.CancelFunc
		ctx, stop = context.WithDeadline(ctx, round.Deadline)
		defer stop()
	}
	options := resource.Options{
		Cache:     round.Cache,
		StartBy:   round.StartBy,
		Share:     &round.share,
		Anonymous: from == anonymously,
	}
	return round.Loader.Load(ctx, target, options)
}

func (round *Round) savedCopy(ctx context.Context, target *proto.Target, why error) (fetched, bool) {
	pass := round.Loader.Memory.Work.NewPass()
	saved, found := round.Sites.SavedCopy(ctx, pass, target)
	if !found || !saved.Saved {
		pass.Release()
		return fetched{}, false
	}
	loaded := resource.Loaded{Document: saved.Document}
	loaded.Response.Pass = pass
	return fetched{
		Loaded:  loaded,
		offline: &Offline{Err: why, SavedAt: saved.Read},
		media:   saved.Media,
	}, true
}

// isTheSitesFailure is false for a changed certificate, robots.txt and our own limits, which no copy may hide.
func isTheSitesFailure(err error) bool {
	return fault.IsTemporary(err) && !hadNoTurn(err) || isRefusal(err)
}

func isRefusal(err error) bool {
	return fault.Has(err, model.CodePermanentError, model.CodeServerError)
}

// hadNoTurn reports whether a request was never sent, since its turn would have come too late.
func hadNoTurn(err error) bool { return fault.Has(err, model.CodeSlowDown) }

// IsOutOfTime reports whether a request was given up for the deadline, through no fault of its server.
func IsOutOfTime(err error) bool { return hadNoTurn(err) || errors.Is(err, context.DeadlineExceeded) }

func (round *Round) isLate() bool { return !round.StartBy.IsZero() && time.Now().After(round.StartBy) }

// byHost runs a job for each URL. It keeps the order of each host's jobs, and lets no host's pace hold up another's.
func byHost(urls []string, progress fanout.Progress, job func(index int)) error {
	const maxHosts, maxJobsOfHost = 32, 4 // enough to keep every connection busy
	var groups [][]int
	groupOf := map[string]int{}
	for i, url := range urls {
		host, _ := uri.Split(url).Hostname() // its job reports a bad one
		if _, known := groupOf[host]; !known {
			groupOf[host] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[host]] = append(groups[groupOf[host]], i)
	}

	var counting sync.Mutex
	done := 0
	run := func(index int) struct{} {
		job(index)
		counting.Lock()
		defer counting.Unlock()
		done++
		if progress != nil {
			progress(done, len(urls))
		}
		return struct{}{}
	}
	panics, err := fanout.InTurn(groups, maxHosts, nil, func(group []int) error {
		_, err := fanout.InTurn(group, maxJobsOfHost, nil, run)
		return err
	})
	return cmp.Or(append(panics, err)...)
}
