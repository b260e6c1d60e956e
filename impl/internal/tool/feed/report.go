package feed

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/follow"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

// report is one call of smolnet_feed, and its result as it is put together.
type report struct {
	*model.Feed
	call         tool.Call
	round        *follow.Round
	wanted       follow.Selection
	excerptChars int

	// spared is set if archives were left unread that a later offset needs.
	spared   bool
	noneRead bool
	notices  []resource.PinNotice
}

func (r *report) advise(step string) {
	if !strings.Contains(r.NextStep, step) {
		r.NextStep = strings.TrimSpace(r.NextStep + " " + step)
	}
}

func (r *report) notePins(notices []resource.PinNotice) {
	r.notices = slices.Compact(append(r.notices, notices...))
	r.TOFUWarning = (r.call.Budget / 4).Quote(tool.PinNotices(resource.Trail{PinNotices: r.notices}))
}

// fill adds as many entries of the list as there is room for.
func (r *report) fill(ctx context.Context, list follow.List) error {
	if r.wanted.End() == feed.MaxEntries && list.Total > feed.MaxEntries {
		r.advise(useUntil)
	}
	// An excerpt that is still to be read keeps its room, so that few posts are requested in vain.
	placeholder := strings.Repeat("x", r.excerptChars)
	entries := make([]model.Entry, len(list.Entries))
	for i, entry := range list.Entries {
		entries[i] = r.entryOf(entry)
		if !entry.HasExcerpt() {
			entries[i].Excerpt = placeholder
		}
	}
	if r.excerptChars > 0 {
		entries = budget.Fill(r.call.Budget.RoomAfter(r.Feed), entries)
		if err := r.addExcerpts(ctx, entries, list.Entries[:len(entries)]); err != nil {
			return err
		}
	}
	r.Entries = budget.Fill(r.call.Budget.RoomAfter(r.Feed), entries)

	end := r.wanted.Offset + len(r.Entries)
	r.Omitted = max(list.Total-end, 0)
	if len(r.Entries) > 0 && end < feed.MaxEntries && (r.Omitted > 0 || r.spared) {
		r.NextOffset = end
	}
	return nil
}

func (r *report) entryOf(entry follow.Entry) model.Entry {
	listed := model.Entry{
		Date:   entry.Date.String(),
		Title:  entry.Title,
		URL:    r.call.Budget.Quote(entry.URL),
		Feed:   r.call.Budget.Quote(entry.FeedURL),
		Offset: entry.Offset,
	}
	if entry.FirstSeen {
		listed.Undated = new(true)
	}
	if entry.IsRead {
		listed.Read = new(true)
	}
	if r.excerptChars > 0 {
		listed.Excerpt = entry.Excerpt.Cut(r.excerptChars)
		listed.TotalChars = entry.Excerpt.TotalChars
	}
	return listed
}

func (r *report) addExcerpts(ctx context.Context, listed []model.Entry, entries []follow.Entry) error {
	failures, notices, err := r.round.AddExcerpts(ctx, entries)
	r.notePins(notices)
	for i, failure := range failures {
		listed[i] = r.entryOf(entries[i])
		listed[i].NoExcerpt = whyNoExcerpt(failure)
		if follow.IsOutOfTime(failure) {
			r.advise("Some posts were not reached in time. Before marking them, ask again for their excerpts.")
		}
	}
	return err
}

func whyNoExcerpt(err error) string {
	switch {
	case err == nil:
		return ""
	case follow.IsOutOfTime(err):
		return "not reached in time"
	case errors.Is(err, follow.ErrNotRequested):
		return "not requested"
	case doc.IsUnreadable(err):
		return "not text"
	}
	return string(fault.From(err).Code)
}
