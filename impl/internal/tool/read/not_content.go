package read

import (
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// notContent returns the result for a trail that ended in a prompt, a demand for an identity or a redirect.
func notContent(call tool.Call, trail resource.Trail) model.ReadResult {
	origin := call.Origin(trail)
	head := trail.Response.Head
	switch head.Outcome {
	case pipeline.Prompt:
		return &model.Prompt{
			Origin:    origin,
			Prompt:    call.Budget.Quote(head.Meta),
			Sensitive: model.NullableOf(head.Sensitive).Value,
		}
	case pipeline.NeedsIdentity:
		if trail.Redirects == nil { // or else the identity is for another URL than the one given
			call = call.About(trail.Target)
		}
		return &model.Challenge{
			Origin:   origin,
			Message:  call.Budget.Quote(head.Meta),
			Status:   head.Status,
			NextStep: call.Word(head.Hint),
		}
	default:
		return redirect(call, trail)
	}
}

func redirect(call tool.Call, trail resource.Trail) *model.Redirect {
	location, queryDropped := trail.Start().Conceal(trail.Response.Location)
	result := &model.Redirect{Origin: call.Origin(trail), NewURL: location, Note: whyNotFollowed(call, trail)}
	if queryDropped {
		result.Note += " " + call.Word(fault.SendInputAgain)
	}
	return result
}

func whyNotFollowed(call tool.Call, trail resource.Trail) string {
	switch trail.Stop {
	case resource.WouldSubmit:
		return "Following it would submit data to another server. " + call.Word(fault.FollowIfWanted)
	case resource.WouldUseIdentity:
		return "Following it would act under a stored identity. " + call.Word(fault.FollowIfWanted)
	default:
		scheme := uri.Split(trail.Response.Location).Scheme
		return "The target is not on the small internet. " + call.Word(uri.HintFor(scheme))
	}
}
