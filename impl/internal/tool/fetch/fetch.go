// Package fetch is gopher_fetch, gemini_fetch and their batch forms: one reply, as structured data.
package fetch

import (
	"context"
	"math"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// download is a finished request, from which a result can be cut to any budget.
type download struct {
	target   *proto.Target
	charset  text.Charset
	offset   int
	response pipeline.Response
}

// fetch fails for a body that was cut short: these tools return a reply whole or not at all.
func (d *download) fetch(ctx context.Context, loader *resource.Loader, refresh bool) (err error) {
	if err := loader.SignIn(d.target); err != nil {
		return err
	}
	opts := pipeline.Options{Cache: tool.CacheMode(d.target, refresh, d.offset)}
	if d.response, err = loader.Fetch(ctx, d.target, opts); err != nil {
		return err
	}
	if d.response.Incomplete != nil {
		return d.response.Incomplete.Fault
	}
	return nil
}

// bodySize returns the bytes that the download, and any result cut from it, keep in memory.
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
	if d.response.Cached {
		provenance.CachedAt = new(model.InstantOf(d.response.Received))
		provenance.CacheAgeSeconds = new(math.Round(time.Since(d.response.Received).Seconds()*10) / 10)
	}
	return provenance
}

func binaryNote(call tool.Call) string {
	return "Not text, so not returned. " + call.Word(fault.ReadImageOrSave)
}
