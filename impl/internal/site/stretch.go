package site

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const (
	// One of a host's five connections is left for the user's other calls.
	sideBySide = 4
	// stretchTime is how long a stretch starts requests, and so how long a page may wait to be stored.
	stretchTime = 250 * time.Millisecond
	// A walk that is not held up by the pace still asks whether it has enough after this long.
	patience = 5 * time.Second
)

// errPaused ends a stretch on a host that has asked for a pause.
var errPaused = errors.New("the host has asked for a pause")

// stretch holds the host for a few requests. What they bring is stored before anyone else has it,
// so no page is requested twice.
func (w *Walk) stretch(ctx context.Context) error {
	if time.Since(w.plan.Began) > patience {
		if err := w.stopIfEnough(ctx); err != nil {
			return err
		}
	}
	host, err := w.holdHost(ctx, w.plan.isSave)
	if err != nil {
		return err
	}
	defer w.releaseHost(host)
	err = w.visitSome(ctx, host)
	if errors.Is(err, errPaused) { // the next stretch sits it out, or gives up
		err = nil
	} else if err == nil {
		err = w.checkServer(ctx, host)
	}
	// A saved page is not marked as gone until it is clear that its server is up.
	if !w.run.hasStopped && !w.isForKeeps() {
		w.settleFailures()
	}
	return cmp.Or(w.commit(ctx), err)
}

// visitSome makes visits side by side while the pace allows, and records each as it arrives.
func (w *Walk) visitSome(ctx context.Context, host *library.Host) (failure error) {
	width := sideBySide
	if w.plan.isSave {
		width = 1
	}
	// Half of the requests that are left stay for the links that this stretch finds.
	first := w.requests
	last := first + (w.limits.requests-first+1)/2
	over := time.NewTicker(stretchTime)
	defer over.Stop()
	began := time.Now()
	mayStart := func() bool {
		isInTime := time.Since(began) < stretchTime && w.waitAt(host, w.plan.isSave) <= 0
		needsLinks := w.requests >= last || w.queue.ranDry && w.requests >= first+sideBySide
		return failure == nil && isInTime && !needsLinks && !w.run.isSuspicious()
	}

	arrived := make(chan *visit)
	for running := 0; ; {
		for running < width && mayStart() {
			var v *visit
			if v, failure = w.nextVisit(ctx); v == nil {
				break
			}
			if v.isFree {
				failure = w.record(ctx, v)
				continue
			}
			w.charge(host)
			running++
			go func() {
				w.load(ctx, v)
				arrived <- v
			}()
		}
		if running == 0 {
			return failure
		}
		select {
		case v := <-arrived:
			running--
			failure = cmp.Or(failure, w.record(ctx, v))
			v.Release()
			w.reportProgress()
		case <-over.C:
			failure = cmp.Or(failure, w.commit(ctx))
		}
	}
}

func (w *Walk) reportProgress() {
	if w.plan.Progress != nil {
		w.plan.Progress(w.requests)
	}
}

// batch is what the library has not been told yet. Several pages are cheaper to store together.
type batch struct {
	library.Batch
	bytes int
}

// commit outlasts a cancel, so that a walk that is interrupted keeps the pages that it has.
func (w *Walk) commit(ctx context.Context) error { return w.storePending(context.WithoutCancel(ctx)) }

func (w *Walk) storePending(ctx context.Context) error {
	pending := w.pending
	w.pending = batch{}
	if pending.Settled == nil {
		return nil
	}
	changes, err := w.Store.Commit(ctx, w.Site, pending.Batch)
	if err == nil {
		w.changes.Add(changes)
	}
	return err
}

// commitIfLarge bounds the memory of pending pages, which nothing else counts.
func (w *Walk) commitIfLarge(ctx context.Context) error {
	const large = 512 << 10
	switch {
	case w.pending.bytes < large:
		return nil
	case w.plan.isSave:
		return w.commit(ctx)
	default: // a huge page takes seconds, which a cancelled search should not spend
		return w.storePending(ctx)
	}
}
