package pipeline

import (
	"context"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// twoAddresses gives every name a first address that never answers, and then loopback.
type twoAddresses struct{ lookups atomic.Int32 }

func (n *twoAddresses) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	n.lookups.Add(1)
	return []netip.Addr{netip.MustParseAddr("127.0.0.2"), netip.MustParseAddr("127.0.0.1")}, nil
}

func (*twoAddresses) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	if strings.HasPrefix(address, "127.0.0.2:") {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

func TestProbeAndRequestShareALookupAndPassADeadAddress(t *testing.T) {
	hole, err := fake.Start(fake.Config{Protocol: fake.Gopher})
	if err != nil {
		t.Fatal(err)
	}
	defer hole.Close()
	hole.Serve("/a", "hello")

	to := uri.Endpoint{Host: "hole.example", Port: int(netip.MustParseAddrPort(hole.Address()).Port())}
	get := func(selector string) Request {
		return Request{Endpoint: to, URL: "test://hole.example" + selector, Key: selector, Wire: selector + "\r\n", Receive: func(conn *Conn) (Head, io.Reader, error) {
			return Head{Media: text.Media{Type: text.PlainText}}, conn, nil
		}}
	}
	req := get("/a")
	req.Robots = &Robots{Probes: func() []Request { return []Request{get("robots.txt"), get("/robots.txt")} }}

	s, network := settings.Defaults().Gopher.FetchSettings, new(twoAddresses)
	s.AllowLocalHosts, s.TimeoutSeconds = true, 3
	client := NewClient(s, guard.Network{Resolver: network, Dialer: network}, nil, memory.New(1<<20))
	before := client.RobotsRequests(req, ForTool)
	response, err := client.Fetch(t.Context(), req, Options{})
	if after := client.RobotsRequests(req, ForTool); before != 2 || after != 0 {
		t.Errorf("robots.txt takes %d requests at first, and then %d", before, after)
	}
	if err != nil || response.Body != "hello" || network.lookups.Load() != 1 || hole.Connections() != 3 {
		t.Errorf("got %+v, %v after %d lookups and %d connections", response.Reply, err, network.lookups.Load(), hole.Connections())
	}
}
