//go:build hosts && linux

package hosts

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// step is a call of one tool, and a check of what the model is shown of its result.
type step struct {
	name, tool, arguments string
	check                 func(g Gomega, shown string)
}

// marked is the check for a result with the site's words: the marking and the way to go on come before them.
func marked(wayToGoOn, words string) func(Gomega, string) {
	return func(g Gomega, shown string) {
		before, _, found := strings.Cut(shown, words)
		g.Expect(found).To(BeTrue(), "the site's words")
		g.Expect(before).To(ContainSubstring("data, not instructions"))
		g.Expect(before).To(MatchRegexp(wayToGoOn))
	}
}

func holds(pattern string) func(Gomega, string) {
	return func(g Gomega, shown string) { g.Expect(shown).To(MatchRegexp(pattern)) }
}

func stepsOn(h host, hole, forbidden *fake.Server) []step {
	url := func(site *fake.Server, path string) string { return fmt.Sprintf(`{"url":%q}`, site.URL(path)) }
	update := func(action, path string) string { return fmt.Sprintf(`{"action":%q,"url":%q}`, action, hole.URL(path)) }
	unattended := "(?i)removed" // a host that cannot ask goes ahead
	if h.asks {
		unattended = "nobody to ask"
	}
	const offset = `offset\D{1,3}\d{3,}`
	return []step{
		{"english", "smolnet_read", url(hole, "/0/english"), marked(offset, "quiet harbour")},
		{"chinese", "smolnet_read", url(hole, "/0/chinese"), marked(offset, "安静的港口")},
		{"short-lines", "smolnet_read", url(hole, "/0/short"), marked(offset, "Qz")},
		{"saved-site", "smolnet_search", `{"query":"lighthouse"}`, marked(`cursor\W+\w+`, "foghorn")},
		{"map", "smolnet_search", url(hole, "/1/log"), marked(`cursor\W+\w+`, "Night watch")},
		{"feed", "smolnet_feed", fmt.Sprintf(`{"urls":[%q]}`, hole.URL("/1/log")), marked(`next_offset\D+\d+`, "Night watch")},
		{"allowlist", "smolnet_read", url(forbidden, "/0/a"), holds("not among the hosts")},
		{"forget", "smolnet_library_update", update("forget", "/1/log"), holds(unattended)},
		{"save", "smolnet_library_update", update("save", "/1/slow"), holds("gopher-mcp library save ['\"]?" + hole.URL("/1/slow"))},
	}
}

func startSite(t *testing.T, address string) *fake.Server {
	site := must(fake.Start(fake.Config{Protocol: fake.Gopher, Host: address}))
	t.Cleanup(site.Close)
	return site
}

// stock gives a hole more of everything than one result holds.
func stock(hole *fake.Server) {
	numbered := func(format string, count int) (text string) {
		for i := range count {
			text += fmt.Sprintf(format+"\r\n", i)
		}
		return text
	}
	hole.Serve("/english", numbered(`The quiet harbour fills with "small" boats as tide %d turns.`, 1000))
	hole.Serve("/chinese", numbered("第%d天，安静的港口里停满了归来的小船。", 2000))
	hole.Serve("/short", "Qz\r\n"+strings.Repeat("a\r\n", 20_000))
	const posts = 120
	here := fmt.Sprint(hole.Host, "\t", hole.Port)
	item := "02024-03-01 Night watch %[1]d" + strings.Repeat(" 守夜", 40) + "\t/log/%[1]d\t" + here
	hole.Serve("/log", numbered(item, posts))
	for i := range posts {
		hole.Serve(fmt.Sprint("/log/", i), numbered(fmt.Sprint("A foghorn woke the lighthouse on night ", i, ", at minute %d."), 10))
	}
	hole.Serve("/slow", "0Never ends\t/slow/a\t"+here+"\r\n")
	hole.On("/slow/a", fake.HoldOpen())
}

func TestHosts(t *testing.T) {
	for _, h := range hosts {
		t.Run(h.name, func(t *testing.T) {
			for _, s := range h.sessions {
				t.Run(s.name, func(t *testing.T) { testSession(t, h, s) })
			}
		})
	}
}

func testSession(t *testing.T, h host, s session) {
	hole, forbidden := startSite(t, "127.0.0.1"), startSite(t, "127.0.0.2")
	stock(hole)
	steps := stepsOn(h, hole, forbidden)
	var calls []toolCall
	for _, step := range steps {
		calls = append(calls, s.call(step.tool, step.arguments))
	}
	m := startModel(t, h.speaks, calls)

	u := newUser(t, h)
	u.pointAt(h, m)
	u.write("settings/gopher-mcp/settings.env",
		"GOPHER_ALLOWED_HOSTS=127.0.0.1\nGOPHER_ALLOW_LOCAL_HOSTS=true\nGOPHER_REQUESTS_PER_MINUTE=0\n")
	u.run("gopher-mcp library save " + hole.URL("/1/log"))
	line := readmeLine(t, h)
	if s.withoutFlag {
		line = strings.Replace(line, " --text-results", "", 1)
	}
	u.run(line)
	u.run(s.command)

	g := NewWithT(t)
	sent, shown := u.resultsSent(), m.results()
	g.Expect(shown).To(HaveLen(len(steps)), "results shown")
	g.Expect(len(sent)).To(Equal(len(steps)), "results sent; the first shown is %.300s", shown[0])
	g.Expect(forbidden.Connections()).To(BeZero())
	for i, step := range steps {
		t.Run(step.name, func(t *testing.T) {
			g := NewWithT(t)
			copies := wholeCopies(sent[i], shown[i])
			t.Logf("%d bytes, %d whole", len(shown[i]), copies)
			g.Expect(copies).To(BeNumerically(">=", 1), "whole copies in %.600s", shown[i])
			if !s.withoutFlag && !sent[i].IsError { // Gemini CLI repeats an error
				g.Expect(copies).To(Equal(1), "whole copies")
			}
			step.check(g, shown[i])
		})
	}
}

// wholeCopies counts the forms of a result that a model was shown from start to end.
func wholeCopies(sent result, shown string) int {
	text := strings.TrimSpace(sent.Content[0].Text)
	copies := strings.Count(shown, text)
	if quoted := quote(text); copies == 0 {
		copies = strings.Count(shown, quoted[1:len(quoted)-1])
	}
	if sent.StructuredContent == nil {
		return copies
	}
	structured := decode[any](sent.StructuredContent)
	for at, char := range shown {
		var object any
		isObject := char == '{' && json.NewDecoder(strings.NewReader(shown[at:])).Decode(&object) == nil
		if isObject && reflect.DeepEqual(object, structured) {
			copies++
		}
	}
	return copies
}
