// Package apptest gives tests a whole app, and fake servers for it to read.
package apptest

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
)

// New returns an app that reaches only loopback, without pacing, and whose stores are empty.
func New(t testing.TB, changes ...func(*settings.Settings)) *app.App {
	t.Helper()
	s := settings.Defaults()
	for _, prefix := range []*settings.FetchSettings{&s.Gopher.FetchSettings, &s.Gemini.FetchSettings} {
		prefix.AllowLocalHosts = true
		prefix.AllowedHosts = []string{"127.0.0.1", "localhost"}
		prefix.RequestsPerMinute = 0
	}
	data := t.TempDir()
	s.Gemini.TOFUStoragePath = filepath.Join(data, "tofu.json")
	s.Gemini.ClientCertsStoragePath = filepath.Join(data, "certs")
	s.GopherMCP.LibraryPath = filepath.Join(data, "library.db")
	for _, change := range changes {
		change(&s)
	}
	a, err := app.New(s)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

// usedPorts are those that a Site has had. An app may still have a pin and cached pages of one that was closed.
var usedPorts sync.Map

// Site starts a fake server that lasts as long as the test, on a port that no other has had.
func Site(t testing.TB, protocol fake.Protocol) *fake.Server {
	t.Helper()
	site, err := fake.Start(fake.Config{Protocol: protocol})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(site.Close)
	if _, wasUsed := usedPorts.LoadOrStore(site.Port, true); wasUsed {
		return Site(t, protocol)
	}
	return site
}
