package specs

import (
	"fmt"
	"net/http"
	"os/exec"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

func init() {
	registerEnvFiles()
	registerTokens()
	registerEras()
}

// inProject prepares the target to start in a folder whose .env holds content.
func inProject(t *T, content string, args ...string) *exec.Cmd {
	t.Write("project/.env", content)
	cmd := t.Cmd(nil, args...)
	cmd.Dir = t.Home().Path("project")
	return cmd
}

func registerEnvFiles() {
	const shortSelectors = "# Ours\nGOPHER_MAX_SELECTOR_LENGTH=3\n"

	extended("settings/env-file/stray", docsConfiguration, "A ./.env with one of our settings, in any spelling, stops start-up with status 2 and names both flags.", func(t *T) {
		for _, content := range []string{shortSelectors, "export gemini_allowed_hosts=a.invalid\n", "not a line of settings\n" + shortSelectors} {
			t.Value(t.Run(inProject(t, content))).Has(Fields{"Code": 2, "Stdout": "", "Stderr": matching(`(?s)--env-file.*--no-env-file|--no-env-file.*--env-file`)})
		}
	})

	extended("settings/env-file/foreign", docsConfiguration, "A ./.env with only other programs' names does not stop start-up.", func(t *T) {
		session := t.Spawn(inProject(t, "GEMINI_API_KEY=x\nGOPHER_MASCOT=blue\n# GOPHER_CACHE_ENABLED=0\nnot a line of settings\n"), mcpclient.Options{})
		gopher.start(t).reads(session, "/a")
	})

	extended("settings/env-file/ignored", docsConfiguration, "With --no-env-file the file has no effect.", func(t *T) {
		gopher.start(t).reads(t.Spawn(inProject(t, shortSelectors, "--no-env-file"), mcpclient.Options{}), "/longer")
	})

	extended("settings/env-file/read", docsConfiguration, "--env-file reads settings, and the environment wins over them.", func(t *T) {
		session := t.Spawn(inProject(t, shortSelectors+"GOPHER_ALLOW_LOCAL_HOSTS=false\n", "--env-file", ".env"), mcpclient.Options{})
		hole := gopher.start(t)
		hole.reads(session, "/ab")
		hole.fetch(session, "/longer").Fails("INVALID_REQUEST")
	})

	extended("settings/env-file/missing", docsConfiguration, "An --env-file that cannot be read stops start-up with status 2.", func(t *T) {
		t.Value(t.Exec(nil, "--env-file", t.Home().Path("missing.env"))).Has(Fields{"Code": 2, "Stderr": containing("missing.env")})
	})
}

func registerTokens() {
	withToken := func(t *T, transport string) *target.Listener {
		return t.Listen(Settings{"GOPHER_MCP_AUTH_TOKEN": secret}, "--transport", transport)
	}

	extended("http/token/checked", docsSecurity, "With GOPHER_MCP_AUTH_TOKEN, a request without that bearer token is refused with 401.", func(t *T) {
		listener := withToken(t, "streamable-http")
		for _, credentials := range []string{"", "Bearer", "Bearer wrong", "Bearer " + secret[1:], "Bearer " + secret + "x", "Basic " + secret} {
			observed(t, "status for "+credentials, statusOfHandshake(t, listener, "Authorization", credentials), http.StatusUnauthorized)
		}
		for _, version := range []string{mcpclient.Legacy, mcpclient.Modern} {
			gopher.start(t).reads(t.Dial(listener.Origin+"/mcp", mcpclient.Options{Version: version, Token: secret}), "/a")
		}
	})

	extended("http/token/health", docsSecurity, "/health needs no token.", func(t *T) {
		observed(t, "status", t.HTTP(http.MethodGet, withToken(t, "streamable-http").Origin+"/health", "", nil).Status, http.StatusOK)
	})

	extended("http/sse/guarded", docsSecurity, "The SSE transport checks the token, the Host and the Origin too.", func(t *T) {
		url, bearer := withToken(t, "sse").Origin+"/sse", []string{"Bearer " + secret}
		for _, request := range []struct {
			header http.Header
			status int
		}{
			{http.Header{"Authorization": bearer}, http.StatusOK},
			{http.Header{}, http.StatusUnauthorized},
			{http.Header{"Authorization": bearer, "Host": {"rebound.invalid"}}, http.StatusMisdirectedRequest},
			{http.Header{"Authorization": bearer, "Origin": {"https://elsewhere.invalid"}}, http.StatusForbidden},
		} {
			observed(t, fmt.Sprint("status for ", request.header), t.HTTP(http.MethodGet, url, "", request.header).Status, request.status)
		}
	})

	extended("http/origin/lookalikes", docsSecurity, "An origin that is opaque, or only starts like a local one, is refused.", func(t *T) {
		listener := listenStreamable(t)
		for _, origin := range []string{"null", "http://localhost.elsewhere.invalid", "http://127.0.0.1.elsewhere.invalid"} {
			observed(t, "status for "+origin, statusOfHandshake(t, listener, "Origin", origin), http.StatusForbidden)
		}
	})

	extended("http/token/required", docsSecurity, "Without a token, listening beyond loopback stops start-up with status 2.", func(t *T) {
		// The port is taken, so that a target without this rule exposes nothing.
		taken := fmt.Sprint(t.Hole().Port)
		for _, transport := range []string{"streamable-http", "sse"} {
			t.Value(t.Exec(nil, "--transport", transport, "--host", "0.0.0.0", "--port", taken)).Has(Fields{"Code": 2, "Stderr": containing("GOPHER_MCP_AUTH_TOKEN")})
		}
	})

	extended("mcp/policy/no-token", docsSecurity, "The policy resource does not show the token.", func(t *T) {
		session := t.With(Settings{"GOPHER_MCP_AUTH_TOKEN": secret})
		session.Request("resources/read", mcpclient.Params{URI: policyURI}).Has(Fields{"contents.0.text": lacking(secret)})
	})
}

func registerEras() {
	versions := []string{"2024-11-05", "2025-03-26", mcpclient.Legacy, mcpclient.Modern}

	extended("mcp/eras/versions", mcpModern, "Every protocol version from 2024-11-05 to 2026-07-28 can call a tool.", func(t *T) {
		for _, version := range versions {
			session := t.Connect(mcpclient.Options{Version: version})
			observed(t, "version agreed", session.Client().Server.Version, version)
			gopher.start(t).reads(session, "/a")
		}
	})

	extended("mcp/eras/modern-envelope", mcpModern, "In the 2026-07-28 era, discovery names the server, and a result is marked complete and may be an error.", func(t *T) {
		session, hole := t.Connect(mcpclient.Options{Version: mcpclient.Modern}), gopher.start(t)
		t.Value(session.Client().Server).Has(Fields{"supportedVersions": including(mcpclient.Modern), "serverInfo.name": words, "instructions": words})
		t.Value(hole.reads(session, "/a").Reply).Has(Fields{"resultType": "complete", "isError": false})
		t.Value(readURL(session, "nonsense").Reply).Has(Fields{"resultType": "complete", "isError": true})
	})

	extended("mcp/eras/one-url", docsConfiguration, "One HTTP URL serves both eras at once, and can ask a person in each.", func(t *T) {
		url, someone := listenStreamable(t).Origin+"/mcp", &person{answer: confirmed}
		legacy := t.Dial(url, mcpclient.Options{Version: mcpclient.Legacy, Elicit: someone.ask})
		modern := t.Dial(url, mcpclient.Options{Version: mcpclient.Modern, Elicit: someone.ask})
		pinsOf(modern, pinnedHost(legacy), anyFingerprint)
		pinsOf(legacy, pinnedHost(modern), anyFingerprint)
		someone.wasAsked(t, 2)
	})

	for _, tool := range []struct {
		name      string
		arguments []argument
	}{
		{"smolnet_read", []argument{
			{"url", "string", true}, {"format", "string", false}, {"find", "string", false}, {"section", "string", false}, {"input", "string", false},
			{"charset", "string", false}, {"offset", "integer", false}, {"max_chars", "integer", false}, {"refresh", "boolean", false},
		}},
		{"smolnet_search", []argument{{"url", "string", true}, {"query", "string", false}, {"max_pages", "integer", false}, {"max_depth", "integer", false}, {"cursor", "string", false}}},
		{"smolnet_feed", []argument{{"urls", "array", true}, {"since", "string", false}, {"limit", "integer", false}}},
	} {
		extended("mcp/tools/"+tool.name, docsReading, tool.name+" is declared as read-only, with its arguments and a union of kinds.", func(t *T) {
			declared := t.Value(declaration(t, tool.name)).Has(Fields{"title": words, "outputSchema.type": "object", "outputSchema.oneOf": present})
			declared.At("annotations").Has(fetchHints)
			declaresArguments(t, declared.At("inputSchema"), tool.arguments)
		})
	}

	extended("mcp/server/leads-to-read", docsReading, "The instructions lead to smolnet_read, and fit the 2,048 characters that hosts keep.", func(t *T) {
		instructions := t.Client().Server.Instructions
		observed(t, "instructions", instructions, containing("smolnet_read"))
		observed(t, "characters", len([]rune(instructions)), between(1, 2048))
	})
}
