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
)

// BenchmarkCall is for profiling one call in one process. conformance/lab/bench has the figures that count.
func BenchmarkCall(b *testing.B) {
	menu := func(items int) string {
		return strings.Repeat("0A title of a usual length\t/archive/2026/a-post.txt\thole.example\t70\r\n", items) + ".\r\n"
	}
	prose := strings.Repeat("A line of \"prose\" that is about as long as those in a wrapped text.\r\n", 700)
	gemtext := "20 text/gemini\r\n" + strings.Repeat("## A heading\n"+strings.Repeat("Some words. ", 12)+"\n\n=> /a/post.gmi A link\n* An item\n", 250)
	for _, c := range []struct {
		name, tool, path, reply string
		protocol                fake.Protocol
		refresh                 bool
	}{
		{"cached-menu", "gopher_fetch", "/1/a", menu(8), fake.Gopher, false},
		{"large-menu", "gopher_fetch", "/1/a", menu(1000), fake.Gopher, true},
		{"text", "gopher_fetch", "/0/a", prose, fake.Gopher, true},
		{"gemtext", "gemini_fetch", "/a", gemtext, fake.Gemini, true},
		{"read", "smolnet_read", "/a", gemtext, fake.Gemini, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			site := must(fake.Start(fake.Config{Protocol: c.protocol, Unrecorded: true}))
			defer site.Close()
			site.Serve("/a", c.reply)
			ask := rawSession(b, newServer(func(s *settings.Settings) { s.GopherMCP.MaxResultBytes = 0 }))
			request := fmt.Sprintf(`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":%q,"arguments":{"url":%q,"refresh":%t}}}`, c.tool, site.URL(c.path), c.refresh)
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
		must(io.WriteString(requests, request+"\n"))
		return must(answers.ReadSlice('\n'))
	}
	ask(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`)
	return ask
}
