//go:build hosts && linux

package hosts

import "fmt"

// host is how to run one MCP host with no account. In its settings, $MODEL stands for the scripted model's URL.
type host struct {
	// name is its command, and its folder in pinned/.
	name string
	// program is a pattern for the installed program, below node_modules.
	program string
	speaks  api
	// asks is set if it offers to put our questions to the user.
	asks  bool
	env   []string
	files map[string]string // by their paths below the home
	// sessions are the ways to run it that must all pass.
	sessions []session
}

// session is one run of a host, with no one at the keyboard.
type session struct {
	name    string
	command string
	// call writes a call of one of our tools as this session's model would.
	call func(tool, arguments string) toolCall
	// withoutFlag takes --text-results out of the README's line.
	withoutFlag bool
}

func prefixed(prefix string) func(tool, arguments string) toolCall {
	return func(tool, arguments string) toolCall { return toolCall{prefix + tool, arguments} }
}

func scripted(tool, arguments string) toolCall {
	return toolCall{arguments: fmt.Sprintf("text(await tools.mcp__smolnet__%s(%s))", tool, arguments)}
}

func withAndWithoutFlag(command, prefix string) []session {
	return []session{
		{name: "readme", command: command, call: prefixed(prefix)},
		{name: "no-flag", command: command, call: prefixed(prefix), withoutFlag: true},
	}
}

var hosts = []host{
	{
		name:    "claude",
		program: "@anthropic-ai/claude-code-linux-*/claude",
		speaks:  messages,
		asks:    true,
		env: []string{
			"ANTHROPIC_BASE_URL=$MODEL", "ANTHROPIC_API_KEY=made-up",
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1",
		},
		sessions: withAndWithoutFlag("claude -p go --allowedTools mcp__smolnet", "mcp__smolnet__"),
	},
	{
		name:    "copilot",
		program: "@github/copilot-linux-*/copilot",
		speaks:  chat,
		asks:    true,
		env: []string{
			"COPILOT_PROVIDER_BASE_URL=$MODEL/v1", "COPILOT_PROVIDER_API_KEY=made-up", "COPILOT_MODEL=gpt-4.1",
			"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
		},
		sessions: withAndWithoutFlag("copilot -p go --allow-tool smolnet", "smolnet-"),
	},
	{
		name:    "codex",
		program: ".bin/codex",
		speaks:  responses,
		asks:    true,
		env:     []string{"SCRIPTED_KEY=made-up"},
		files: map[string]string{".codex/config.toml": `
			model_provider = "scripted"
			check_for_update_on_startup = false
			analytics = { enabled = false }
			features = { plugins = false, apps = false }
			[model_providers.scripted]
			name = "scripted"
			base_url = "$MODEL/v1"
			env_key = "SCRIPTED_KEY"
			wire_api = "responses"`,
		},
		sessions: []session{
			{name: "readme", command: codexExec + " go", call: scripted},
			{name: "gpt-5.5", command: codexExec + " --model gpt-5.5 go", call: prefixed("")},
		},
	},
	{
		name:    "gemini",
		program: ".bin/gemini",
		speaks:  generateContent,
		env:     []string{"GOOGLE_GEMINI_BASE_URL=$MODEL", "GEMINI_API_KEY=made-up"},
		files: map[string]string{
			".gemini/settings.json": `{
				"security": {"auth": {"selectedType": "gemini-api-key"}},
				"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
				"privacy": {"usageStatisticsEnabled": false},
				"telemetry": {"enabled": false}
			}`,
			".gemini/trustedFolders.json": `{"$HOME/project": "TRUST_FOLDER"}`,
		},
		sessions: []session{{
			name:    "readme",
			command: "gemini --model gemini-2.5-pro --approval-mode yolo --prompt go",
			call:    prefixed("mcp_smolnet_"),
		}},
	},
	{
		name:    "opencode",
		program: "opencode-linux-*/bin/opencode",
		speaks:  chat,
		env: []string{
			"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
			"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
		},
		files: map[string]string{"project/opencode.json": `{
			"model": "scripted/m",
			"provider": {"scripted": {
				"npm": "@ai-sdk/openai-compatible",
				"options": {"baseURL": "$MODEL/v1", "apiKey": "made-up"},
				"models": {"m": {}}
			}}
		}`},
		sessions: []session{{name: "readme", command: "opencode run go", call: prefixed("smolnet_")}},
	},
}

const codexExec = `codex exec --skip-git-repo-check --config 'mcp_servers.smolnet.default_tools_approval_mode="approve"'`
