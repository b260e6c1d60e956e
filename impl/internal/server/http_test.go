package server

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/server/web"
)

const (
	patience   = 30 * time.Second
	initialize = `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-11-25",` +
		`"capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
	ping = `{"jsonrpc":"2.0","id":"ping","method":"ping"}`
)

// endpoint is where a client posts its messages.
type endpoint struct {
	client  *http.Client
	url     string
	session string
}

type posted struct {
	Status  int
	Body    string
	session string
}

func listening(t *testing.T, s *Server, routes http.Handler, path string) endpoint {
	listener := assert.Must(net.Listen("tcp", "127.0.0.1:0"))
	access := assert.Must(web.NewAccess(netip.IPv6Loopback(), "localhost", nil, ""))
	serving, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- s.Listen(serving, listener, access, routes) }()
	client := &http.Client{Transport: new(http.Transport)}
	t.Cleanup(func() {
		for session := range s.mcp.Sessions() {
			_ = session.Close()
		}
		client.CloseIdleConnections()
		stop()
		<-stopped
	})
	return endpoint{client: client, url: "http://" + listener.Addr().String() + path}
}

func (e endpoint) post(body string) posted {
	request := assert.Must(http.NewRequest(http.MethodPost, e.url, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	request.Header.Set("Mcp-Session-Id", e.session)
	response := assert.Must(e.client.Do(request)) //nolint:bodyclose // the linter cannot see through must
	defer response.Body.Close()
	return posted{
		Status:  response.StatusCode,
		Body:    string(assert.Must(io.ReadAll(response.Body))),
		session: response.Header.Get("Mcp-Session-Id"),
	}
}

func (e endpoint) newSession() endpoint {
	e.session = e.post(initialize).session
	return e
}

// openStream starts an SSE session, and returns where to post and the data of the events that follow.
func (e endpoint) openStream(t *testing.T) (endpoint, <-chan string) {
	request := assert.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, e.url, nil))
	events := make(chan string, 4096)
	go func() {
		response := assert.Must(e.client.Do(request)) //nolint:bodyclose // likewise
		defer response.Body.Close()
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				events <- data
			}
		}
	}()
	e.url = strings.TrimSuffix(e.url, "/sse") + <-events
	e.post(initialize)
	<-events
	return e, events
}

func TestAMalformedMessageIsNotQuotedOverHTTP(t *testing.T) {
	g := NewWithT(t)
	s := newServer(unchanged)
	streamable := listening(t, s, s.Streamable(), "/mcp").newSession()
	sse, _ := listening(t, s, s.SSE(), "/sse").openStream(t)
	const call = `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`
	for _, body := range []string{
		fmt.Sprintf(call, "tools/call", `{"name":7,"arguments":{"input":"hunter2"}}`),
		fmt.Sprintf(call, "tools/call", `{"name":"smolnet_read","_meta":7,"arguments":{"input":"hunter2"}}`),
		fmt.Sprintf(call, "tools/call", `["hunter2"]`),
		fmt.Sprintf(call, "tools/call", `{"input":hunter2}`),
		fmt.Sprintf("["+call+"]", "tools/call", `"hunter2"`),
		fmt.Sprintf(call, "prompts/get", `{"name":"explore_capsule","arguments":{"url":["hunter2"]}}`),
		`{"jsonrpc":"hunter2","id":1,"method":"ping"}`,
	} {
		for _, to := range []endpoint{streamable, sse} {
			answer := to.post(body)
			g.Expect(answer.Status).To(Equal(http.StatusBadRequest), body)
			g.Expect(answer.Body).To(And(ContainSubstring(`"error"`), Not(ContainSubstring("hunter2"))))
		}
	}
	g.Expect(streamable.post(ping).Body).To(ContainSubstring(`"result"`))
}

func TestTheSessionUsedLongestAgoMakesRoom(t *testing.T) {
	g := NewWithT(t)
	s := newServer(unchanged)
	root := listening(t, s, s.Streamable(), "/mcp")
	active := root.newSession()
	abandoned := root.newSession()
	for range maxSessions - 1 {
		active.post(ping)
		root.newSession()
	}
	g.Eventually(abandoned.post, patience).WithArguments(`{"jsonrpc":"2.0","id":1,"result":{}}`).
		Should(HaveField("Status", http.StatusNotFound))
	g.Expect(active.post(ping).Status).To(Equal(http.StatusOK))
}

func TestASessionKeepsLittleOfItsHandshake(t *testing.T) {
	g := NewWithT(t)
	s := newServer(unchanged)
	root := listening(t, s, s.Streamable(), "/mcp")
	named := func(size int) string { return strings.Replace(initialize, "test", strings.Repeat("a", size), 1) }
	g.Expect(root.post(named(5 << 20)).Status).To(Equal(http.StatusRequestEntityTooLarge))
	g.Expect(root.post(named(1 << 20)).Body).To(ContainSubstring("64 KiB"))
	g.Expect(root.post(named(50 << 10)).session).NotTo(BeEmpty())
	for session := range s.mcp.Sessions() {
		g.Expect(session.InitializeParams().ClientInfo.Name).To(BeEmpty())
	}
}

func TestStalledCallsHoldBackNeitherAPingNorACancellation(t *testing.T) {
	g := NewWithT(t)
	hole := start(t, fake.Gopher)
	hole.On("/a", fake.HoldOpen())
	s := newServer(unchanged)
	sse, events := listening(t, s, s.SSE(), "/sse").openStream(t)
	const read = `{"jsonrpc":"2.0","id":%d,"method":"tools/call",` +
		`"params":{"name":"smolnet_read","arguments":{"url":%q}}}`
	const cancel = `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`

	calls := 0
	for ; calls < 2*maxToolCalls; calls++ {
		sse.post(fmt.Sprintf(read, calls, hole.URL("/0/a")))
	}
	sse.post(ping)
	g.Eventually(events, patience).Should(Receive(ContainSubstring(`"id":"ping"`)))

	for ; sse.post(fmt.Sprintf(read, calls, hole.URL("/0/a"))).Status != http.StatusServiceUnavailable; calls++ {
		g.Expect(calls).To(BeNumerically("<", 2000))
	}
	for id := range calls {
		g.Expect(sse.post(fmt.Sprintf(cancel, id)).Status).To(Equal(http.StatusAccepted))
	}
	g.Eventually(s.turns.load.Load, patience).Should(BeZero())
	sse.post(ping)
	var firstEvent string
	g.Eventually(events, patience).Should(Receive(&firstEvent))
	g.Expect(firstEvent).To(ContainSubstring(`"id":"ping"`), "a cancelled call was answered")
}
