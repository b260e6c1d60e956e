//go:build interop && linux

package interop

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// arguments holds those of every tool.
type arguments struct {
	URL         string   `json:"url,omitzero"`
	URLs        []string `json:"urls,omitzero"`
	Search      string   `json:"search,omitzero"`
	Input       string   `json:"input,omitzero"`
	Charset     string   `json:"charset,omitzero"`
	Offset      int      `json:"offset,omitzero"`
	Find        string   `json:"find,omitzero"`
	Query       string   `json:"query,omitzero"`
	Action      string   `json:"action,omitzero"`
	Host        string   `json:"host,omitzero"`
	Port        int      `json:"port,omitzero"`
	Fingerprint string   `json:"fingerprint,omitzero"`
}

// settings differ from the server's defaults only in allowing loopback, in not pacing, and in the deadline.
var settings = target.Merge(
	target.Both("RESPECT_ROBOTS_TXT", target.Unset),
	target.Both("MAX_RENDERED_CHARS", target.Unset),
	target.Settings{"GOPHER_MAX_MENU_ITEMS": target.Unset},
)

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

// call calls a tool whose result must be of Result's kind.
func call[Result any](h host, tool string, args arguments) Result {
	h.t.Helper()
	reply, err := h.client.Call(h.t.Context(), mcpclient.Params{Name: tool, Arguments: args})
	h.Expect(err).NotTo(HaveOccurred())
	var result Result
	h.Expect(json.Unmarshal(reply.Structured, &result)).To(Succeed(), "%s answered %.2000s", tool, reply.Structured)
	return result
}

// failure calls a tool that must fail on url.
func (h host) failure(tool, url string) model.ErrorDetail {
	h.t.Helper()
	return call[model.ErrorResult](h, tool, arguments{URL: url}).Error
}

func (h host) read(url string) model.Page {
	h.t.Helper()
	return call[model.Page](h, "smolnet_read", arguments{URL: url})
}

// feed lists the entries at url as "date title url".
func (h host) feed(url string) []string {
	h.t.Helper()
	feed := call[model.Feed](h, "smolnet_feed", arguments{URLs: []string{url}})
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
