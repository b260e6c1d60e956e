package robots

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestAllows(t *testing.T) {
	for _, c := range []struct {
		name, file, path string
		want             bool
	}{
		{"prefix", "User-agent: *\nDisallow: /a", "/ab", false},
		{"as people type it", "\ufeff  USER-AGENT :*  # all\r\n\r\n disallow:/a \r\n", "/a", false},
		{"lone CRs", "User-agent: *\rDisallow: /a\r", "/a", false},
		{"UTF-16", "\xff\xfeU\x00s\x00e\x00r\x00-\x00a\x00g\x00e\x00n\x00t\x00:\x00*\x00\n\x00D\x00i\x00s\x00a\x00l\x00l\x00o\x00w\x00:\x00/\x00", "/a", false},
		{"empty rule", "User-agent: *\nDisallow:", "/a", true},
		{"rule without a group", "Disallow: /", "/a", true},
		{"our group replaces *", "User-agent: *\nDisallow: /\nUser-agent: gopher-mcp\nDisallow:", "/a", true},
		{"our group decides alone", "User-agent: indexer\nDisallow: /\nUser-agent: Gopher-MCP/1.0\nDisallow:", "/a", true},
		{"another group only adds", "User-agent: *\nDisallow: /\nUser-agent: indexer\nDisallow:", "/a", false},
		{"shared group", "User-agent: x\n\nUser-agent: Indexer\nDisallow: /a", "/a", false},
		{"a field ends the agents", "User-agent: indexer\nAllow: /\nUser-agent: x\nDisallow: /a", "/a", true},
		{"escapes and dots", "User-agent: *\nDisallow: /%7Eu/", "/x/%2e%2e/~u/a", false},
	} {
		if _, forbidden := Parse(c.file).Forbids([]string{"indexer"}, []string{c.path}); forbidden == c.want {
			t.Errorf("%s: forbidden is %t", c.name, forbidden)
		}
	}
}

func FuzzRobots(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /a*b$", "/a*b*b$", "/abxb")
	f.Add("", "/*.gmi$", "/a.gmi.bak")
	f.Fuzz(func(t *testing.T, file, rule, path string) {
		Parse(file).Forbids(nil, []string{path})
		if !utf8.ValidString(rule) || !utf8.ValidString(path) {
			return
		}
		pattern, anchored := strings.CutSuffix(rule, "$")
		pattern = "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
		if anchored {
			pattern += "$"
		}
		if want, err := regexp.MatchString(pattern, path); err == nil && !strings.Contains(rule, `\`) && matches(rule, path) != want {
			t.Errorf("%q against %q should be %t", rule, path, want)
		}
	})
}
