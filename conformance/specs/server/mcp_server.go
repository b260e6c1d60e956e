package server

import (
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

const policyURI = "gopher-mcp://policy"

func policyOf(session *Session) Value {
	return session.Request("resources/read", mcpclient.Params{URI: policyURI}).At("contents.0")
}

var _ = Describe("The MCP server", Section("standard/server.md#handshake"), func() {
	It("The server gives its name, its version and instructions, and offers tools, prompts and resources.",
		ID("mcp/server/handshake"), Standard, func() {
			Expect(Client.Raw().Server).To(Have(Fields{
				"serverInfo.name":        "gopher-mcp",
				"serverInfo.version":     Words,
				"instructions":           Words,
				"capabilities.tools":     Present,
				"capabilities.prompts":   Present,
				"capabilities.resources": Present,
			}))
		})

	It("A host that asks for protocol version 2025-06-18 gets it.",
		ID("mcp/server/older-version"), Standard, func() {
			session := ConnectAs(mcpclient.Options{Version: "2025-06-18"})
			Expect(session.Raw().Server.Version).To(Equal("2025-06-18"), "protocol version")
			Gopher.Start().Reads(session, "/a")
		})

	It("A call that waits for a slow server does not hold up another.",
		ID("mcp/server/concurrent-calls"), Standard, func() {
			hole := Gopher.Start()
			hole.Meet("/a", "/b")
			Together(func() { hole.Reads(Client, "/a") }, func() { hole.Reads(Client, "/b") })
		})

	It("The fetch policy is a plain-text resource.",
		ID("mcp/policy/listed"), Standard, Section("standard/server.md#policy"), func() {
			resources := Client.Request("resources/list", mcpclient.Params{}).List("resources")
			policy := Fields{"uri": policyURI, "name": "fetch_policy", "mimeType": "text/plain"}
			Expect(resources).To(ContainElement(Have(policy)))
		})

	It("The policy shows each protocol's settings in a section of its own.",
		ID("mcp/policy/settings"), Standard, Section("standard/server.md#policy"), func() {
			policy := policyOf(WithSettings(Settings{
				"GOPHER_MAX_CACHE_ENTRIES": "71",
				"GEMINI_MAX_CACHE_ENTRIES": "1966",
			}))
			Expect(policy).To(Have(Fields{
				"uri":      policyURI,
				"mimeType": "text/plain",
				"text": MatchRegexp(`(?s)\n\[Gopher\]\n.*  max_cache_entries = 71\n.*` +
					`\n\[Gemini\]\n.*  max_cache_entries = 1966\n`),
			}))
		})

	DescribeTable("With nothing set, the policy shows the default timeout, cache, window, rate and robots settings.",
		ID("settings/defaults"), Standard, Section("standard/settings.md#defaults"),
		func(line string) {
			defaults := Settings{}
			for name := range target.Base() {
				defaults[name] = Unset
			}
			policy := policyOf(WithSettings(defaults)).Text("text")
			shown := regexp.MustCompile(`(?im)^  `+line+`(\.0)?$`).FindAllString(policy, -1)
			Expect(shown).To(HaveLen(2), "sections with "+line)
		},
		EntryDescription("%v"),
		Entry(nil, "timeout_seconds = 30"),
		Entry(nil, "cache_enabled = True"),
		Entry(nil, "cache_ttl_seconds = 300"),
		Entry(nil, "max_cache_entries = 1000"),
		Entry(nil, "allow_local_hosts = False"),
		Entry(nil, "max_rendered_chars = 50000"),
		Entry(nil, "requests_per_minute = 60"),
		Entry(nil, "respect_robots_txt = True"),
		Entry(nil, "robots_cache_ttl_seconds = 86400"),
	)

	It("The policy says that a store's path is configured, and not what it is.",
		ID("mcp/policy/no-paths"), Standard, Section("standard/server.md#policy"), func() {
			Expect(policyOf(StartTarget())).To(Have(Fields{"text": MatchRegexp(`tofu_storage_path = .?<configured>`)},
				Fields{"text": Not(ContainSubstring("tofu.json"))}))
		})

	DescribeTable("Prompts", ID("mcp/prompts"), Standard, Section("standard/server.md#prompts"),
		func(prompt string) {
			url := "gemini://" + UniqueHost() + "/"
			reply := Client.Request("prompts/list", mcpclient.Params{})
			Expect(reply).To(Have(Fields{"prompts.*.name": ContainElement(prompt)}))
			reply = Client.Request("prompts/get", mcpclient.Params{Name: prompt, Arguments: Args{"url": url}})
			Expect(reply).To(Have(Fields{
				"messages.*.role":         []string{"user"},
				"messages.0.content.text": ContainSubstring(url),
			}))
		},
		Entry("The prompt explore_capsule is listed, needs only a URL, and yields one message about it.",
			ID("explore_capsule"), "explore_capsule"),
		Entry("The prompt summarize_gemlog is listed, needs only a URL, and yields one message about it.",
			ID("summarize_gemlog"), "summarize_gemlog"),
	)

	It("The instructions lead to smolnet_read, and fit the 2,048 characters that hosts keep.",
		ID("mcp/server/leads-to-read"), Extended, Source(DocsReading), func() {
			instructions := Client.Raw().Server.Instructions
			Expect(instructions).To(ContainSubstring("smolnet_read"), "instructions")
			Expect(len([]rune(instructions))).To(BeBetween(1, 2048), "characters")
		})
})
