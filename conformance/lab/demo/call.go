package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
)

// ask prints a tool call and makes it. It returns the structured result, which must be
// of Result's kind, and the text that a model would read.
func ask[Result any](ctx context.Context, t tour, purpose, tool string, args call.Arguments) (result Result, text string, err error) {
	encoded, err := json.Marshal(args)
	if err != nil {
		return result, "", err
	}
	fmt.Fprintf(t.out, "\n%s\n> %s %s\n", purpose, tool, encoded)

	reply, err := t.client.Call(ctx, mcpclient.Params{Name: tool, Arguments: args})
	if err != nil {
		return result, "", fmt.Errorf("%s: %w%s", tool, err, t.client.LastWords())
	}
	if result, err = call.Decode[Result](reply); err != nil {
		return result, "", fmt.Errorf("%s: %w", tool, err)
	}
	if len(reply.Content) == 0 {
		return result, "", fmt.Errorf("%s answered without text", tool)
	}
	return result, reply.Content[0].Text, nil
}

// show prints text indented, with long lines folded at a space.
func (t tour) show(text string) {
	const width = 96
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \n")
		for len(line) > width {
			fold := strings.LastIndexByte(line[:width], ' ')
			if fold < width/2 {
				break
			}
			fmt.Fprintln(t.out, "    "+line[:fold])
			line = "  " + line[fold:]
		}
		fmt.Fprintln(t.out, "    "+line)
	}
}

func expect(what string, got []string, want ...string) error {
	if !slices.Equal(got, want) {
		return fmt.Errorf("%s: got %q, want %q", what, got, want)
	}
	return nil
}
