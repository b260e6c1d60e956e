package feed_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
)

var firstRelease = flag.String("first-release", "", "write "+firstLibrary+" anew with this binary of the first release")

// firstLibrary follows the logs below. Their keys include the servers' ports, so a proxy leads those to the fakes.
const (
	firstLibrary   = "testdata/format1.db"
	capsuleAddress = "127.0.0.1:19651"
	holeAddress    = "127.0.0.1:19652"
)

// A changingLog is a page whose NEW stands for the lines that are added to it.
type changingLog struct{ path, page, line string }

var changingLogs = []changingLog{
	{"/log/index.gmi", "NEW=> t%C3%A9.gmi 2024-01-02 Tea\n=> a/ Jam (03/04/2023)\n", "=> WORD.gmi 2020-01-01 WORD link\n"},
	{"/tiny", "NEW## 2024-01-02 10:00 CET\nTea\n=> a A\n## 2024-01-01\nJam\n## 2024-01-01\nCake\n", "## 2024-01-01\nWORD entry\n"},
	{"/twtxt", "# nick = a\n2024-01-02T10:00:00+01:00\tTea\nNEW", "2024-01-02T10:00:00+01:00\tWORD line\n"},
	{"/undated", "NEW=> a A\n", "=> WORD WORD page\n"},
	{
		"/atom", "<feed>NEW<entry><id>1</id><title>Tea</title><updated>2024-01-02T10:00:00Z</updated></entry></feed>",
		`<entry><id>WORD</id><title>WORD item</title><link href="https://Web/WORD"/><updated>2024-01-03</updated></entry>`,
	},
	{"/phlog", "NEW02024-01-02 Tea\t/tea\tExample.org\t70\r\n", "02024-01-03 WORD menu\t/WORD\texample.org\t7070\r\n"},
}

type changingSites struct {
	capsule, hole *fake.Server
	proxy         *fake.Proxy
}

// publish adds a post to each log for each word, and returns the logs' URLs.
func (s changingSites) publish(words ...string) (urls []string) {
	for _, log := range changingLogs {
		var added strings.Builder
		for _, word := range words {
			added.WriteString(strings.ReplaceAll(log.line, "WORD", word))
		}
		page := strings.Replace(log.page, "NEW", added.String(), 1)
		if log.path == "/phlog" {
			s.hole.Serve(log.path, page)
			urls = append(urls, "gopher://"+holeAddress+"/1"+log.path)
		} else {
			s.capsule.Serve(log.path, "20 text/gemini\r\n"+page)
			urls = append(urls, "gemini://"+capsuleAddress+log.path)
		}
	}
	return urls
}

func startChangingSites(t *testing.T) changingSites {
	t.Helper()
	proxy, err := fake.StartProxy(nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	sites := changingSites{apptest.Site(t, fake.Gemini), apptest.Site(t, fake.Gopher), proxy}
	proxy.Route(capsuleAddress, sites.capsule)
	proxy.Route(holeAddress, sites.hole)
	return sites
}

// writeFirstLibrary leaves the posts called "marked" read, and those called "unread" unread.
func writeFirstLibrary(t *testing.T, sites changingSites) {
	t.Helper()
	home := t.TempDir()
	path := filepath.Join(home, "library.db")
	run := func(args ...string) {
		command := exec.CommandContext(t.Context(), *firstRelease, args...)
		command.Env = []string{"HOME=" + home, "GOPHER_MCP_LIBRARY_PATH=" + path, "GOPHER_MCP_PROXY=" + sites.proxy.URL()}
		for _, prefix := range []string{"GOPHER_", "GEMINI_"} {
			command.Env = append(command.Env, prefix+"ALLOW_LOCAL_HOSTS=true", prefix+"RESPECT_ROBOTS_TXT=false")
		}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", args, err, output)
		}
	}
	for _, url := range sites.publish() {
		run("library", "follow", url)
	}
	sites.publish("marked")
	run("feed")
	sites.publish("marked", "unread")
	run("feed", "--keep-unread")
	copyFile(t, path, firstLibrary)
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	content, err := os.ReadFile(from)
	if err == nil {
		err = os.WriteFile(to, content, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestALibraryOfTheFirstReleaseKeepsItsUnreadPosts(t *testing.T) {
	sites := startChangingSites(t)
	if *firstRelease != "" {
		writeFirstLibrary(t, sites)
	}
	path := filepath.Join(t.TempDir(), "library.db")
	copyFile(t, firstLibrary, path)
	a := apptest.New(t, func(s *settings.Settings) {
		s.GopherMCP.LibraryPath = path
		s.GopherMCP.Proxy = sites.proxy.URL()
	})

	for _, news := range [][]string{{"unread"}, {"unread", "later"}} {
		sites.publish(append(news, "marked")...)
		var got, want []string
		for _, word := range news {
			for _, form := range []string{"link", "entry", "line", "page", "item", "menu"} {
				want = append(want, word+" "+form)
			}
		}
		result := unread(t, a)
		for _, entry := range result.Entries {
			got = append(got, entry.Title)
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) || result.Problems != nil {
			t.Errorf("unread are %q, want %q; problems: %v", got, want, result.Problems)
		}
	}
}
