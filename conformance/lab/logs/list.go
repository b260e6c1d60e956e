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
}

// trial is a site that is being served, and the home of the processes that read it.
type trial struct {
	served *fake.Server
	url    string
	home   string
}

func startTrial(s site) (*trial, error) {
	protocol, start, _ := strings.Cut(s.Start, ":")
	served, err := folder.Serve(fake.Protocol(protocol), filepath.Join(*sitesDir, s.Folder), s.Home)
	if err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp("", "gopher-mcp-logs")
	return &trial{served: served, url: served.URL(start), home: home}, err
}

func (t *trial) close() {
	t.served.Close()
	_ = os.RemoveAll(t.home)
}

// with runs work on a new process of the binary.
func (t *trial) with(binary string, work func(context.Context, *mcpclient.Client) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	onlyLoopback := target.Both("ALLOWED_HOSTS", t.served.Host) // the sites link to real hosts
	client, err := target.Target{Command: []string{binary}}.Connect(ctx, target.Home(t.home), onlyLoopback, mcpclient.Options{})
	if err != nil {
		return err
	}
	defer client.Close()
	if err := work(ctx, client); err != nil {
		return fmt.Errorf("%s: %w%s", t.url, err, client.LastWords())
	}
	return nil
}

// list asks for all of the site's posts.
func (t *trial) list(binary string) (listed listing, err error) {
	err = t.with(binary, func(ctx context.Context, client *mcpclient.Client) error {
		listed, err = listAll(ctx, client, call.Arguments{URLs: []string{t.url}, Since: "1900"})
		return err
	})
	return listed, err
}

// upgrade follows the site with one binary, and returns what the other then finds unread.
func (t *trial) upgrade(from, to string) (unread listing, err error) {
	err = t.with(from, func(ctx context.Context, client *mcpclient.Client) error {
		follow := call.Arguments{Action: "follow", URL: t.url}
		_, err := client.Call(ctx, mcpclient.Params{Name: "smolnet_library_update", Arguments: follow})
		return err
	})
	if err != nil {
		return unread, err
	}
	err = t.with(to, func(ctx context.Context, client *mcpclient.Client) error {
		unread, err = listAll(ctx, client, call.Arguments{})
		return err
	})
	return unread, err
}

func listAll(ctx context.Context, client *mcpclient.Client, args call.Arguments) (listed listing, err error) {
	for {
		reply, err := client.Call(ctx, mcpclient.Params{Name: "smolnet_feed", Arguments: args})
		if err != nil {
			return listed, err
		}
		feed, err := call.Decode[model.Feed](reply)
		if err != nil {
			return listed, err
		}
		listed.entries = append(listed.entries, feed.Entries...)
		listed.problems = feed.Problems
		if feed.NextOffset == 0 {
			return listed, nil
		}
		args.Offset = feed.NextOffset
	}
}
