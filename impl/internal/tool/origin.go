package tool

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

// Origin says where a result came from.
func (c Call) Origin(trail resource.Trail) model.Origin {
	origin := model.Origin{
		URL:               c.Budget.Quote(trail.Target.URL),
		TOFUWarning:       PinNotices(trail),
		ClientCertWarning: trail.IdentityWarning,
	}
	for _, redirect := range trail.Redirects {
		origin.Redirects = append(origin.Redirects, c.Budget.Quote(redirect.URL))
	}
	return origin
}

// PinNotices returns the news about certificates along a trail, or "".
func PinNotices(trail resource.Trail) string {
	var sentences []string
	for _, notice := range trail.PinNotices {
		sentences = append(sentences, notice.Host+": "+notice.Text)
	}
	return strings.Join(sentences, " ")
}

// Warnings returns the reasons to doubt a reply's content, or nil.
func Warnings(response pipeline.Response, charsetAssumed bool) (warnings []model.Warning) {
	if response.Security.NoCloseNotify {
		warnings = append(warnings, model.WarningNoCloseNotify)
	}
	if response.EndPresumed {
		warnings = append(warnings, model.WarningEndUnconfirmed)
	}
	if charsetAssumed {
		warnings = append(warnings, model.WarningCharsetAssumed)
	}
	return warnings
}

// CacheMode returns the mode for a call's refresh and offset arguments.
func CacheMode(target *proto.Target, refresh bool, offset int) pipeline.CacheMode {
	switch {
	case offset > 0 && target.Submits: // not even refresh submits it again
		return pipeline.LaterWindow
	case refresh:
		return pipeline.Refresh
	case offset > 0:
		return pipeline.LaterWindow
	}
	return pipeline.Fresh
}
