package specs

import (
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	registerRobotsGrammar()
	registerRobotsProbes()
	registerRobotsFailures()
	registerRobotsSettings()
}

func registerRobotsGrammar() {
	onBoth(standard, "robots/disallow", robotsSpec, "By default a disallowed path is BLOCKED_BY_ROBOTS and is not requested.", func(t *T, s *site) {
		s.policy(disallowPrivate)
		s.fetch(t.With(obeyingRobots), "/private").Hides("RESPECT_ROBOTS_TXT").Fails("BLOCKED_BY_ROBOTS")
		s.enforces(t, t.With(obeyingRobots), []string{"/private/a", "/private2"}, []string{"/public", "/Private"})
	})

	for _, rule := range []struct {
		protocol         protocol
		id, rule, policy string
		refused, allowed []string
	}{
		{gemini, "syntax", "Field names and agents may be in any case, and # starts a comment.",
			"# Ours\r\nUSER-AGENT: Gopher-MCP # that one\r\ndisallow: /a # not here\r\n#Disallow: /b\r\n", []string{"/a"}, []string{"/b"}},
		{gemini, "shared-group", "Consecutive agent lines share their rules, and repeated groups merge.",
			"User-agent: gopher-mcp\nUser-agent: other\nDisallow: /a\nUser-agent: other\nDisallow: /b\n" + groupFor("gopher-mcp", "/c"), []string{"/a", "/c"}, []string{"/b"}},
		{gemini, "own-group", "A group for gopher-mcp replaces the one for *, even if it is empty.",
			groupFor("*", "/") + groupFor("gopher-mcp", ""), nil, []string{"/a"}},
		{gemini, "virtual-agents", "Rules for webproxy and indexer apply. Those for archiver and researcher do not.",
			groupFor("webproxy", "/a") + groupFor("indexer", "/b") + groupFor("archiver", "/c") + groupFor("researcher", "/d"), []string{"/a", "/b"}, []string{"/c", "/d"}},
		{gopher, "other-agents", "Rules for veronica, or for a part of our name, do not apply.",
			groupFor("veronica", "/a") + groupFor("gopher", "/b") + groupFor("*", "/c"), []string{"/c"}, []string{"/a", "/b"}},
		{gemini, "ai-agents", "Rules for AI crawlers add to the others.",
			groupFor("*", "/a") + groupFor("GPTBot", "/b") + groupFor("ClaudeBot", "/c"), []string{"/a", "/b", "/c"}, []string{"/d"}},
		{gemini, "allow-ignored", "Allow lines mean nothing.",
			disallowPrivate + "Allow: /private/open\n", []string{"/private/open"}, []string{"/a"}},
		{gemini, "wildcards", "In a rule, * matches anything and a final $ ends the path.",
			groupFor("*", "/*.zip$"), []string{"/files/a.zip"}, []string{"/files/a.zip.txt", "/files/azip"}},
		{gemini, "disguised-path", "Neither escapes nor dot segments get round a rule.",
			disallowPrivate + "Disallow: /%7Euser\n", []string{"/%70rivate", "/a/../private", "/~user"}, []string{"/a"}},
		{gemini, "query-not-matched", "Rules are not matched against the query.",
			groupFor("*", "/*private"), []string{"/a/private"}, []string{"/a?private"}},
		{gopher, "with-item-type", "A rule may be written with the item type before the selector.",
			groupFor("*", "/0/a") + groupFor("*", "0/b") + groupFor("*", "/1/c"), []string{"/a", "/b"}, []string{"/c"}},
		{gopher, "junk", "A reply that is no policy has no rules.", "3Not found\t\terror.invalid\t1\r\n.\r\n", nil, []string{"/a"}},
	} {
		standard(string(rule.protocol.name)+"/robots/"+rule.id, pythonServer, rule.rule, func(t *T) {
			s := rule.protocol.start(t)
			s.policy(rule.policy)
			s.enforces(t, t.With(obeyingRobots), rule.refused, rule.allowed)
			s.probedOnce(t)
		})
	}

	standard("gopher/robots/leading-slash", pythonServer, "A policy is found under the selector /robots.txt.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("robots.txt", menuOf("3Not found\t\terror.invalid\t1"))
		hole.Serve("/robots.txt", disallowPrivate)
		hole.enforces(t, t.With(obeyingRobots), []string{"/private"}, []string{"/a"})
	})

	standard("gemini/robots/request-info", pythonServer, "A refusal names the host, port and path, and not the query.", func(t *T) {
		capsule := gemini.start(t)
		capsule.policy(disallowPrivate)
		capsule.fetch(t.With(obeyingRobots), "/private?"+secret).Hides(secret).Fails("BLOCKED_BY_ROBOTS").At("request_info").Has(Fields{
			"url": capsule.URL("/private"), "timestamp": justNow, "host": capsule.Host, "port": capsule.Port, "path": "/private", "tls_version": absent,
		})
	})
}

