package cli

import (
	"net"
	"slices"
	"strconv"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

type trustCommand struct {
	List   trustListCommand   `cmd:"" help:"List the pinned certificates."`
	Remove trustRemoveCommand `cmd:"" help:"Forget a host's pin, so that its next certificate is trusted."`
}

type hostFilter struct {
	Host string `arg:"" optional:"" help:"List only this host."`
}

func (f hostFilter) arguments() model.ListArguments {
	return model.ListArguments{Host: model.NullableOf(f.Host).Value}
}

type trustListCommand struct{ hostFilter }

func (c *trustListCommand) Run(s *setup) error {
	list, err := s.Keyring.ListPins(newCall(), c.arguments())
	if err != nil {
		return err
	}
	rows := [][]string{{"HOST", "FIRST SEEN", "EXPIRES", "FINGERPRINT"}}
	for _, entry := range list.Entries {
		server := uri.Endpoint{Host: entry.Host, Port: entry.Port}
		firstSeen := entry.FirstSeen.Time.Format(time.DateOnly)
		expires := "unknown"
		if entry.Expires != nil {
			expires = expiry(entry.Expires.String(), entry.Expired)
		}
		rows = append(rows, []string{server.String(), firstSeen, expires, entry.Fingerprint})
	}
	return s.printTable(list, rows)
}

type trustRemoveCommand struct {
	Host string `arg:"" help:"The host, with :PORT if it has pins on several ports."`
	confirmation
}

func (c *trustRemoveCommand) Run(s *setup) error {
	host, port, err := net.SplitHostPort(c.Host)
	if err != nil {
		host = c.Host
	}
	list, err := s.Keyring.ListPins(newCall(), model.ListArguments{Host: &host})
	if err != nil {
		return err
	}
	pins := slices.DeleteFunc(list.Entries, func(entry model.TrustEntry) bool {
		return port != "" && port != strconv.Itoa(entry.Port)
	})
	switch {
	case len(pins) == 0 || host == "":
		return fault.Invalid("That host has no pin.").WithHint(fault.ListPins)
	case len(pins) > 1:
		return fault.Invalid("That host has pins on %d ports; name one as HOST:PORT.", len(pins))
	}
	update, err := s.Keyring.UpdatePin(s.ctx, c.newCall(s), model.TrustUpdateArguments{
		Action:      model.TrustActionRemove,
		Host:        host,
		Port:        pins[0].Port,
		Fingerprint: pins[0].Fingerprint,
	})
	if err != nil {
		return err
	}
	return s.printChange(update, update.Message)
}

func expiry(instant string, expired bool) string {
	day := text.Prefix(instant, len(time.DateOnly))
	if expired {
		return day + " (expired)"
	}
	return day
}
