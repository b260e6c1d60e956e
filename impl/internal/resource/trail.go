package resource

import (
	"slices"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
)

// Trail is where following a URL ended, and what happened on the way.
type Trail struct {
	Target    *proto.Target
	Response  pipeline.Response // of Target; empty if it gave none
	Redirects []*proto.Target   // those before Target, in order
	Stop      Stop              // set if Response is a redirect

	PinNotices      []PinNotice
	IdentityWarning string
}

// Start returns the target that the caller asked for.
func (t Trail) Start() *proto.Target {
	if len(t.Redirects) > 0 {
		return t.Redirects[0]
	}
	return t.Target
}

// Stop is why a redirect was not followed.
type Stop int

// The reasons.
const (
	NotStopped       Stop = iota
	OtherScheme           // it leaves the small internet
	WouldSubmit           // it would hand data to another server
	WouldUseIdentity      // it would act as the user
	Declined              // by Options.MayFollow
)

// PinNotice is news about one host's certificate.
type PinNotice struct{ Host, Text string }

// visit gets the response of the trail's target. A refusal is an error.
func (t *Trail) visit(fetch fetchFunc) (err error) {
	if prompt := t.Target.Prompt; prompt != "" {
		head := pipeline.Head{Outcome: pipeline.Prompt, Meta: prompt}
		t.Response = pipeline.Response{Reply: &pipeline.Reply{Head: head}}
		return nil
	}
	if t.Response, err = fetch(t.Target); err != nil {
		return err
	}
	t.noteSecurity()
	if t.Response.Outcome == pipeline.Refusal {
		return t.Response.Fault
	}
	return nil
}

func (t *Trail) noteSecurity() {
	security := t.Response.Security
	if security.IdentityWarning != "" {
		t.IdentityWarning = security.IdentityWarning
	}
	if security.PinNotice == "" || t.Response.Cached {
		return
	}
	isThisHost := func(notice PinNotice) bool { return notice.Host == t.Target.Host }
	if !slices.ContainsFunc(t.PinNotices, isThisHost) {
		t.PinNotices = append(t.PinNotices, PinNotice{Host: t.Target.Host, Text: security.PinNotice})
	}
}
