package server

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

// BenchmarkCall is for profiling calls in one process. conformance/lab/bench has the figures that count.
func BenchmarkCall(b *testing.B) {
	const (
		item    = "0A title of a usual length\t/archive/2026/a-post.txt\thole.example\t70\r\n"
		line    = "A line of \"prose\" that is about as long as those in a café’s wrapped text.\r\n"
		section = "## A heading\n" + line + line + "\n=> /archive/a-post.gmi A link\n* An item\n"
		markup  = `<h2>A heading</h2><p>` + line + line + `<a href="/archive/a-post.html">A link</a></p>`
		post    = "=> /archive/%d.gmi 2026-03-14 A post\n"
		header  = "20 text/gemini\r\n"

		cached  = `{"url":%q}`
		fetched = `{"url":%q,"refresh":true}`
	)
	smallMenu := strings.Repeat(item, 8) + ".\r\n"
	gemtext := header + strings.Repeat(section, 220)
	var posts strings.Builder
	for i := range 200 {
		fmt.Fprintf(&posts, post, i)
	}
	for _, c := range []struct {
		name      string
		protocol  fake.Protocol
		path      string
		reply     string
		tool      string
		arguments string
	}{
		{"cached-menu", fake.Gopher, "/1/a", smallMenu, "gopher_fetch", cached},
		{"menu", fake.Gopher, "/1/a", smallMenu, "gopher_fetch", fetched},
		{"large-menu", fake.Gopher, "/1/a", strings.Repeat(item, 1000) + ".\r\n", "gopher_fetch", fetched},
		{"text", fake.Gopher, "/0/a", strings.Repeat(line, 620), "gopher_fetch", fetched},
		{"gemtext", fake.Gemini, "/a", gemtext, "gemini_fetch", fetched},
		{"read", fake.Gemini, "/a", gemtext, "smolnet_read", fetched},
		{"html", fake.Gopher, "/h/a", strings.Repeat(markup, 200), "smolnet_read", fetched},
		{"find", fake.Gemini, "/a", gemtext, "smolnet_read", `{"url":%q,"find":"cafe's wrapped"}`},
		{"feed", fake.Gemini, "/a", header + posts.String(), "smolnet_feed", `{"urls":[%q]}`},
	} {
		b.Run(c.name, func(b *testing.B) {
			site := assert.Must(fake.Start(fake.Config{Protocol: c.protocol, Unrecorded: true}))
			defer site.Close()
			site.Serve("/a", c.reply)
			server := newServer(func(s *settings.Settings) { s.GopherMCP.MaxResultBytes = 0 })
			defer server.Close()
			ask := rawSession(b, server)
			params := fmt.Sprintf(`{"name":%q,"arguments":`+c.arguments+`}`, c.tool, site.URL(c.path))
			request := `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":` + params + `}`
			b.ReportAllocs()
			for b.Loop() {
				if answer := ask(request); !bytes.HasSuffix(answer, []byte("\"isError\":false}}\n")) {
					b.Fatalf("got %s", answer)
				}
			}
		})
	}
}

// rawSession keeps a client's decoding out of the profile.
func rawSession(b *testing.B, s *Server) (ask func(request string) []byte) {
	serverIn, requests := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() { _ = s.ServeStdio(context.Background(), serverIn, serverOut) }()
	b.Cleanup(func() { _ = requests.Close() })
	answers := bufio.NewReaderSize(clientIn, 1<<20)
	ask = func(request string) []byte {
		assert.Must(io.WriteString(requests, request+"\n"))
		return assert.Must(answers.ReadSlice('\n'))
	}
	const hello = `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`
	ask(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":` + hello + `}`)
	return ask
}
