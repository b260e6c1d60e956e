package specs

import "github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"

func init() {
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
}
