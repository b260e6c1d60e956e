package robustness

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
)

// A route is a tool with a protocol that it speaks.
type route struct {
	tool     string
	protocol fake.Protocol
}

var everyRoute = slices.Concat(
	routesOf("gopher_fetch", fake.Gopher),
	routesOf("gopher_batch_fetch", fake.Gopher),
	routesOf("gemini_fetch", fake.Gemini),
	routesOf("gemini_batch_fetch", fake.Gemini),
	routesOf("smolnet_read", fake.Gemini, fake.Gopher, fake.Gophers, fake.Spartan, fake.Nex, fake.Finger),
	routesOf("smolnet_search", fake.Gemini, fake.Gopher, fake.Gophers, fake.Spartan, fake.Nex, fake.Finger),
	routesOf("smolnet_feed", fake.Gemini, fake.Gopher, fake.Gophers, fake.Spartan, fake.Nex),
)

func routesWhere(wanted func(route) bool) []route {
	return slices.DeleteFunc(slices.Clone(everyRoute), func(r route) bool { return !wanted(r) })
}

func routesOf(tool string, protocols ...fake.Protocol) []route {
	routes := make([]route, len(protocols))
	for i, protocol := range protocols {
		routes[i] = route{tool, protocol}
	}
	return routes
}

func (r route) String() string {
	return r.tool + "/" + string(r.protocol)
}

// forAll runs a subtest for each case. They mostly wait, so all run at once, whatever -parallel says.
func forAll[Case fmt.Stringer](t *testing.T, cases []Case, test func(*testing.T, Case)) {
	var running sync.WaitGroup
	for _, c := range cases {
		running.Go(func() { t.Run(c.String(), func(t *testing.T) { test(t, c) }) })
	}
	running.Wait()
}

func (r route) usesTLS() bool {
	return r.protocol.UsesTLS()
}

// to is the call that asks site for the listing with that name.
func (r route) to(site *fake.Server, name string) mcpclient.Params {
	url := string(r.protocol) + "://" + site.Address()
	if r.protocol.HasMenus() {
		url += "/1"
	}
	return r.with(url + "/" + name + "/")
}

func (r route) with(url string) mcpclient.Params {
	switch {
	case r.tool == "smolnet_search":
		return toolCall(r.tool, call.Arguments{URL: url, Query: "post"})
	case r.tool == "smolnet_feed" || strings.Contains(r.tool, "batch"):
		return toolCall(r.tool, call.Arguments{URLs: []string{url}})
	default:
		return toolCall(r.tool, call.Arguments{URL: url})
	}
}

// header is what comes before a listing.
func (r route) header() string {
	return r.protocol.Header("text/gemini")
}

// listing is a reply that every tool can use: it has one dated link, to itself, and no terminator.
func (r route) listing(site *fake.Server, request fake.Request) string {
	if r.protocol.HasMenus() {
		return corpus.Item(site, '1', "2024-01-02 Post", request.Path)
	}
	return r.header() + "=> " + request.Path + " 2024-01-02 Post\n"
}

// site starts a fake that answers every request with the script for its listing.
func (r route) site(t *testing.T, script func(listing string) fake.Script) *fake.Server {
	site := startFake(t, r.protocol)
	site.Otherwise(func(request fake.Request) fake.Script { return script(r.listing(site, request)) })
	return site
}

func promptly(listing string) fake.Script {
	return fake.Script{fake.Send(listing)}
}

func silently(string) fake.Script {
	return fake.Script{fake.HoldOpen()}
}

func startFake(t *testing.T, protocol fake.Protocol) *fake.Server {
	t.Helper()
	site, err := fake.Start(fake.Config{Protocol: protocol})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(site.Close)
	return site
}
