package tool

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

func targetAt(url string) *proto.Target {
	var target proto.Target
	target.URL = url
	return &target
}

func TestAnOriginHasAllTheNewsOfATrailAndShortensItsURLs(t *testing.T) {
	long := strings.Repeat("a", 250)
	got := Call{Budget: 1000}.Origin(resource.Trail{
		Target:          targetAt(long + "end"),
		Redirects:       []*proto.Target{targetAt("first"), targetAt(long + "second")},
		PinNotices:      []resource.PinNotice{{Host: "one", Text: "New."}, {Host: "two", Text: "Renewed."}},
		IdentityWarning: "Seen.",
	})
	want := model.Origin{
		URL:               long + "…",
		Redirects:         []string{"first", long + "…"},
		TOFUWarning:       "one: New. two: Renewed.",
		ClientCertWarning: "Seen.",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryReasonForDoubtIsWarnedOf(t *testing.T) {
	response := pipeline.Response{Reply: &pipeline.Reply{EndPresumed: true}}
	response.Security.NoCloseNotify = true
	want := []model.Warning{model.WarningNoCloseNotify, model.WarningEndUnconfirmed, model.WarningCharsetAssumed}
	if got := Warnings(response, true); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRefreshAtAnOffsetDownloadsAgainButNeverSubmitsAgain(t *testing.T) {
	page, form := targetAt("page"), targetAt("form")
	form.Submits = true
	assert.Equal(t, CacheMode(page, false, 0), pipeline.Fresh)
	assert.Equal(t, CacheMode(page, false, 1), pipeline.LaterWindow)
	assert.Equal(t, CacheMode(page, true, 1), pipeline.Refresh)
	assert.Equal(t, CacheMode(form, true, 0), pipeline.Refresh)
	assert.Equal(t, CacheMode(form, true, 1), pipeline.LaterWindow)
}
