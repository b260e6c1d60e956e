package keyring

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

var errPinsOff = fault.New(model.CodeTOFUDisabled,
	"Certificate pinning is turned off in the settings, so there are no pins.")

// ListPins is gemini_trust_list.
func (k *Keyring) ListPins(call tool.Call, args model.ListArguments) (*model.TrustList, error) {
	list := &model.TrustList{RequestInfo: listInfo(call, args)}
	stored, err := k.storedPins(args)
	if err != nil {
		return nil, call.Failed(err, list.RequestInfo)
	}
	entries := make([]model.TrustEntry, len(stored))
	for i, entry := range stored {
		entries[i] = trustEntry(entry)
	}
	list.Entries, list.NextOffset = window(entries, args.Offset, call.Budget.RoomAfter(list))
	return list, nil
}

func trustEntry(entry pin.Entry) model.TrustEntry {
	shown := model.TrustEntry{
		Host:        entry.Host,
		Port:        entry.Port,
		Fingerprint: string(entry.Fingerprint),
		FirstSeen:   model.InstantOf(entry.FirstSeen),
		LastSeen:    model.InstantOf(entry.LastSeen),
		Expired:     entry.Expired,
	}
	if entry.Expires != nil {
		shown.Expires = new(model.InstantOf(*entry.Expires))
	}
	return shown
}

func (k *Keyring) storedPins(args model.ListArguments) ([]pin.Entry, error) {
	if k.Pins == nil {
		return nil, errPinsOff
	}
	host, err := hostFilter(args)
	if err != nil {
		return nil, err
	}
	return k.Pins.List(host)
}

// UpdatePin is gemini_trust_update.
func (k *Keyring) UpdatePin(
	ctx context.Context, call tool.Call, args model.TrustUpdateArguments,
) (*model.TrustUpdate, error) {
	update := &model.TrustUpdate{Action: args.Action, Host: shownHost(call, args.Host), Port: args.Port}
	update.RequestInfo = model.RequestInfo{
		Timestamp: tool.Now(),
		Host:      model.Nullable[string]{Present: true, Value: &update.Host},
		Port:      &update.Port,
	}

	host, errHost := parseHost(args.Host)
	fingerprint, errFingerprint := pin.ParseFingerprint(args.Fingerprint)
	change := pinChange{
		store:       k.Pins,
		at:          uri.Endpoint{Host: host, Port: args.Port},
		fingerprint: fingerprint,
		confirm:     call.Confirm,
		update:      update,
	}
	err := cmp.Or(errHost, uri.CheckPort(args.Port), errFingerprint)
	if err == nil {
		err = change.apply(ctx)
	}
	if err != nil {
		return nil, call.Failed(err, update.RequestInfo)
	}
	if update.Changed {
		k.Forget(change.at)
	}
	return update, nil
}

// pinChange is one gemini_trust_update, whose outcome goes in update.
type pinChange struct {
	store       *pin.Store
	at          uri.Endpoint
	fingerprint pin.Fingerprint
	confirm     tool.Confirm
	update      *model.TrustUpdate
}

func (c pinChange) apply(ctx context.Context) error {
	switch {
	case c.store == nil:
		return errPinsOff
	case c.update.Action == model.TrustActionPin:
		return c.pin(ctx)
	}
	return c.remove(ctx)
}

func (c pinChange) pin(ctx context.Context) error {
	if _, err := c.store.List(c.at.Host); err != nil { // nobody is asked about a store that cannot be read
		return err
	}
	question := fmt.Sprintf("Trust the certificate %s for %s, in place of any other?", c.fingerprint.Prefixed(), c.at)
	if _, err := c.confirm(question); err != nil {
		return err
	}
	c.update.Changed = true
	c.update.Message = fmt.Sprintf("%s must now present that certificate.", c.at)
	return c.store.Pin(ctx, c.at, c.fingerprint)
}

func (c pinChange) remove(ctx context.Context) error {
	c.update.Message = fmt.Sprintf("%s has no pin.", c.at)
	if held, err := c.store.Holds(c.at, c.fingerprint); err != nil || !held {
		return err
	}
	question := fmt.Sprintf("Forget the certificate pinned for %s? Whatever it presents next will be trusted.", c.at)
	if _, err := c.confirm(question); err != nil {
		return err
	}
	removed, err := c.store.Remove(ctx, c.at, c.fingerprint)
	if removed {
		c.update.Changed = true
		c.update.Message = fmt.Sprintf("The pin of %s was removed. The next visit pins whatever it presents.", c.at)
	}
	return err
}
