package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/folder"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// listing is all that a binary says of one site.
type listing struct {
	entries  []model.Entry
	problems []model.FeedProblem
	requests int
}

// list serves a site, and asks a new process for all of its posts.
func list(binary string, s site) (listing, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	protocol, start, _ := strings.Cut(s.Start, ":")
	served, err := folder.Serve(fake.Protocol(protocol), filepath.Join(*sitesDir, s.Folder), s.Home)
	if err != nil {
		return listing{}, err
	}
	defer served.Close()

	home, err := os.MkdirTemp("", "gopher-mcp-logs")
	if err != nil {
		return listing{}, err
	}
	defer os.RemoveAll(home)
	onlyLoopback := target.Both("ALLOWED_HOSTS", served.Host) // the sites link to real hosts
	client, err := target.Target{Command: []string{binary}}.Connect(ctx, target.Home(home), onlyLoopback, mcpclient.Options{})
	if err != nil {
		return listing{}, err
	}
	defer client.Close()

	listed, err := listAll(ctx, client, served.URL(start))
	listed.requests = served.Connections()
	return listed, err
}

func listAll(ctx context.Context, client *mcpclient.Client, url string) (listed listing, err error) {
	args := call.Arguments{URLs: []string{url}, Since: "1900"}
	for {
		reply, err := client.Call(ctx, mcpclient.Params{Name: "smolnet_feed", Arguments: args})
		if err != nil {
			return listed, fmt.Errorf("%s: %w%s", url, err, client.LastWords())
		}
		feed, err := call.Decode[model.Feed](reply)
		if err != nil {
			return listed, fmt.Errorf("%s: %w", url, err)
		}
		listed.entries = append(listed.entries, feed.Entries...)
		listed.problems = feed.Problems
		if feed.NextOffset == 0 {
			return listed, nil
		}
		args.Offset = feed.NextOffset
	}
}
