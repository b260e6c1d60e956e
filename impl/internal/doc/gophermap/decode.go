package gophermap

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Decode turns info lines into prose and items into links.
func Decode(ctx context.Context, source doc.Source) (*doc.Document, error) {
	charset := source.Charset()
	parser := Parser{Charset: charset, Root: rootsFrom(source.URL), PartsWords: true}
	b := doc.NewBuilder(ctx, text.Decoded{Text: source.Body, Assumed: charset.Guesses(source.Body)}, source.Allowance)
	for _, line := range Lines(source.Body) {
		if b.Done() {
			break
		}
		item := parser.Parse(line)
		if item.URL == "" || item.Type == Error {
			b.Prose(doc.Inert(strings.TrimRight(item.Title, " ")))
		} else {
			b.Link(item.URL, strings.TrimSpace(item.Title))
		}
	}
	return b.Finish()
}

// rootsFrom returns the Parser.Root for the menu at url. A menu cannot say that a link is TLS,
// so the links of a gophers menu to its own server stay on TLS.
func rootsFrom(url string) func(host string, port int) string {
	parts := uri.Split(url)
	menu, err := uri.Gophers.Parse(parts.Scheme + ":" + parts.Authority)
	isSecure := err == nil
	return func(host string, port int) string {
		host, err := uri.NormalizeHost(host)
		if err != nil {
			return ""
		}
		to := uri.Endpoint{Host: host, Port: port}
		if isSecure && to == menu.Endpoint {
			return "gophers://" + to.HostPort(uri.Gophers.DefaultPort)
		}
		return "gopher://" + to.HostPort(uri.Gopher.DefaultPort)
	}
}
