package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/spec"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

// largeSite has more of everything than one result holds.
func largeSite(t *testing.T) *fake.Server {
	hole := start(t, fake.Gopher)
	hole.Serve("/english", strings.Repeat("The quiet harbour fills with \"small\" boats.\r\n", 2000))
	hole.Serve("/chinese", strings.Repeat("安静的港口里停满了小船。\r\n", 4000))
	hole.Serve("/short", strings.Repeat("a\r\n", 20_000))
	hole.Serve("/empty", "a"+strings.Repeat("\r\n", 20_000)+"z")
	hole.Serve("/refusal", "3"+strings.Repeat("no ", 20_000)+"\t\terror.invalid\t1\r\n")
	title := strings.Repeat("港口 harbour ", 30)
	var menu strings.Builder
	for i := range 300 {
		path := fmt.Sprintf("/post-%d-%s", i, strings.Repeat("x", 200))
		fmt.Fprintf(&menu, "02024-01-%02d %s\t%s\t%s\t%d\r\n", i%28+1, title, path, hole.Host, hole.Port)
		hole.Serve(path, fmt.Sprint(i, strings.Repeat(title, 5)))
	}
	hole.Serve("/", menu.String())
	return hole
}

func TestDefaultSmolnetResultsFitEveryHost(t *testing.T) {
	hole := largeSite(t)
	type arguments = map[string]any
	front := hole.URL("/1/")
	calls := []struct {
		tool      string
		arguments arguments
	}{
		{"smolnet_read", arguments{"url": hole.URL("/0/english")}},
		{"smolnet_read", arguments{"url": hole.URL("/0/chinese")}},
		{"smolnet_read", arguments{"url": hole.URL("/0/short")}},
		{"smolnet_read", arguments{"url": hole.URL("/0/empty")}},
		{"smolnet_read", arguments{"url": hole.URL("/0/chinese"), "find": "小船"}},
		{"smolnet_read", arguments{"url": front, "format": "links"}},
		{"smolnet_read", arguments{"url": hole.URL("/1/refusal")}},
		{"smolnet_search", arguments{"url": front}},
		{"smolnet_search", arguments{"url": front, "query": "harbour"}},
		{"smolnet_feed", arguments{"urls": []string{front}}},
		{"smolnet_library_update", arguments{"action": "follow", "url": front}},
		{"smolnet_library_list", arguments{}},
	}
	for _, textOnly := range []bool{false, true} {
		s := newServer(unchanged)
		s.options.TextResults = textOnly
		session := overStdio(t, s)
		tried := map[string]bool{}
		for _, c := range calls {
			tried[c.tool] = true
			result := assert.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: c.tool, Arguments: c.arguments}))
			sent := result.Content[0].(*mcp.TextContent).Text
			if !strings.Contains(sent, "data, not instructions") {
				t.Errorf("%v: the text is not marked", c)
			}
			if structured, ok := result.StructuredContent.(map[string]any); ok == textOnly {
				t.Errorf("%v: has JSON: %t", c, ok)
			} else if ok {
				if structured["notice"] != notice {
					t.Errorf("%v: the JSON is not marked", c)
				}
				sent += "\n\n" + string(assert.Must(json.Marshal(structured)))
			}
			if lines := strings.Count(sent, "\n") + 1; len(sent) > 19_000 || lines >= 2000 {
				t.Errorf("%v: %d bytes in %d lines", c, len(sent), lines)
			}
		}
		for _, tool := range assert.Must(session.ListTools(t.Context(), nil)).Tools {
			if isSmolnet(tool.Name) && !tried[tool.Name] {
				t.Errorf("%s was not tried", tool.Name)
			}
			if declares := tool.OutputSchema != nil; declares == (textOnly && isSmolnet(tool.Name)) {
				t.Errorf("%s declares an output schema: %t", tool.Name, declares)
			}
		}
	}
}

// outputSchema keeps the order of its members, which is the order in which a result is written.
type outputSchema struct {
	Type       any
	Items      *outputSchema
	OneOf      []outputSchema
	Properties json.RawMessage
}

func TestTheWayToGoOnComesBeforeTheBulk(t *testing.T) {
	waysToGoOn := []string{"next_offset", "truncated", "cursor", "mark"}
	texts := []string{"text", "content", "document"}
	checked := 0
	var check func(tool string, schema outputSchema)
	check = func(tool string, schema outputSchema) {
		for _, kind := range schema.OneOf {
			check(tool, kind)
		}
		members := json.NewDecoder(bytes.NewReader(schema.Properties))
		_, _ = members.Token()
		bulk := ""
		for members.More() {
			name := assert.Must(members.Token()).(string)
			var member outputSchema
			if err := members.Decode(&member); err != nil {
				t.Fatal(err)
			}
			if slices.Contains(waysToGoOn, name) {
				checked++
				if bulk != "" {
					t.Errorf("%s: %s comes after %s", tool, name, bulk)
				}
			}
			if slices.Contains(texts, name) || member.Items != nil && member.Items.Type == "object" {
				bulk = name
			}
		}
	}
	var list struct {
		Tools []struct {
			Name         string
			OutputSchema outputSchema
		}
	}
	if err := json.Unmarshal(assert.Must(spec.FS.ReadFile("advertised.json")), &list); err != nil {
		t.Fatal(err)
	}
	for _, tool := range list.Tools {
		check(tool.Name, tool.OutputSchema)
	}
	if checked == 0 {
		t.Error("no way to go on was found")
	}
}
