package read

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

func loadedAs(document *doc.Document) resource.Loaded {
	trail := resource.Trail{Target: &proto.Target{}, Response: pipeline.Response{Reply: &pipeline.Reply{}}}
	trail.Target.URL = "nex://h/"
	return resource.Loaded{Trail: trail, Document: document}
}

func TestAPageGivesItsAgeInSecondsAndSaysIfItWasClipped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loaded := loadedAs(documentOf(t, "First wörds\nSecond"))
		loaded.Document.Clipped = true
		loaded.Response.Cached = true
		loaded.Response.Received = time.Now().Add(-90 * time.Second)
		result := page(t.Context(), tool.Call{}, loaded, selection{}, text.Charset{}, nil)
		assert.Equal(t, *result.CacheAgeSeconds, 90)
		assert.Equal(t, result.Incomplete, model.CutoffSizeCap)
		assert.Equal(t, result.Title, "First wörds")
		assert.Equal(t, result.TotalChars, 18)
	})
}

func TestAnImageDescribesTheOriginalAndNotTheCopyThatIsShown(t *testing.T) {
	picture := &doc.Picture{OriginalType: "image/gif", OriginalSize: 9, Width: 4, Height: 3, Type: "image/png"}
	call := tool.Call{Word: func(fault.Hint) string { return "Look." }}
	got := image(call, loadedAs(&doc.Document{Picture: picture}))
	want := model.Image{MIMEType: "image/gif", Size: 9, Width: 4, Height: 3, Note: "Look."}
	want.URL = "nex://h/"
	assert.Equal(t, string(got.AppendJSON(nil)), string(want.AppendJSON(nil)))
}

func TestAnInstantInAsOfStandsForItsWholeSecond(t *testing.T) {
	isSaved, at, err := wantsSaved(arguments{AsOf: "2021-02-03T04:05:06Z"})
	assert.NoError(t, err)
	assert.Equal(t, isSaved, true)
	assert.Equal(t, at.Until.UTC().Format(time.RFC3339Nano), "2021-02-03T04:05:06.999999999Z")
}

func TestAFileInAnArchiveIsDescribedAsItselfAndSavedWithTheArchive(t *testing.T) {
	call := tool.Call{Word: func(hint fault.Hint) string { return map[fault.Hint]string{fault.SaveArchive: "Save."}[hint] }}
	unreadable := &doc.Unreadable{Reason: "No text.", Member: &doc.FileInfo{MediaType: "audio/ogg", Size: 9}}
	want := model.File{MIMEType: "audio/ogg", Size: 9, Note: "No text. Save."}
	want.URL = "nex://h/"
	assert.Equal(t, string(file(call, loadedAs(nil).Trail, unreadable).AppendJSON(nil)), string(want.AppendJSON(nil)))
}
