package site

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// visit is the request for one lead, and what it brought.
type visit struct {
	lead    library.Lead
	target  *proto.Target
	isStale bool // the cache may not answer it
	// isFree is set if it needs no request: it is passed over or forbidden, or the library has a recent copy.
	isFree     bool
	passedOver model.Reason
	recentCopy *library.Page
	mayFollow  func(to *proto.Target) bool // without it, the target of a redirect becomes a lead

	resource.Loaded
	err     error
	took    time.Duration
	members library.Changes // what storing the files in it has done
	// lacksMember is set if one of those failed for now, so that the archive is worth another request.
	lacksMember bool
}

// nextVisit returns nil if no lead is due.
func (w *Walk) nextVisit(ctx context.Context) (*visit, error) {
	if err := w.checkStillSaving(ctx); err != nil {
		return nil, err
	}
	lead, err := w.nextDue(ctx)
	if err != nil || lead.ID == 0 {
		return nil, err
	}
	w.queue.taken[lead.ID] = true
	if lead.Unread == library.Waiting && !lead.HasCopy() {
		w.room--
	}
	return w.newVisit(ctx, lead, w.dueBefore(lead))
}

// newVisit makes do with a copy that another walk has stored since a time.
func (w *Walk) newVisit(ctx context.Context, lead library.Lead, recent time.Time) (*visit, error) {
	v := &visit{lead: lead, isStale: w.plan.Refresh || !lead.Checked.IsZero() || lead.HasCopy(), isFree: true}
	v.target, _ = w.sites.Open(lead.URL)
	isRecent := lead.Copy.Read.After(recent) && lead.Copy.GoneSince.IsZero() && lead.Copy.Cutoff == ""
	// The rules, or the settings, may have changed since it was found.
	switch link := w.leadTo(lead.URL, v.target, false, lead.Attached); {
	case isMember(lead.URL): // it is read with its archive
		v.passedOver = withArchive
	case link.Unread != library.Waiting:
		v.passedOver = link.Unread
	case w.forbids(v.target):
		v.err = w.pipeline().CheckRobots(ctx, v.target.Request, w.purpose(v.target))
		v.isFree = v.err != nil
	case isRecent:
		page, found, err := w.Store.Copy(ctx, lead.URL)
		v.isFree = found
		if found {
			v.recentCopy = &page
		}
		return v, err
	default:
		v.isFree = false
	}
	return v, nil
}

// load makes a visit's request, and all that may wait for memory. It changes nothing in the walk,
// so several run side by side. The visit holds its memory until it is recorded.
func (w *Walk) load(ctx context.Context, v *visit) {
	defer fault.Recover(&v.err)
	w.request(ctx, v)
	if v.err != nil || v.Document == nil {
		return
	}
	inTime, stop := until(ctx, w.limits.deadline)
	defer stop()
	if v.err = w.prepareToStore(inTime, v); inTime.Err() != nil {
		v.err = errOutOfTime
	}
}

func (w *Walk) request(ctx context.Context, v *visit) {
	began := time.Now()
	inTime, stop := until(ctx, w.limits.deadline)
	defer stop()
	opts := resource.Options{Purpose: w.purpose(v.target), StartBy: w.limits.startBy, MayFollow: v.mayFollow}
	if v.mayFollow == nil {
		opts.MayFollow = func(*proto.Target) bool { return false }
	}
	if v.isStale {
		opts.Cache = pipeline.Refresh
	}
	v.Loaded, v.err = w.sites.Loader.Load(inTime, v.target, opts)
	v.took = time.Since(began)
	isHeldUp := fault.Has(v.err, model.CodeSlowDown) && w.pipeline().PausedUntil(v.target.Host).IsZero()
	// Of a new site there is nothing to answer from, so its caller hears how long to wait.
	endsWalk := isHeldUp && !w.limits.startBy.IsZero() && w.Site.ID != 0
	if v.err != nil && inTime.Err() != nil || endsWalk {
		v.err = errOutOfTime
	}
	// Without a status, a server that hangs up at once cannot be told from an empty file. It is tried again.
	if v.err == nil && v.Response.Status == 0 && v.Response.Body == "" {
		v.err = errNoReply
	}
}

var errNoReply = fault.New(model.CodeProtocolError, "The server closed the connection without sending anything.")

// prepareToStore reserves the memory for a page's words and links, and stores the files in it.
func (w *Walk) prepareToStore(ctx context.Context, v *visit) error {
	const memoryPerByte = 2
	if err := v.Reserve(ctx, memoryPerByte*len(v.Document.Text.String())); err != nil {
		return err
	}
	if v.Document.Archive == nil || v.cutoff() != "" {
		return nil
	}
	return w.storeMembers(ctx, v)
}

func (v *visit) hasFailed() bool {
	return v.err != nil && !doc.IsUnreadable(v.err) && !fault.Has(v.err, model.CodeBlockedByRobots)
}

// isInterrupted reports whether the visit failed through no fault of its page: for the deadline, or a pause.
func (v *visit) isInterrupted() bool {
	wasAskedToPause := v.Response.Reply != nil && v.Response.SlowDown
	return wasAskedToPause || errors.Is(v.err, errOutOfTime) || fault.Has(v.err, model.CodeSlowDown)
}

// cutoff takes a text that ends in its terminator for whole, since some servers never close after one.
func (v *visit) cutoff() model.Cutoff {
	switch {
	case v.Document.Clipped:
		return model.CutoffSizeCap
	case v.Response.Incomplete != nil:
		return v.Response.Incomplete.Cause
	}
	return ""
}

func (v *visit) page() library.Page {
	return library.Page{
		URL:      v.lead.URL,
		Server:   serverOf(v.target),
		Path:     servedPath(v.target),
		Title:    titleOf(v.Document, v.lead.Label),
		Media:    mediaOf(v.Document),
		Hash:     library.HashOf(v.Response.Body),
		Cutoff:   v.cutoff(),
		Read:     v.Response.Received,
		Document: v.Document,
	}
}

// mediaOf lists every type by which the settings could deny a document, as Allows takes them.
func mediaOf(document *doc.Document) string { return strings.Join(document.Types, " ") }

// titleOf returns what a person would cite a page as. The label is that of a link to it.
func titleOf(document *doc.Document, label string) string {
	return cmp.Or(document.OpeningTitle(), label, document.Title(), document.Caption())
}

// WhyNoPage says why a load gave no text, as a fault. It returns nil for a page.
func WhyNoPage(loaded resource.Loaded, err error) error {
	instead := func(what string) *fault.Fault {
		return fault.New(model.CodePermanentError, "The server %s in place of the page.", what)
	}
	switch {
	case doc.IsUnreadable(err) || err == nil && loaded.Document != nil && loaded.Document.Picture != nil:
		return instead("sends a file without text")
	case err != nil:
		return err
	case loaded.Response.Outcome == pipeline.Prompt:
		return instead("asks for input")
	case loaded.Response.Outcome == pipeline.NeedsIdentity:
		return instead("asks for an identity")
	case loaded.Response.Outcome == pipeline.Redirect:
		redirect := instead("sends a redirect")
		redirect.Meta = new(text.SanitizeField(uri.Public(loaded.Response.Location)))
		return redirect
	case strings.TrimSpace(loaded.Document.Text.String()) == "":
		return instead("sends nothing")
	}
	return nil
}
