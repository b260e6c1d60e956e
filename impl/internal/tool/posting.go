package tool

import (
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
)

// Posting is input that is about to be sent under one of the user's identities. A page may have talked a model into it.
type Posting struct {
	URL       string
	Identity  identity.Entry
	Input     string
	Sensitive bool // it answers a prompt for a secret, so it must not be shown
	// AmongMany is set in a call for several URLs, which cannot stop to ask.
	AmongMany bool
}

// Approve returns an error if a post must not be sent.
type Approve func(Posting) error

// CheckPost gets approval for the only URL of a call, if fetching it would act as the user.
func (c Call) CheckPost(loader *resource.Loader, target *proto.Target, mode pipeline.CacheMode) error {
	return c.checkPost(loader, target, mode, false)
}

// CheckPostAmongMany is CheckPost for one of several URLs.
func (c Call) CheckPostAmongMany(loader *resource.Loader, target *proto.Target, mode pipeline.CacheMode) error {
	return c.checkPost(loader, target, mode, true)
}

func (c Call) checkPost(loader *resource.Loader, target *proto.Target, mode pipeline.CacheMode, amongMany bool) error {
	if c.ForPerson || !target.Submits {
		return nil
	}
	if err := loader.SignIn(target); err != nil || target.Identity == nil {
		return err
	}
	client := loader.PipelineOf(target)
	if err := client.Admit(target.Endpoint); err != nil || !client.WouldSubmit(target.Request, mode) {
		return err
	}
	return c.Approve(Posting{
		URL:       target.URL,
		Identity:  target.Identity.Entry,
		Input:     target.Input(),
		Sensitive: target.Answers == proto.SensitivePrompt,
		AmongMany: amongMany,
	})
}
