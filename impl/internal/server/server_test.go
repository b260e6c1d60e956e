package server

import (
	"context"
	"encoding/json"
	"flag"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/goleak"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/server/web"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

// tester is what testing.T and rapid.T share.
type tester interface {
	Fatal(args ...any)
	Cleanup(func())
	Context() context.Context
}

func start(t tester, protocol fake.Protocol) *fake.Server {
	site := assert.Must(fake.Start(fake.Config{Protocol: protocol}))
	t.Cleanup(site.Close)
	return site
}

// newServer reaches loopback at once, and has no stores.
func newServer(change func(*settings.Settings)) *Server {
	s := settings.Defaults()
	s.GopherMCP.LibraryPath = ":memory:"
	for _, protocol := range []*settings.FetchSettings{&s.Gopher.FetchSettings, &s.Gemini.FetchSettings} {
		protocol.AllowLocalHosts, protocol.RespectRobotsTxt, protocol.RequestsPerMinute = true, false, 0
	}
	s.Gemini.TOFUEnabled, s.Gemini.ClientCertsEnabled = false, false
	change(&s)
	return New(assert.Must(app.New(s)), Options{Version: "test"})
}

func connect(t tester, transport mcp.Transport) *mcp.ClientSession {
	session := assert.Must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil))
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func overStdio(t tester, s *Server) *mcp.ClientSession {
	t.Cleanup(s.Close)
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() { _ = serverOut.CloseWithError(s.ServeStdio(context.Background(), serverIn, serverOut)) }()
	return connect(t, &mcp.IOTransport{Reader: clientIn, Writer: clientOut})
}

// call returns the result and the size of its JSON.
func call[R any](t tester, session *mcp.ClientSession, tool string, arguments any, decode func([]byte) (R, error)) (R, int) {
	called := assert.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments}))
	return assert.Must(decode(assert.Must(json.Marshal(called.StructuredContent)))), budget.Size(called.StructuredContent)
}

func readOf(url string) model.ReadArguments {
	return model.ReadArguments{URL: url, Format: model.FormatText, MaxChars: 100}
}

func TestAPanicFailsOneCall(t *testing.T) {
	s, hole := newServer(unchanged), start(t, fake.Gopher)
	hole.Serve("/a", "hello")
	s.Loader.Protocols["handler"] = resource.Protocol{
		Open: func(string, *string) (*proto.Target, error) { panic("in the handler") },
	}
	s.Loader.Protocols["download"] = resource.Protocol{
		Open: func(string, *string) (*proto.Target, error) {
			target := assert.Must(s.Loader.Open(hole.URL("/0/a"), nil))
			target.URL = "download:"
			target.Receive = nil
			return target, nil
		},
		Pipeline: s.Loader.Protocols["gopher"].Pipeline,
	}
	session := overStdio(t, s)

	for _, url := range []string{"handler:", "download:"} {
		read, _ := call(t, session, "smolnet_read", readOf(url), model.UnmarshalReadResult)
		search, _ := call(t, session, "smolnet_search", model.SearchArguments{URL: url, MaxPages: new(1)}, model.UnmarshalSearchResult)
		for _, result := range []any{read, search} {
			if failure, ok := result.(*model.ErrorResult); !ok || failure.Error.Code != model.CodeFetchError {
				t.Errorf("%s gives %+v", url, result)
			}
		}
	}
	if feed, _ := call(t, session, "smolnet_feed", model.FeedArguments{URLs: []string{"handler:"}, Limit: 1}, model.UnmarshalFeedResult); feed.(*model.ErrorResult).Error.Code != model.CodeFetchError {
		t.Errorf("the feed gives %+v", feed)
	}
	if read, _ := call(t, session, "smolnet_read", readOf(hole.URL("/0/a")), model.UnmarshalReadResult); *read.(*model.Page).Text != "hello" {
		t.Errorf("afterwards a read gives %+v", read)
	}
}

// TestMain's check for leaked goroutines is the other half of this test.
func TestAbandonedCallsLeaveNothingRunning(t *testing.T) {
	for _, protocol := range []fake.Protocol{fake.Gopher, fake.Gemini} {
		s, site := newServer(unchanged), start(t, protocol)
		arrived := make(chan struct{})
		site.Otherwise(func(fake.Request) fake.Script {
			arrived <- struct{}{}
			return fake.Script{fake.HoldOpen()}
		})

		listener := assert.Must(net.Listen("tcp", "127.0.0.1:0"))
		serving, stop := context.WithCancel(t.Context())
		stopped := make(chan error)
		go func() {
			stopped <- s.Listen(serving, listener, assert.Must(web.NewAccess(netip.IPv6Loopback(), "localhost", nil, "")), s.Streamable())
		}()
		client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
		overHTTP := connect(t, &mcp.StreamableClientTransport{Endpoint: "http://" + listener.Addr().String() + "/mcp", HTTPClient: client})

		for i, session := range []*mcp.ClientSession{overStdio(t, s), overHTTP} {
			ctx, cancel := context.WithCancel(t.Context())
			go func() { <-arrived; cancel() }()
			if result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "smolnet_read", Arguments: readOf(site.URL("/0" + strconv.Itoa(i)))}); err == nil {
				t.Errorf("a cancelled call returned %+v", result)
			}
		}
		if stop(); <-stopped != nil {
			t.Error("the server did not stop cleanly")
		}
	}
}
