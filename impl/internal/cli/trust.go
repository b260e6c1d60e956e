package cli

import (
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/keyring"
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

type confirmation struct {
	Yes bool `short:"y" help:"Do not ask."`
}

func (c confirmation) confirm(s *session) keyring.Confirm {
	if c.Yes {
		return agreed
	}
	return s.ask
}

type trustListCommand struct{ hostFilter }

func (c *trustListCommand) Run(s *session) error {
	result := s.Keyring.ListPins(c.arguments())
	list, ok := result.(*model.TrustList)
	if !ok || s.json {
		return s.print(result)
	}
	rows := [][]string{{"HOST", "FIRST SEEN", "EXPIRES", "FINGERPRINT"}}
	for _, pin := range list.Entries {
		expires := "unknown"
		if pin.Expires != nil {
			expires = expiry(pin.Expires.String(), pin.Expired)
		}
		rows = append(rows, []string{uri.Endpoint{Host: pin.Host, Port: pin.Port}.String(), pin.FirstSeen.Time.Format(time.DateOnly), expires, pin.Fingerprint})
	}
	return printTable(rows)
}

type trustRemoveCommand struct {
	Host string `arg:"" help:"The host, with :PORT if it has pins on several ports."`
	confirmation
}

func (c *trustRemoveCommand) Run(s *session) error {
	host, port, err := net.SplitHostPort(c.Host)
	if err != nil {
		host = c.Host
	}
	result := s.Keyring.ListPins(model.ListArguments{Host: &host})
	list, ok := result.(*model.TrustList)
	if !ok {
		return s.print(result)
	}
	var pins []model.TrustEntry
	for _, pin := range list.Entries {
		if port == "" || port == strconv.Itoa(pin.Port) {
			pins = append(pins, pin)
		}
	}
	switch {
	case len(pins) == 0 || host == "":
		return fault.Invalid("That host has no pin.").Then("gemini_trust_list shows the pins.")
	case len(pins) > 1:
		return fault.Invalid("That host has pins on %d ports; name one as HOST:PORT.", len(pins))
	}
	args := model.TrustUpdateArguments{Action: model.TrustActionRemove, Host: host, Port: pins[0].Port, Fingerprint: pins[0].Fingerprint}
	return s.print(s.Keyring.UpdatePin(s.ctx, args, c.confirm(s)))
}

func expiry(instant string, expired bool) string {
	day := content.Prefix(instant, len(time.DateOnly))
	if expired {
		return day + " (expired)"
	}
	return day
}

func printTable(rows [][]string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = content.SanitizeField(cell)
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}
