//go:build interop && linux

package interop

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// settings differ from the server's defaults only in allowing loopback, in not pacing, and in the deadline.
var settings = target.Merge(target.DefaultWindows(), target.Both("RESPECT_ROBOTS_TXT", target.Unset))

func server() target.Target {
	return target.Target{Command: []string{*serverPath}}
}

// host is an MCP host with a server and a home of its own.
type host struct {
	Gomega
	t      *testing.T
	client *mcpclient.Client
}

func newHost(t *testing.T) host {
	g := NewWithT(t)
	client, err := server().Connect(t.Context(), target.Home(t.TempDir()), settings, mcpclient.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(client.Close)
	return host{Gomega: g, t: t, client: client}
}

// check runs a subtest with a new host, so that no cache, pin or identity carries over.
func check(t *testing.T, name string, body func(host)) {
	t.Run(name, func(t *testing.T) { body(newHost(t)) })
}

// ask calls a tool whose result must be of Result's kind.
func ask[Result any](h host, tool string, args call.Arguments) Result {
	h.t.Helper()
	reply, err := h.client.Call(h.t.Context(), mcpclient.Params{Name: tool, Arguments: args})
	h.Expect(err).NotTo(HaveOccurred())
	result, err := call.Decode[Result](reply)
	h.Expect(err).NotTo(HaveOccurred(), tool)
	return result
}

// failure calls a tool that must fail on url.
func (h host) failure(tool, url string) model.ErrorDetail {
	h.t.Helper()
	return ask[model.ErrorResult](h, tool, call.Arguments{URL: url}).Error
}

func (h host) read(url string) model.Page {
	h.t.Helper()
	return ask[model.Page](h, "smolnet_read", call.Arguments{URL: url})
}

// feed lists the entries at url as "date title url".
func (h host) feed(url string) []string {
	h.t.Helper()
	feed := ask[model.Feed](h, "smolnet_feed", call.Arguments{URLs: []string{url}})
	h.Expect(feed.Problems).To(BeEmpty())
	var entries []string
	for _, entry := range feed.Entries {
		entries = append(entries, entry.Date+" "+entry.Title+" "+entry.URL)
	}
	return entries
}

// listen starts the server on an HTTP transport and returns its origin.
func listen(t *testing.T, transport string) string {
	listener, err := server().Listen(t.Context(), target.Home(t.TempDir()), settings, "--transport", transport)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(listener.Interrupt)
	return listener.Origin
}