func registerRobotsProbes() {
	onBoth(standard, "robots/probed-once", pythonServer, "Callers share one probe, and neither a later fetch nor refresh repeats it.", func(t *T, s *site) {
		s.onRobots(fake.Delay(50*time.Millisecond), fake.Send(s.header+disallowPrivate))
		s.batch(t.With(obeyingRobots), []string{"/a", "/b", "/private"}).Has(Fields{"result.*.kind": []string{s.textKind, s.textKind, "error"}})
		s.reads(t.With(obeyingRobots), "/a", refresh)
		s.probedOnce(t)
	})

	onBoth(standard, "robots/per-port", pythonServer, "Each port has its own policy.", func(t *T, s *site) {
		s.policy(disallowPrivate)
		s.fetch(t.With(obeyingRobots), "/private").Fails("BLOCKED_BY_ROBOTS")
		s.start(t).reads(t.With(obeyingRobots), "/private")
	})

	standard("gopher/robots/not-fetchable", pythonServer, "An item that cannot be fetched causes no probe.", func(t *T) {
		hole := t.Hole()
		t.With(obeyingRobots).Gopher(hole.URL("/8")).Fails("NOT_FETCHABLE")
		t.Untouched(hole)
		gopher.works(t)
	})

	standard("gemini/robots/no-policy", pythonServer, "A 5x, a redirect, a prompt, a certificate request or a binary means that there are no rules.", func(t *T) {
		for _, reply := range []string{"51 No\r\n", "31 /elsewhere\r\n", "10 Q\r\n", "60 Who\r\n", "20 image/png\r\n" + disallowPrivate} {
			capsule := gemini.start(t)
			capsule.onRobots(fake.Send(reply))
			capsule.reads(t.With(obeyingRobots), "/private")
			t.Asked(capsule.Server, "/robots.txt", "/private")
		}
	})

	standard("gemini/robots/any-text", pythonServer, "A policy served as gemtext counts, however much longer than a window it is.", func(t *T) {
		capsule := gemini.start(t)
		capsule.onRobots(fake.Send(gemtextHeader + strings.Repeat("# padding\n", windowChars) + disallowPrivate))
		capsule.enforces(t, t.With(obeyingRobots), []string{"/private"}, []string{"/a"})
	})
}

func registerRobotsFailures() {
	standard("gemini/robots/unavailable", pythonServer, "A 4x for robots.txt is ROBOTS_UNAVAILABLE, and is not asked for again at once.", func(t *T) {
		capsule := gemini.start(t)
		capsule.onRobots(fake.Send("41 Down\r\n"))
		for range 2 {
			capsule.fetch(t.With(obeyingRobots), "/a").Fails("ROBOTS_UNAVAILABLE").Has(Fields{"request_info.path": "/a"})
		}
		t.Asked(capsule.Server, "/robots.txt")
	})

	standard("gemini/robots/broken-capsule", pythonServer, "When the probe breaks off, a batch probes once and fetches nothing, and no rule is blamed.", func(t *T) {
		capsule := gemini.start(t)
		capsule.onRobots(fake.Reset())
		for _, result := range capsule.batch(t.With(obeyingRobots), []string{"/a", "/b", "/c"}).Has(Fields{"result": ofLength(3)}).List("result") {
			result.Fails("ROBOTS_UNAVAILABLE", "FETCH_ERROR", "TLS_ERROR")
		}
		t.Asked(capsule.Server, "/robots.txt")
	})

	standard("gopher/robots/broken-probe", pythonServer, "When the probe breaks off, the fetch goes ahead, and the next one does not probe again.", func(t *T) {
		hole := gopher.start(t)
		hole.onRobots(fake.Reset())
		hole.reads(t.With(obeyingRobots), "/a")
		hole.reads(t.With(obeyingRobots), "/b")
		hole.probedOnce(t)
	})

	standard("gemini/robots/own-fault", pythonServer, "A name that does not resolve keeps its own code when the probe meets it.", func(t *T) {
		t.With(obeyingRobots).Gemini("gemini://" + unresolvable + "/").Fails("DNS_ERROR")
		gemini.works(t)
	})

	standard("gemini/robots/slow-down", pythonServer, "After a 44 for robots.txt, its own wait replaces the general pause.", func(t *T) {
		session, capsule := t.Start(obeyingRobots), gemini.start(t)
		capsule.onRobots(fake.Send("44 0.2\r\n"))
		capsule.fetch(session, "/a").Fails("ROBOTS_UNAVAILABLE")
		capsule.policy("")
		time.Sleep(300 * time.Millisecond)
		capsule.reads(session, "/a")
	})
}

