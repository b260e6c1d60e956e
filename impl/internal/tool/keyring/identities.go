package keyring

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/gemini"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

var errIdentitiesOff = fault.New(model.CodeClientCertsDisabled, "Client certificates are turned off on this server.")

// ListIdentities is gemini_client_cert_list.
func (k Keyring) ListIdentities(args model.ListArguments) model.IdentityListResult {
	host, info, err := k.filter(args)
	var stored []identity.Entry
	if k.Identities == nil {
		err = errIdentitiesOff
	} else if err == nil {
		stored, err = k.Identities.List(host)
	}
	if err != nil {
		return k.Budget.Failure(err, info)
	}
	entries := make([]model.IdentityEntry, len(stored))
	for i, e := range stored {
		entries[i] = model.IdentityEntry{
			URL: e.URL(), Host: e.Host, Port: e.Port, Path: k.Budget.Echo(e.Path), Fingerprint: e.Fingerprint.Prefixed(),
			NotBefore: e.NotBefore, NotAfter: e.NotAfter, Expired: e.Expired(),
		}
	}
	list := &model.IdentityList{RequestInfo: info}
	list.Entries, list.NextOffset = listing(entries, args.Offset, k.Budget.Beside(list))
	return list
}

// UpdateIdentity is gemini_client_cert_update.
func (k Keyring) UpdateIdentity(ctx context.Context, args model.IdentityUpdateArguments, confirm Confirm) model.IdentityUpdateResult {
	return k.update(args.Action, args.URL, func(update *model.IdentityUpdate, scope identity.Scope) error {
		if args.Action == model.IdentityActionRemove {
			return k.remove(ctx, update, scope, args.Fingerprint, confirm)
		}
		if args.Fingerprint != "" {
			return fault.Invalid("The fingerprint argument is only for remove: create makes a new certificate.")
		}
		if err := k.Identities.CheckVacant(scope); err != nil {
			return err
		}
		if _, err := confirm(fmt.Sprintf("Create an identity for %s? The capsule will recognize you on every visit to that path and below.", scope.URL())); err != nil {
			return err
		}
		pair, err := identity.Generate()
		if err != nil {
			return err
		}
		return k.add(ctx, update, scope, pair)
	})
}

// ImportIdentity stores a certificate and key that the user brings.
func (k Keyring) ImportIdentity(ctx context.Context, url string, pair tls.Certificate) model.IdentityUpdateResult {
	return k.update(model.IdentityActionCreate, url, func(update *model.IdentityUpdate, scope identity.Scope) error {
		return k.add(ctx, update, scope, pair)
	})
}

// Scope returns the scope that a URL names, if identities are on.
func (k Keyring) Scope(url string) (identity.Scope, error) {
	u, err := gemini.ParseURL(url, nil)
	if err == nil && k.Identities == nil {
		return u.Scope(), errIdentitiesOff
	}
	return u.Scope(), err
}

func (k Keyring) update(action model.IdentityAction, url string, change func(*model.IdentityUpdate, identity.Scope) error) model.IdentityUpdateResult {
	scope, err := k.Scope(url)
	if url = uri.Public(url); scope.Host != "" {
		url = scope.URL()
	}
	update := &model.IdentityUpdate{
		Action: action, Host: scope.Host, Port: scope.Port, Path: k.Budget.Echo(scope.Path),
		RequestInfo: model.RequestInfo{URL: new(k.Budget.Echo(url)), Timestamp: now()},
	}
	if err == nil {
		err = change(update, scope)
	}
	if err != nil {
		return k.Budget.Failure(err, update.RequestInfo)
	}
	if update.Changed {
		k.Forget(scope.Endpoint)
	}
	return update
}

func (k Keyring) add(ctx context.Context, update *model.IdentityUpdate, scope identity.Scope, pair tls.Certificate) error {
	added, err := k.Identities.Add(ctx, scope, pair)
	if err != nil {
		return err
	}
	update.Changed, update.Fingerprint, update.Expires = true, new(added.Fingerprint.Prefixed()), new(model.InstantOf(pair.Leaf.NotAfter))
	update.Message = fmt.Sprintf("The identity is sent to %s and every path below it.", scope.URL())

	var narrower []string
	others, _ := k.Identities.List(scope.Host) // the identity exists, whether or not this can be added to the message
	for _, other := range others {
		if other.Fingerprint != added.Fingerprint && scope.Covers(other.Scope) {
			narrower = append(narrower, other.URL())
		}
	}
	if narrower != nil {
		update.Message += " These keep their own: " + k.Budget.Echo(strings.Join(narrower, ", "))
	}
	return nil
}

func (k Keyring) remove(ctx context.Context, update *model.IdentityUpdate, scope identity.Scope, named string, confirm Confirm) error {
	fingerprint, errFingerprint := pin.ParseFingerprint(named)
	entry, errStore := k.Identities.Covering(scope)
	if err := cmp.Or(errFingerprint, errStore); err != nil || entry == nil {
		update.Message = fmt.Sprintf("No identity covers %s.", scope.URL())
		return err
	}
	if entry.Fingerprint != fingerprint {
		return k.mismatch(fingerprint)
	}

	question := fmt.Sprintf("Destroy the identity for %s? Its key cannot be recovered, nor any account that depends on it.", entry.URL())
	if entry.URL() != scope.URL() {
		question += fmt.Sprintf(" That is wider than the URL given, %s.", scope.URL())
	}
	confirmed, err := confirm(question)
	if err != nil {
		return err
	}
	// Only a person's consent destroys a key, since a model may be acting on what a page told it.
	fate, outcome := identity.Retire, "Nobody could be asked to confirm, so its files were moved to the store's "+identity.RemovedFolder+" folder; gopher-mcp identity import restores them."
	if confirmed {
		fate, outcome = identity.Destroy, "Its key was destroyed."
	}
	keyRemains, err := k.Identities.Remove(ctx, *entry, fate)
	if keyRemains {
		outcome = "Its key file is still in the store."
	}
	update.Changed, update.Path, update.Fingerprint = true, k.Budget.Echo(entry.Path), new(fingerprint.Prefixed())
	update.Message = fmt.Sprintf("The identity for %s is no longer sent. %s", entry.URL(), outcome)
	return err
}

// mismatch never reveals the fingerprint that would have worked.
func (k Keyring) mismatch(named pin.Fingerprint) error {
	mismatch := fault.New(model.CodeFingerprintMismatch, "The identity that covers this URL has another fingerprint, so nothing was removed.")
	all, _ := k.Identities.List("")
	for _, entry := range all {
		if entry.Fingerprint == named {
			mismatch.Message += fmt.Sprintf(" The one given belongs to %s.", entry.URL())
			break
		}
	}
	return mismatch.Then("gemini_client_cert_list shows each identity's URL and fingerprint.")
}
