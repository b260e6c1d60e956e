package site_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func TestTheWalkLeavesAloneWhatItMayNotRequest(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		left := linksTo("a?1", "b?2", "CGI-BIN/vote", "CGI-BIN/vote#top", "cat.png") +
			linksTo("../about", "../about#me", "%2e%2e/secret", "../logs/", "mailto:a@b")
		s.publish(pages{"/log/": left + "=: sign Sign\n=> post", "/log/post": "=> /about"})
		got := s.readOn("/log/")
		expectPaths(t, "the requests", got.requests, "/log/ /log/post")
		expect(t, "the gaps", got.gaps(), "binary 1, outside 4, query 4")
		for _, gap := range got.NotRead {
			expect(t, "the examples of "+string(gap.Reason), len(gap.Examples), min(gap.Count, 3))
		}
	})
}

func TestAPageThatRepeatsItsDirectoryLeadsOnlyToItsOwn(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		index := linksTo("a/", "post", "a/?page=2", "mailto:a@b")
		s.publish(pages{"/": index, "/a/": index, "/post": "Apples", "/a/post": "Pears"})
		got := s.readOn("/")
		expectPaths(t, "the requests", sorted(got.requests), "/ /a/ /a/post /post")
		expect(t, "the gaps", got.gaps(), "outside 1, query 2, repeat 1")
	})
}

func TestAnAnswerNamesTenSearchEndpointsOfUpTo500Bytes(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		ofLength := func(bytes int) string { return s.URL("/") + strings.Repeat("a", bytes-len(s.URL("/"))) }
		prompts := []string{ofLength(501), ofLength(500)}
		for i := range 10 {
			prompts = append(prompts, s.URL(fmt.Sprint("/ask", i)))
		}
		s.publish(pages{"/": "=: " + strings.Join(prompts, "\n=: ")})
		got := s.readOn("/")
		expectPaths(t, "the endpoints", got.SearchEndpoints, strings.Join(prompts[1:11], " "))
		expect(t, "the gaps", got.gaps(), "query 12")
	})
}

func TestAWalkFollows20000LinksOfAPageOr12MiB(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		const kiB = 1024
		long := s.URL("/") + strings.Repeat("a", kiB-len(s.URL("/")))
		located := s.locate("/")
		walk, err := s.Sites.NewWalk(t.Context(), located.Store, located.Start(), site.Plan{})
		assert.NoError(t, err)
		for link, want := range map[string]int{s.URL("/a"): 20_000, long: 12*kiB + 1} {
			links := doc.NewBuilder(t.Context(), text.Decoded{Text: strings.Repeat("=> "+link+"\n", want+1)}, nil)
			for range want + 1 {
				links.Link(link, "")
			}
			page, err := links.Finish()
			assert.NoError(t, err)
			count, hasMore, err := walk.CountLeadsOn(t.Context(), page)
			if count != want || !hasMore || err != nil {
				t.Errorf("got %d, %t, %v; want %d", count, hasMore, err, want)
			}
		}
	})
}

func TestADirectLinkOfAStartThatHasNothingBelowItMayMatchAndRedirect(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/2019/": linksTo("/other", "/old-tea"), "/old-tea": "3 /new\r\n", "/new": "Tea\n=> /further"})
		first := s.ask(model.SearchArguments{URL: "/2019/", Query: "tea", MaxPages: new(2)})
		expectPaths(t, "the first requests", first.requests, "/2019/ /old-tea")
		expectPaths(t, "the others", sorted(s.readOn("/2019/").requests), "/new /other")
		expect(t, "the gaps", s.readOn("/2019/").gaps(), "error 1")
	})
}

func TestAPageThatWasTooDeepIsReadOnceTheStartLinksToIt(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		shallow := model.SearchArguments{Query: "tea", MaxDepth: 1, MaxPages: new(10)}
		s.publish(pages{"/": "=> a", "/a": "=> b", "/b": "Tea"})
		s.ask(shallow)
		time.Sleep(time.Hour)
		s.publish(pages{"/": linksTo("a", "b")})
		expect(t, "the hits", len(s.ask(shallow).hits), 1)
	})
}

func TestAnEndlessLabelMakesAShortTitle(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> a " + strings.Repeat("very ", 200), "/a": "Sencha"})
		if title := s.find("/", "sencha").hits[0].Title; len(title) > 300 || !strings.HasSuffix(title, "…") {
			t.Errorf("the title is %q", title)
		}
	})
}