func registerRobotsSettings() {
	onBoth(standard, "robots/off", docsConfiguration, "With RESPECT_ROBOTS_TXT=false there is no probe.", func(t *T, s *site) {
		s.policy(disallowPrivate)
		s.reads(t.Session, "/private")
		t.Asked(s.Server, "/private")
	})

	onBoth(standard, "robots/ai-agents-off", docsConfiguration, "ROBOTS_HONOR_AI_TOKENS=false ignores only the rules for AI crawlers.", func(t *T, s *site) {
		s.policy(groupFor("*", "/a") + groupFor("GPTBot", "/b"))
		s.enforces(t, t.With(obeyingRobots, both("ROBOTS_HONOR_AI_TOKENS", "false")), []string{"/a"}, []string{"/b"})
	})

	onBoth(standard, "robots/oversize", pythonServer, "An oversize policy is used as far as its last whole line.", func(t *T, s *site) {
		padding := strings.Repeat("#", 1024-len(s.header+disallowPrivate+"\nDisallow: /"))
		s.policy(disallowPrivate + padding + "\nDisallow: /cut-in-the-middle\n")
		s.enforces(t, t.With(obeyingRobots, both("MAX_RESPONSE_SIZE", "1024")), []string{"/private"}, []string{"/a"})
	})

	standard("gemini/robots/denied-type", pythonServer, "The media type deny list does not hide the policy.", func(t *T) {
		capsule := gemini.start(t)
		capsule.onRobots(fake.Send(gemtextHeader + disallowPrivate))
		capsule.enforces(t, t.With(obeyingRobots, gemini.setting("DENIED_MIME_TYPES", "text/gemini")), []string{"/private"}, []string{"/a"})
	})

	standard("gemini/robots/no-pause", docsConfiguration, "With ROBOTS_FAILURE_BACKOFF_SECONDS=0 a failed probe is tried again at once.", func(t *T) {
		session, capsule := t.With(obeyingRobots, both("ROBOTS_FAILURE_BACKOFF_SECONDS", "0")), gemini.start(t)
		capsule.onRobots(fake.Send("41 Down\r\n"))
		capsule.fetch(session, "/a").Fails("ROBOTS_UNAVAILABLE")
		capsule.policy("")
		capsule.reads(session, "/a")
	})

	standard("gemini/robots/expiry", pythonServer, "An expired policy is fetched again and covers cached pages too. If that fails, the old one holds.", func(t *T) {
		session := t.With(obeyingRobots, both("ROBOTS_CACHE_TTL_SECONDS", "1"))
		changing, failing := gemini.start(t), gemini.start(t)
		changing.reads(session, "/private")
		failing.policy(disallowPrivate)
		failing.reads(session, "/a")

		changing.policy(disallowPrivate)
		failing.onRobots(fake.Send("41 Down\r\n"))
		time.Sleep(1100 * time.Millisecond)
		changing.fetch(session, "/private").Fails("BLOCKED_BY_ROBOTS")
		failing.fetch(session, "/private").Fails("BLOCKED_BY_ROBOTS")
		failing.reads(session, "/b")
	})
}
