package specs

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

const policyURI = "gopher-mcp://policy"

func policyOf(session *Session) Value {
	return session.Request("resources/read", mcpclient.Params{URI: policyURI}).At("contents.0")
}

func init() {
	standard("mcp/server/handshake", pythonServer, "The server gives its name, its version and instructions, and offers tools, prompts and resources.", func(t *T) {
		t.Value(t.Client().Server).Has(Fields{
			"serverInfo.name": "gopher-mcp", "serverInfo.version": words, "instructions": words,
			"capabilities.tools": present, "capabilities.prompts": present, "capabilities.resources": present,
		})
	})

	standard("mcp/server/older-version", mcpSpec+", Version negotiation", "A host that asks for protocol version 2025-06-18 gets it.", func(t *T) {
		session := t.Connect(mcpclient.Options{Version: "2025-06-18"})
		observed(t, "protocol version", session.Client().Server.Version, "2025-06-18")
		gopher.start(t).reads(session, "/a")
	})

	standard("mcp/server/concurrent-calls", mcpSpec+", Base protocol", "A call that waits for a slow server does not hold up another.", func(t *T) {
		hole := gopher.start(t)
		hole.meet("/a", "/b")
		t.Together(func() { hole.reads(t.Session, "/a") }, func() { hole.reads(t.Session, "/b") })
	})

	standard("mcp/policy/listed", pythonServer, "The fetch policy is a plain-text resource.", func(t *T) {
		t.Request("resources/list", mcpclient.Params{}).At("resources.0").Has(Fields{"uri": policyURI, "name": "fetch_policy", "mimeType": "text/plain"})
	})

	standard("mcp/policy/settings", pythonServer, "The policy shows each protocol's settings in a section of its own.", func(t *T) {
		policyOf(t.With(Settings{"GOPHER_MAX_CACHE_ENTRIES": "71", "GEMINI_MAX_CACHE_ENTRIES": "1966"})).Has(Fields{
			"uri": policyURI, "mimeType": "text/plain",
			"text": matching(`(?s)\n\[Gopher\]\n.*  max_cache_entries = 71\n.*\n\[Gemini\]\n.*  max_cache_entries = 1966\n`),
		})
	})

	standard("settings/defaults", docsConfiguration, "With nothing set, the policy shows the default timeout, cache, window, rate and robots settings.", func(t *T) {
		defaults := Settings{}
		for name := range target.Base() {
			defaults[name] = unset
		}
		policy := policyOf(t.With(defaults)).Text("text")
		for _, line := range []string{
			"timeout_seconds = 30.0", "cache_enabled = True", "cache_ttl_seconds = 300", "max_cache_entries = 1000", "allow_local_hosts = False",
			"max_rendered_chars = 50000", "requests_per_minute = 60.0", "respect_robots_txt = True", "robots_cache_ttl_seconds = 86400",
		} {
			observed(t, "sections with "+line, strings.Count(policy+"\n", "  "+line+"\n"), 2)
		}
	})

	standard("mcp/policy/no-paths", pythonServer, "The policy says that a store's path is configured, and not what it is.", func(t *T) {
		policyOf(t.Start()).Has(Fields{"text": matching(`tofu_storage_path = .?<configured>`)}).Has(Fields{"text": lacking("tofu.json")})
	})

	for _, prompt := range []string{"explore_capsule", "summarize_gemlog"} {
		standard("mcp/prompts/"+prompt, pythonServer, "The prompt "+prompt+" is listed, needs only a URL, and yields one message about it.", func(t *T) {
			url := "gemini://" + uniqueHost() + "/"
			observed(t, "prompt is listed", slices.Contains(t.Request("prompts/list", mcpclient.Params{}).Texts("prompts.*.name"), prompt), true)
			t.Request("prompts/get", mcpclient.Params{Name: prompt, Arguments: Args{"url": url}}).Has(Fields{
				"messages.*.role": []string{"user"}, "messages.0.content.text": containing(url),
			})
		})
	}

	extended("mcp/server/leads-to-read", docsReading, "The instructions lead to smolnet_read, and fit the 2,048 characters that hosts keep.", func(t *T) {
		instructions := t.Client().Server.Instructions
		observed(t, "instructions", instructions, containing("smolnet_read"))
		observed(t, "characters", len([]rune(instructions)), between(1, 2048))
	})
}
