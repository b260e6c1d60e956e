package read

import (
	"context"
	"io"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// Download is the outcome of Get.
type Download struct {
	Result model.ReadResult
	// Saved is false if the URL led to something other than content.
	Saved bool
	// Remarkable is set if the result has news beyond that.
	Remarkable bool
}

// Get writes the exact bytes that start leads to.
func (t *Tool) Get(ctx context.Context, call tool.Call, start *proto.Target, w io.Writer) (Download, error) {
	trail, err := t.Loader.Stream(ctx, start, w)
	if err != nil {
		return Download{}, err
	}
	response := trail.Response
	if response.Outcome != pipeline.Content {
		return Download{Result: notContent(call, trail)}, nil
	}
	saved := &model.File{
		Origin:   call.Origin(trail),
		MIMEType: response.Media.Type,
		Size:     int(response.Streamed),
		Note:     "Saved.",
	}
	if response.Security.NoCloseNotify {
		saved.Note = "Saved, but TLS ended without close_notify, so the end may be missing."
	}
	mayNameMember := start.Fragment != "" && !response.Media.IsText()
	if mayNameMember {
		saved.Note += " It is the whole file, not the part after the #."
	}
	remarkable := mayNameMember || response.Security.NoCloseNotify || saved.TOFUWarning != ""
	return Download{Result: saved, Saved: true, Remarkable: remarkable}, nil
}
