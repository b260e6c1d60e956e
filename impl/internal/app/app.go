// Package app wires the stores, the pipeline, the protocols, the decoders and the tools together from the settings.
package app

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/follow"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/finger"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/gemini"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/gopher"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/nex"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto/spartan"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/pin"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/fetch"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/keyring"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/read"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// App is what the MCP server and the command line both run on.
type App struct {
	Settings settings.Settings
	Loader   *resource.Loader

	Gopher  *fetch.Gopher
	Gemini  *fetch.Gemini
	Reader  *read.Tool
	Search  *search.Tool
	Feeds   *feed.Tool
	Keyring *keyring.Keyring

	Sites     *site.Sites
	Librarian *library.Tool

	background sync.WaitGroup // the work that outlives a call
	end        context.CancelFunc
}

// New touches neither the network nor the stores. Its error joins one problem for each bad setting.
func New(s settings.Settings) (*App, error) {
	network, errProxy := guard.NewNetwork(s.GopherMCP.Proxy)
	if errProxy != nil {
		errProxy = fmt.Errorf("GOPHER_MCP_PROXY: %w", errProxy)
	}
	if err := errors.Join(errProxy, normalizeHostLists(&s)); err != nil {
		return nil, err
	}

	pins, identities := openKeyStores(s.Gemini)
	shared := memory.New(s.GopherMCP.MaxCacheBytes)
	// Every protocol but Gemini obeys the GOPHER_ settings.
	gopherPipeline := pipeline.NewClient(s.Gopher.FetchSettings, network, pins, shared)
	geminiPipeline := pipeline.NewClient(s.Gemini.FetchSettings, network, pins, shared)
	holes := gopher.Protocol{MaxSelector: s.Gopher.MaxSelectorLength, MaxSearch: s.Gopher.MaxSearchLength}
	capsules := gemini.Protocol{DeniedTypes: s.Gemini.DeniedMIMETypes}
	underGopherSettings := func(open proto.Opener) resource.Protocol {
		return resource.Protocol{Open: open, Pipeline: gopherPipeline, MaxUnpacked: s.Gopher.MaxResponseSize}
	}
	loader := &resource.Loader{
		Protocols: map[string]resource.Protocol{
			uri.Gemini.Name: {
				Open:        capsules.Open,
				Pipeline:    geminiPipeline,
				MaxUnpacked: s.Gemini.MaxResponseSize,
				Denies:      capsules.Denies,
			},
			uri.Gopher.Name:  underGopherSettings(holes.Opener(uri.Gopher)),
			uri.Gophers.Name: underGopherSettings(holes.Opener(uri.Gophers)),
			uri.Spartan.Name: underGopherSettings(spartan.Open),
			uri.Nex.Name:     underGopherSettings(nex.Open),
			uri.Finger.Name:  underGopherSettings(finger.Open),
		},
		Decoders:   Decoders(),
		Identities: identities,
		Memory:     shared,
	}

	sites := &site.Sites{Loader: loader, Library: newLibrary(s.GopherMCP)}
	feeds := &feed.Tool{Follower: &follow.Follower{Loader: loader, Library: sites.Library, Sites: sites}}
	a := &App{
		Settings: s,
		Loader:   loader,
		Gopher:   &fetch.Gopher{Loader: loader, Protocol: holes, Settings: s.Gopher},
		Gemini:   &fetch.Gemini{Loader: loader, Settings: s.Gemini},
		Reader:   &read.Tool{Loader: loader, Sites: sites},
		Search:   search.New(sites),
		Feeds:    feeds,
		Keyring:  &keyring.Keyring{Pins: pins, Identities: identities, Forget: loader.Forget},

		Sites:     sites,
		Librarian: &library.Tool{Sites: sites, Feeds: feeds, Pins: pins},
	}
	lifetime, end := context.WithCancel(context.Background())
	a.end = end
	sites.Go = func(work func(context.Context)) {
		a.background.Go(func() { work(lifetime) })
	}
	return a, nil
}

// openKeyStores returns nil for a store that is turned off.
func openKeyStores(s settings.GeminiSettings) (pins *pin.Store, identities *identity.Store) {
	if s.TOFUEnabled {
		pins = pin.Open(jsonfile.Locate(s.TOFUStoragePath, "tofu.json"), s.TOFURejectExpired)
	}
	if s.ClientCertsEnabled {
		identities = identity.Open(jsonfile.Locate(s.ClientCertsStoragePath, "certs"))
	}
	return pins, identities
}

// Close stops the background work, waits for it, and writes what is still only in memory.
func (a *App) Close() {
	a.end()
	a.background.Wait()
	_ = a.Sites.Library.Close() // every change is committed already
	if a.Keyring.Pins != nil {
		a.Keyring.Pins.Flush()
	}
}
