// Package app wires the pipeline, the stores and the protocols together from the settings.
package app

import (
	"errors"
	"fmt"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/finger"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/gemini"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/gopher"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/nex"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/spartan"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/keyring"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// App is what the MCP server and the command line both run on.
type App struct {
	Settings settings.Settings
	Budget   window.Budget
	Gopher   gopher.Client
	Gemini   gemini.Client
	Schemes  resource.Schemes
	Keyring  keyring.Keyring
}

// New touches neither the network nor the stores. Its error joins one problem for each bad setting.
func New(s settings.Settings) (*App, error) {
	network, err := guard.NewNetwork(s.GopherMCP.Proxy)
	if err != nil {
		err = fmt.Errorf("GOPHER_MCP_PROXY: %w", err)
	}
	if err := errors.Join(err, normalizeHosts("GOPHER", &s.Gopher.FetchSettings), normalizeHosts("GEMINI", &s.Gemini.FetchSettings)); err != nil {
		return nil, err
	}

	a := &App{Settings: s, Budget: window.Budget(s.GopherMCP.MaxResultBytes)}
	a.Keyring.Budget = a.Budget
	if s.Gemini.TOFUEnabled {
		a.Keyring.Pins = pin.Open(jsonfile.Locate(s.Gemini.TOFUStoragePath, "tofu.json"), s.Gemini.TOFURejectExpired)
	}
	if s.Gemini.ClientCertsEnabled {
		a.Keyring.Identities = identity.Open(jsonfile.Locate(s.Gemini.ClientCertsStoragePath, "certs"))
	}

	memory := lru.NewMemory(s.GopherMCP.MaxCacheBytes)
	plain := pipeline.NewClient(s.Gopher.FetchSettings, network, a.Keyring.Pins, memory)
	capsules := pipeline.NewClient(s.Gemini.FetchSettings, network, a.Keyring.Pins, memory)
	a.Keyring.Forget = func(at uri.Endpoint) {
		plain.Forget(at)
		capsules.Forget(at)
	}
	a.Gopher = gopher.Client{Pipeline: plain, Settings: s.Gopher}
	a.Gemini = gemini.Client{Pipeline: capsules, Settings: s.Gemini, Identities: a.Keyring.Identities}
	a.Schemes = resource.Schemes{
		gemini.Scheme.Name:  a.Gemini.Open,
		gopher.Plain.Name:   a.Gopher.Opener(gopher.Plain),
		gopher.Secure.Name:  a.Gopher.Opener(gopher.Secure),
		spartan.Scheme.Name: spartan.Opener(plain),
		nex.Scheme.Name:     nex.Opener(plain),
		finger.Scheme.Name:  finger.Opener(plain),
	}
	return a, nil
}

// Close writes what is still only in memory.
func (a *App) Close() {
	if a.Keyring.Pins != nil {
		a.Keyring.Pins.Flush()
	}
}

func normalizeHosts(prefix string, s *settings.FetchSettings) error {
	var problems []error
	normalize := func(name string, hosts []string) (normalized []string) {
		for _, host := range hosts {
			clean, err := uri.NormalizeHost(host)
			if err != nil {
				problems = append(problems, fmt.Errorf("%s_%s: %q is not a host name or address; ports, schemes and wildcards are not allowed", prefix, name, host))
			}
			normalized = append(normalized, clean)
		}
		return normalized
	}
	s.AllowedHosts, s.RobotsExemptHosts = normalize("ALLOWED_HOSTS", s.AllowedHosts), normalize("ROBOTS_EXEMPT_HOSTS", s.RobotsExemptHosts)
	return errors.Join(problems...)
}