func TestAWalkFollowsFiveRedirectsInARow(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("a5", "b6"), "/a0": "Apples", "/b0": "Bananas"})
		for i := range 6 {
			for _, chain := range []string{"/a", "/b"} {
				s.Serve(fmt.Sprint(chain, i+1), fake.Spartan.Redirect(fmt.Sprint(chain, i)))
			}
		}
		expect(t, "the gaps", s.readOn("/").gaps(), "error 1")
		expect(t, "the page after five", s.has("apples"), true)
		expect(t, "the page after six", s.has("bananas"), false)
	})
}

func TestALinkThatTheSettingsNowRuleOutKeepsItsCopyAndIsReadOnceTheyAllowIt(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.keep("/")
		time.Sleep(25 * time.Hour)
		usual := s.Loader.Protocols["spartan"]
		strict := usual
		strict.Open = func(url string, input *string) (*proto.Target, error) {
			if url == s.URL("/0") {
				return nil, fault.Invalid("It is too long.")
			}
			return usual.Open(url, input)
		}
		s.Loader.Protocols["spartan"] = strict
		expectPaths(t, "the strict save", s.keep("/"), "/")
		if got := s.find("/", wordFor(0)); len(got.hits) != 1 || got.PagesGone != 0 || got.gaps() != "outside 1" {
			t.Errorf("got %+v", got)
		}
		s.Loader.Protocols["spartan"] = usual
		expectPaths(t, "the next save", s.keep("/"), "/ /0")
	})
}

func TestWhatAPrefixExcludes(t *testing.T) {
	t.Parallel()
	sites := newReader(t).Sites
	inEveryType := func(selector string) string {
		return strings.ReplaceAll("H/0S H/1S H/hS H/5S H/9S H/dS H/PS", "S", selector)
	}
	for _, c := range []struct{ start, typed, want string }{
		{"gemini://h/", "/old/", "gemini://h/old/"},
		{"gemini://h/", " </old/> ", "gemini://h/old/"},
		{"gemini://h/", "/1/old", "gemini://h/1/old"},
		{"gemini://h/", "GEMINI://H:1965/%7Eme", "gemini://h/~me"},
		{"gemini://h/", "", ""},
		{"gemini://h/log/", "/log", "refused"},
		{"gemini://h/", "old", "refused"},
		{"", "gemini://h/", "gemini://h/"},
		{"", "/old/", "refused"},
		{"gopher://h/", "/old/", inEveryType("/old/")},
		{"gopher://h/", "/1/old/", inEveryType("/old/")},
		{"gopher://h/", "/a/old/", inEveryType("/a/old/")},
		{"gopher://h/", "/docs/", inEveryType("/docs/")},
		{"gopher://h/", "/1", inEveryType("/1")},
		{"gopher://h/", "/0/old.txt", "H/0/old.txt"},
		{"gopher://h/0/log/a.txt", "/log/", "refused"},
	} {
		start, _ := sites.Open(c.start)
		prefixes, err := sites.Prefixes(start, []string{c.typed})
		got := strings.ReplaceAll(strings.Join(site.Exclusions(prefixes), " "), "gopher://h", "H")
		if fault.Has(err, model.CodeInvalidRequest) {
			got = "refused"
		}
		expect(t, fmt.Sprintf("%q from %q", c.typed, c.start), got, c.want)
	}
}

func TestARedirectKeepsItsDepthAndALinkToItselfNamesNoPage(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("/ Home", "old") + "Tea", "/old": "3 /new\r\n", "/new": "=> deep"})
		s.ask(model.SearchArguments{Query: "tea", MaxDepth: 1})
		s.publish(pages{"/": linksTo("/ Home", "old") + "More tea"})
		got := s.ask(model.SearchArguments{Query: "tea", MaxDepth: 1, Refresh: true})
		expect(t, "the gaps", got.gaps(), "depth 1")
		expect(t, "the start is called Home", got.hits[0].Title == "Home", false)
	})
}

func TestAnIndexFileThatRepeatsItsDirectoryLeadsBesideItButNotBelow(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		index := linksTo("a/index.gmi", "../b/post")
		s.publish(pages{"/log/": index, "/log/a/index.gmi": index, "/log/b/post": "Tea"})
		got := s.readOn("/log/")
		expectPaths(t, "the requests", got.requests, "/log/ /log/a/index.gmi /log/b/post")
		expect(t, "the gaps", got.gaps(), "outside 1, repeat 1")
	})
}

func TestAStartThatHasNothingBelowItLeadsToNoOtherServer(t *testing.T) {
	other := capsuleOf(t, pages{"/post": "Tea"})
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.publish(pages{"/log/": linksTo(other.URL("/post"), other.URL("/post?page=2"))})
		expect(t, "the gaps", s.readOn("/log/").gaps(), "outside 2")
		expectPaths(t, "the requests to the other server", other.Paths(), "")
	})
}
