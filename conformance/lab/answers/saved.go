package main

import (
	"context"
	"fmt"
	"os"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// savedSite is a server whose library has one site.
type savedSite struct {
	site   *site
	home   target.Home
	client *mcpclient.Client
}

// save follows the site's own links first, so that pages get the labels that they really have.
func save(ctx context.Context, server target.Target, s *site) (*savedSite, error) {
	dir, err := os.MkdirTemp("", "gopher-mcp-answers")
	if err != nil {
		return nil, err
	}
	saved := &savedSite{site: s, home: target.Home(dir)}
	settings := target.Merge(target.DefaultWindows(), target.Both("ALLOWED_HOSTS", s.server.Host))
	for _, start := range []string{s.menuURL("/"), s.menuURL(listPath)} {
		output, err := server.Cmd(saved.home, settings, "library", "save", "--max-pages=10000", start).CombinedOutput()
		if err != nil {
			return nil, fmt.Errorf("saving %s: %w: %s", start, err, output)
		}
	}
	saved.client, err = server.Connect(ctx, saved.home, settings, mcpclient.Options{})
	return saved, err
}

func (s *savedSite) close() {
	s.client.Close()
	os.RemoveAll(string(s.home))
}

func (s *savedSite) ask(ctx context.Context, query string) (result, error) {
	reply, err := s.client.Call(ctx, mcpclient.Params{Name: "smolnet_search", Arguments: call.Arguments{Query: query}})
	if err != nil {
		return result{}, err
	}
	search, err := call.Decode[model.Search](reply)
	if err != nil {
		return result{}, err
	}
	got := result{text: reply.Content[0].Text}
	if len(search.Hits) > 0 {
		got.first = s.site.fileAt(search.Hits[0].URL)
	}
	return got, nil
}
