package library_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

var errStatement = errors.New("the statement failed")

// tripwire fails one statement: the first that is reached by a way on which none has failed yet.
// It can, because the store asks its context before it prepares each.
type tripwire struct {
	context.Context
	failed  map[[12]uintptr]bool
	tripped bool
	wentOn  bool // another statement came after it
}

func (w *tripwire) Err() error {
	var way [12]uintptr
	runtime.Callers(2, way[:])
	asker, _ := runtime.CallersFrames(way[:1]).Next()
	if !strings.HasSuffix(asker.Function, ".prepare") {
		return nil
	}
	w.wentOn = w.wentOn || w.tripped
	if w.tripped || w.failed[way] {
		return nil
	}
	w.failed[way] = true
	w.tripped = true
	return errStatement
}

func errorOf[T any](_ T, err error) error { return err }

func TestWhicheverStatementFailsNoOtherFollowsAndNothingIsChanged(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/log/")
	s.put(s.site("/"), "/named", "# Tea\n")
	s.put(site, "/log/", "=> /named Tea\n", "/log/old", "jam", "/log/part", "fig")
	batch := batchOf(t, "/log/new", "jam", "/log/part", "nut")
	batch.Settled[0].Links = []library.Lead{waiting("/log/", "2026-03-01 Log", 1), waiting("/log/deep", "", 9)}
	batch.Settled = append(batch.Settled, redirect("/log/old", "/log/new").Settled...)
	batch.Gone = []string{server + "/log/old"}
	feed := s.follow("/log/", post("Tea", 1, 1, 2))
	mark := assert.Must(s.NewMark(t.Context(), []int64{1}))
	scope := library.Scope{Allows: func(_, _ string) bool { return false }}

	for step, work := range []func(context.Context) error{
		func(ctx context.Context) error {
			changes, err := s.Commit(ctx, site, batch)
			if err == nil {
				assert.DeepEqual(t, changes, library.Changes{New: 1, Changed: 1, Superseded: 1})
			}
			return err
		},
		func(ctx context.Context) error { return errorOf(s.Coverage(ctx, site, 1, nil)) },
		func(ctx context.Context) error { return errorOf(s.LargestCopy(ctx, server+"/log/old")) },
		func(ctx context.Context) error { return errorOf(s.Lead(ctx, site, server+"/log/")) },
		func(ctx context.Context) error { _, _, err := s.Copy(ctx, server+"/log/old"); return err },
		func(ctx context.Context) error { _, _, err := s.Site(ctx, site.Place); return err },
		func(ctx context.Context) error { return s.UpdateSite(ctx, site) },
		func(ctx context.Context) error { return s.Search(ctx, scope, func(library.Index) error { return nil }) },
		func(ctx context.Context) error {
			return s.AddPosts(ctx, feed, []library.Post{post("Tea", 1, 3, 2), post("Jam", 1, 4)})
		},
		func(ctx context.Context) error { return s.Follow(ctx, feed, nil) },
		func(ctx context.Context) error { return s.RecordChecks(ctx, []library.Feed{feed}) },
		func(ctx context.Context) error { _, _, err := s.Posts(ctx, allPosts); return err },
		func(ctx context.Context) error { return errorOf(s.NewMark(ctx, nil)) },
		func(ctx context.Context) error { _, _, err := s.MarkRead(ctx, mark); return err },
		func(ctx context.Context) error { return s.Unfollow(ctx, feed) },
		func(ctx context.Context) error {
			done, err := s.Forget(ctx, site)
			if err == nil {
				assert.DeepEqual(t, done, library.Forgotten{Pages: 3})
			}
			return err
		},
		func(ctx context.Context) error { return s.ForgetPart(ctx, site, "/none") },
	} {
		wire := &tripwire{Context: t.Context(), failed: map[[12]uintptr]bool{}}
		err := work(wire)
		for wire.tripped && !wire.wentOn && errors.Is(err, errStatement) {
			wire.tripped = false
			err = work(wire)
		}
		if err != nil || wire.tripped || len(wire.failed) == 0 {
			t.Fatalf("step %d, after %d failures, gave %v", step, len(wire.failed), err)
		}
	}
}
