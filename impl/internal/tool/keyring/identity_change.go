package keyring

import (
	"context"
	"crypto/tls"
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// identityChange is one change at one scope, whose outcome goes in update.
type identityChange struct {
	store  *identity.Store
	call   tool.Call
	scope  identity.Scope
	update *model.IdentityUpdate
}

func (c identityChange) create(ctx context.Context) error {
	if err := c.store.CheckVacant(c.scope); err != nil {
		return err
	}
	const question = "Create an identity for %s? The capsule will recognize you on every visit to that path and below."
	if _, err := c.call.Confirm(fmt.Sprintf(question, c.scope.URL())); err != nil {
		return err
	}
	pair, err := identity.Generate()
	if err != nil {
		return err
	}
	return c.add(ctx, pair)
}

func (c identityChange) add(ctx context.Context, pair tls.Certificate) error {
	added, err := c.store.Add(ctx, c.scope, pair)
	if err != nil {
		return err
	}
	c.update.Changed = true
	c.update.Fingerprint = new(added.Fingerprint.Prefixed())
	c.update.Expires = new(model.InstantOf(pair.Leaf.NotAfter))
	c.update.Message = fmt.Sprintf("The identity is sent to %s and every path below it.", c.scope.URL())

	var narrower []string
	others, _ := c.store.List(c.scope.Host) // the identity exists, whether or not the message can name these
	for _, other := range others {
		if other.Fingerprint != added.Fingerprint && c.scope.Covers(other.Scope) {
			narrower = append(narrower, other.URL())
		}
	}
	if narrower != nil {
		c.update.Message += " These keep their own: " + c.call.Budget.Quote(strings.Join(narrower, ", "))
	}
	return nil
}

func (c identityChange) remove(ctx context.Context, namedFingerprint string) error {
	fingerprint, err := pin.ParseFingerprint(namedFingerprint)
	if err != nil {
		return err
	}
	entry, err := c.store.Covering(c.scope)
	switch {
	case err != nil:
		return err
	case entry == nil:
		c.update.Message = fmt.Sprintf("No identity covers %s.", c.scope.URL())
		return nil
	case entry.Fingerprint != fingerprint:
		return c.mismatch(fingerprint)
	}

	confirmed, err := c.call.Confirm(c.removalQuestion(entry))
	if err != nil {
		return err
	}
	// Only a person's consent destroys a key, since a model may be acting on what a page told it.
	disposal := identity.Retire
	outcome := "Nobody could be asked to confirm, so its files were moved to the store's " +
		identity.RemovedFolder + " folder. " + c.call.Word(fault.RestoreIdentity)
	if confirmed {
		disposal = identity.Destroy
		outcome = "Its key was destroyed."
	}
	keyRemains, err := c.store.Remove(ctx, *entry, disposal)
	if keyRemains {
		outcome = "Its key file is still in the store."
	}
	c.update.Changed = true
	c.update.Path = c.call.Budget.Quote(entry.Path)
	c.update.Fingerprint = new(fingerprint.Prefixed())
	c.update.Message = fmt.Sprintf("The identity for %s is no longer sent. %s", entry.URL(), outcome)
	return err
}

func (c identityChange) removalQuestion(entry *identity.Entry) string {
	const destroy = "Destroy the identity for %s? Its key cannot be recovered, nor any account that depends on it."
	question := fmt.Sprintf(destroy, entry.URL())
	if entry.URL() != c.scope.URL() {
		question += fmt.Sprintf(" That is wider than the URL given, %s.", c.scope.URL())
	}
	return question
}

// mismatch never reveals the fingerprint that would have worked.
func (c identityChange) mismatch(named pin.Fingerprint) error {
	const other = "The identity that covers this URL has another fingerprint, so nothing was removed."
	mismatch := fault.New(model.CodeFingerprintMismatch, other)
	all, _ := c.store.List("")
	for _, entry := range all {
		if entry.Fingerprint == named {
			mismatch.Message += fmt.Sprintf(" The one given belongs to %s.", entry.URL())
			break
		}
	}
	return mismatch.WithHint(fault.ListIdentities)
}
