package keyring

import (
	"context"
	"crypto/tls"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/gemini"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

var (
	errIdentitiesOff = fault.New(model.CodeClientCertsDisabled, "Client certificates are turned off in the settings.")
	errNoIdentity    = fault.Invalid("No identity covers that URL.").WithHint(fault.ListIdentities)
)

// ListIdentities is gemini_client_cert_list.
func (k *Keyring) ListIdentities(call tool.Call, args model.ListArguments) (*model.IdentityList, error) {
	list := &model.IdentityList{RequestInfo: listInfo(call, args)}
	stored, err := k.storedIdentities(args)
	if err != nil {
		return nil, call.Failed(err, list.RequestInfo)
	}
	entries := make([]model.IdentityEntry, len(stored))
	for i, entry := range stored {
		entries[i] = model.IdentityEntry{
			URL:         entry.URL(),
			Host:        entry.Host,
			Port:        entry.Port,
			Path:        call.Budget.Quote(entry.Path),
			Fingerprint: entry.Fingerprint.Prefixed(),
			NotBefore:   entry.NotBefore,
			NotAfter:    entry.NotAfter,
			Expired:     entry.Expired(),
		}
	}
	list.Entries, list.NextOffset = window(entries, args.Offset, call.Budget.RoomAfter(list))
	return list, nil
}

func (k *Keyring) storedIdentities(args model.ListArguments) ([]identity.Entry, error) {
	if k.Identities == nil {
		return nil, errIdentitiesOff
	}
	host, err := hostFilter(args)
	if err != nil {
		return nil, err
	}
	return k.Identities.List(host)
}

// UpdateIdentity is gemini_client_cert_update.
func (k *Keyring) UpdateIdentity(
	ctx context.Context, call tool.Call, args model.IdentityUpdateArguments,
) (*model.IdentityUpdate, error) {
	return k.changeIdentity(call, args.Action, args.URL, func(change identityChange) error {
		if args.Action == model.IdentityActionRemove {
			return change.remove(ctx, args.Fingerprint)
		}
		if args.Fingerprint != "" {
			return fault.Invalid("The fingerprint argument is only for remove: create makes a new certificate.")
		}
		return change.create(ctx)
	})
}

// ImportIdentity stores a certificate and key that the user brings.
func (k *Keyring) ImportIdentity(
	ctx context.Context, call tool.Call, url string, pair tls.Certificate,
) (*model.IdentityUpdate, error) {
	return k.changeIdentity(call, model.IdentityActionCreate, url, func(change identityChange) error {
		return change.add(ctx, pair)
	})
}

// ExportIdentity returns the certificate and the private key that a URL gets.
func (k *Keyring) ExportIdentity(url string) (*model.IdentityExport, error) {
	scope, err := k.scopeOf(url)
	if err != nil {
		return nil, err
	}
	found, err := k.Identities.For(scope)
	if err != nil {
		return nil, err
	}
	if found == nil {
		return nil, errNoIdentity
	}
	certificate, key, err := identity.EncodePEM(found.Certificate)
	return &model.IdentityExport{URL: found.URL(), Certificate: string(certificate), Key: string(key)}, err
}

// FingerprintAt returns the fingerprint of the identity that covers a URL, whose files may be gone.
func (k *Keyring) FingerprintAt(url string) (string, error) {
	scope, err := k.scopeOf(url)
	if err != nil {
		return "", err
	}
	entry, err := k.Identities.Covering(scope)
	if err != nil {
		return "", err
	}
	if entry == nil {
		return "", errNoIdentity
	}
	return string(entry.Fingerprint), nil
}

// scopeOf returns the scope that a URL names, if identities are on.
func (k *Keyring) scopeOf(url string) (identity.Scope, error) {
	u, err := gemini.ParseURL(url, nil)
	if err == nil && k.Identities == nil {
		err = errIdentitiesOff
	}
	return u.Scope(), err
}

func (k *Keyring) changeIdentity(
	call tool.Call, action model.IdentityAction, url string, apply func(identityChange) error,
) (*model.IdentityUpdate, error) {
	scope, err := k.scopeOf(url)
	shownURL := uri.Public(url)
	if scope.Host != "" {
		shownURL = scope.URL()
	}
	update := &model.IdentityUpdate{
		Action:      action,
		Host:        scope.Host,
		Port:        scope.Port,
		Path:        call.Budget.Quote(scope.Path),
		RequestInfo: call.InfoAt(shownURL),
	}
	if err == nil {
		err = apply(identityChange{store: k.Identities, call: call, scope: scope, update: update})
	}
	if err != nil {
		return nil, call.Failed(err, update.RequestInfo)
	}
	if update.Changed {
		k.Forget(scope.Endpoint)
	}
	return update, nil
}
