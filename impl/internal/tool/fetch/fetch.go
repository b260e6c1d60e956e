// Package fetch is gopher_fetch, gemini_fetch and their batch forms: one reply, as structured data.
package fetch

import (
	"context"
	"math"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// download is a finished request, from which a result can be cut to any budget.
type download struct {
	target  *proto.Target
	charset text.Charset
	offset  int
	refresh bool
	share   *pipeline.Share // of its batch; nil if it is alone

	response pipeline.Response
	err      error
	text     *verbatim  // of a text
	menu     *menuIndex // of a Gopher menu
	changed  bool       // since the caller got its offset
}

// fetch fails for a body that was cut short: these tools return a reply whole or not at all.
func (d *download) fetch(ctx context.Context, call tool.Call, loader *resource.Loader) (err error) {
	mode := tool.CacheMode(d.target, d.refresh, d.offset)
	if d.share != nil {
		err = call.CheckPostAmongMany(loader, d.target, mode)
	} else {
		err = call.CheckPost(loader, d.target, mode)
		call = call.ForOneURL(loader.PipelineOf(d.target).Timeout())
	}
	if err != nil {
		return err
	}
	if err := loader.SignIn(d.target); err != nil {
		return err
	}

	ctx, stop := call.UntilDeadline(ctx)
	defer stop()
	d.response, err = loader.Fetch(ctx, d.target, pipeline.Options{Cache: mode, StartBy: call.StartBy(), Share: d.share})
	switch {
	case err != nil || d.response.Outcome != pipeline.Content:
		return err
	case d.response.Incomplete != nil:
		return d.response.Incomplete.Fault
	}
	d.changed = call.Offsets.HasChanged(d.version(), d.offset)
	return d.decode(ctx)
}

func (d *download) decode(ctx context.Context) (err error) {
	defer fault.Recover(&err) // or the reply would keep its place at the gate for ever
	media := d.response.Media
	if media.Type == gophermap.MediaType && d.target.Scheme() == uri.Gopher.Name {
		d.menu, err = d.indexMenu(ctx)
	} else if media.IsText() {
		d.text, err = d.decodeVerbatim(ctx)
	}
	return err
}

func (d *download) release() { d.response.Release() }

func (d *download) version() tool.Version {
	return tool.Version{Key: d.target.Key, Body: d.response.Version}
}

// noteOffset remembers the offset that a result gives out, which is nil at the end.
func (d *download) noteOffset(call tool.Call, next *int) {
	if next != nil {
		call.Offsets.Give(d.version(), *next)
	}
}

// heldBytes returns the memory that the download, and any result cut from it, keep from being freed.
func (d *download) heldBytes() int {
	switch {
	case d.text != nil:
		return d.bodySize() + d.text.size
	case d.menu != nil:
		return d.bodySize() + d.menu.size()
	}
	return d.bodySize()
}

// bodySize is 0 if there was no reply.
func (d *download) bodySize() int {
	if d.response.Reply == nil {
		return 0
	}
	return len(d.response.Body)
}

// timestamp is the time of the download, or of this call if it reads on.
func (d *download) timestamp() model.Instant {
	if d.offset > 0 {
		return tool.Now()
	}
	return model.InstantOf(d.response.Received)
}

// provenance returns the members that every content result has.
func (d *download) provenance(info model.RequestInfo, charsetAssumed bool) model.Provenance {
	provenance := model.Provenance{
		Cached:      d.response.Cached,
		RequestInfo: info,
		Warnings:    tool.Warnings(d.response, charsetAssumed),
	}
	if d.changed {
		provenance.Warnings = append(provenance.Warnings, model.WarningPageChanged)
	}
	if d.response.Cached {
		provenance.CachedAt = new(model.InstantOf(d.response.Received))
		provenance.CacheAgeSeconds = new(math.Round(time.Since(d.response.Received).Seconds()*10) / 10)
	}
	return provenance
}

func binaryNote(call tool.Call) string {
	return "Not text, so not returned. " + call.Word(fault.ReadImageOrSave)
}
