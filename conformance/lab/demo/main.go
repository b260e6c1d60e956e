// Command demo starts a Gopher hole and a Gemini capsule on loopback, and browses them
// through a gopher-mcp binary as an MCP host would. It fails if any answer is wrong.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: demo COMMAND... (for example bin/gopher-mcp)")
	}
	if err := run(target.Target{Command: os.Args[1:]}, os.Stdout); err != nil {
		log.Fatal("\nThe demo failed: ", err)
	}
}

func run(server target.Target, out io.Writer) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	hole, err := fake.Start(fake.Config{Protocol: fake.Gopher})
	if err != nil {
		return err
	}
	defer hole.Close()
	capsule, err := fake.Start(fake.Config{Protocol: fake.Gemini})
	if err != nil {
		return err
	}
	defer capsule.Close()
	furnishHole(hole)
	furnishCapsule(capsule)

	home, err := os.MkdirTemp("", "gopher-mcp-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	client, err := server.Connect(ctx, target.Home(home), target.Both("RESPECT_ROBOTS_TXT", "true"), mcpclient.Options{})
	if err != nil {
		return err
	}
	defer client.Close()

	fmt.Fprintf(out, "Talking MCP to %s %s. Both sites are on this machine.\n", client.Server.Info.Name, client.Server.Info.Version)
	t := tour{out: out, client: client, hole: hole, capsule: capsule}
	stops := []func(context.Context) error{
		t.listMenu, t.parseGemtext, t.findPhrase, t.searchSite, t.askLibrary, t.mergeLogs,
	}
	for _, stop := range stops {
		if err := stop(ctx); err != nil {
			return err
		}
	}
	fmt.Fprintln(out, "\nEvery answer was as expected.")
	return nil
}
