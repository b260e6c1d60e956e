package keyring

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

var errPinsOff = fault.New(model.CodeTOFUDisabled, "Certificate pinning is turned off on this server, so there are no pins.")

// ListPins is gemini_trust_list.
func (k Keyring) ListPins(args model.ListArguments) model.TrustListResult {
	host, info, err := k.filter(args)
	var entries []model.TrustEntry
	if k.Pins == nil {
		err = errPinsOff
	} else if err == nil {
		entries, err = k.Pins.List(host)
	}
	if err != nil {
		return k.Budget.Failure(err, info)
	}
	list := &model.TrustList{RequestInfo: info}
	list.Entries, list.NextOffset = listing(entries, args.Offset, k.Budget.Beside(list))
	return list
}

// UpdatePin is gemini_trust_update.
func (k Keyring) UpdatePin(ctx context.Context, args model.TrustUpdateArguments, confirm Confirm) model.TrustUpdateResult {
	update := &model.TrustUpdate{Action: args.Action, Host: k.Budget.Echo(args.Host), Port: args.Port}
	update.RequestInfo = model.RequestInfo{Timestamp: now(), Host: model.Nullable[string]{Present: true, Value: &update.Host}, Port: &args.Port}

	host, errHost := uri.NormalizeHost(args.Host)
	fingerprint, errFingerprint := pin.ParseFingerprint(args.Fingerprint)
	at, err := uri.Endpoint{Host: host, Port: args.Port}, cmp.Or(errHost, uri.CheckPort(args.Port), errFingerprint)
	switch {
	case err != nil:
	case k.Pins == nil:
		err = errPinsOff
	case args.Action == model.TrustActionPin:
		err = k.pin(ctx, update, at, fingerprint, confirm)
	default:
		err = k.unpin(ctx, update, at, fingerprint, confirm)
	}
	if err != nil {
		return k.Budget.Failure(err, update.RequestInfo)
	}
	if update.Changed {
		k.Forget(at)
	}
	return update
}

func (k Keyring) pin(ctx context.Context, update *model.TrustUpdate, at uri.Endpoint, fingerprint pin.Fingerprint, confirm Confirm) error {
	if _, err := k.Pins.List(at.Host); err != nil { // nobody is asked about a store that cannot be read
		return err
	}
	if _, err := confirm(fmt.Sprintf("Trust the certificate %s for %s, in place of any other?", fingerprint.Prefixed(), at)); err != nil {
		return err
	}
	update.Changed, update.Message = true, fmt.Sprintf("%s must now present that certificate.", at)
	return k.Pins.Pin(ctx, at, fingerprint)
}

func (k Keyring) unpin(ctx context.Context, update *model.TrustUpdate, at uri.Endpoint, fingerprint pin.Fingerprint, confirm Confirm) error {
	update.Message = fmt.Sprintf("%s has no pin.", at)
	if held, err := k.Pins.Holds(at, fingerprint); err != nil || !held {
		return err
	}
	if _, err := confirm(fmt.Sprintf("Forget the certificate pinned for %s? Whatever it presents next will be trusted.", at)); err != nil {
		return err
	}
	removed, err := k.Pins.Remove(ctx, at, fingerprint)
	if removed {
		update.Changed, update.Message = true, fmt.Sprintf("The pin of %s was removed. The next visit pins whatever it presents.", at)
	}
	return err
}
