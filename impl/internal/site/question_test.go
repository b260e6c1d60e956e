package site_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

func command() tool.Call {
	typed := call()
	typed.Deadline = time.Time{}
	return typed
}

func TestAToolCallEndsWithin25SecondsAndACommandWhenItIsDone(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(22)
		first := s.find("/", "tea")
		if first.took < 20*time.Second || first.took > 25*time.Second || first.Cursor == "" || first.SiteError != nil {
			t.Errorf("the first call: %+v", first)
		}
		all := model.SearchArguments{Query: "tea", Refresh: true, MaxPages: new(20)}
		if called := s.ask(all); called.took > 25*time.Second || called.Cursor == "" {
			t.Errorf("a tool call with max_pages: %+v", called)
		}
		expect(t, "the requests of a command", len(s.askIn(command(), all).requests), 20)
	}, paced(30))
}

func TestACommandThatAsksForNoMorePagesEndsWithin25SecondsToo(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(10)
		if got := s.askIn(command(), model.SearchArguments{Query: "tea"}); got.took > 25*time.Second || got.err != nil {
			t.Errorf("got %+v", got)
		}
	}, paced(6))
}

func TestASearchOfASiteThatIsBeingSavedAnswersAtOnceWithNoRequest(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(2)
		assert.NoError(t, s.Sites.StartSave(t.Context(), site.Order{URL: s.URL("/")}))
		if got := s.readOn("/"); got.took > 0 || len(got.requests) > 0 || got.gaps() != "budget 2" {
			t.Errorf("got %+v", got)
		}
	}, paced(60))
}

func TestAPageThatHoldsUpThreeCallsHasFailed(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(2)
		s.delay(29*time.Second, "/1")
		for _, want := range []string{"budget 1", "budget 1", "error 1"} {
			got := s.readOn("/")
			if got.gaps() != want || got.PagesRead != 2 || got.SiteError != nil || got.took > 25*time.Second {
				t.Errorf("got %+v, want the gaps %s", got, want)
			}
			time.Sleep(10 * time.Second)
		}
	})
}

func TestALaterQuestionEndsWithinTwoSecondsAndBlamesNoSlowPage(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea\n=> slow More tea", "/slow": "Sencha"})
		s.ask(model.SearchArguments{Query: "tea", MaxPages: new(1)})
		s.delay(3*time.Second, "/slow")
		for range 4 {
			got := s.find("/", "tea")
			if got.took > 2*time.Second || got.gaps() != "budget 1" || got.SiteError != nil || len(got.hits) != 1 {
				t.Errorf("got %+v", got)
			}
			time.Sleep(10 * time.Second)
		}
	})
}

func TestALaterQuestionSaysThatTheStartPageCameTooLate(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		s.find("/", "tea")
		time.Sleep(time.Hour)
		s.delay(3*time.Second, "/")
		asking := call()
		asking.Word = func(hint fault.Hint) string { return map[fault.Hint]string{fault.RefreshSite: "Refresh."}[hint] }
		got := s.askIn(asking, model.SearchArguments{Query: "tea"})
		if len(got.hits) != 1 || got.SiteError == nil || got.took > 2*time.Second {
			t.Fatalf("got %+v", got)
		}
		expect(t, "the next step", got.SiteError.NextStep, "Refresh.")
	})
}

func TestALaterQuestionWithoutAHitWaitsForASlowStartPage(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		s.find("/", "tea")
		time.Sleep(time.Hour)
		s.publish(pages{"/": "Tea and coffee"})
		s.delay(3*time.Second, "/")
		if got := s.find("/", "coffee"); len(got.hits) != 1 || got.SiteError != nil {
			t.Errorf("got %+v", got)
		}
	})
}

func TestALaterQuestionMakesFiveRequests(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		s.find("/", "tea")
		time.Sleep(time.Hour)
		s.publishLog(8)
		expectPaths(t, "the requests", sorted(s.find("/", "posts").requests), "/ /0 /1 /2 /3")
	})
}

func TestAFirstCallToASlowServerEndsOnceItHasItsAnswer(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.delay(2*time.Second, s.publishLog(30)...)
		if got := s.find("/", wordFor(0)); len(got.hits) != 1 || got.took > 10*time.Second || got.Cursor == "" {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAFirstCallGoesOnWhileAnUnreadLinkMatches(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		posts := s.publishLog(10)
		for post := 3; post < len(posts); post++ {
			posts[post] += " Tea"
		}
		s.publish(pages{"/": linksTo(posts...)})
		expectPaths(t, "the requests", sorted(s.find("/", "tea").requests), "/ /3 /4 /5 /6 /7 /8 /9")
	}, paced(60))
}

func TestTheLinksWithTheMostWordsOfTheQueryAreReadFirst(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/tea/": linksTo("other", "a Green", "b Tea", "hot_green-tea.gmi", "c Hot tea")})
		s.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send("2 text/plain\r\nPost")} })
		var requests []string
		for range 6 {
			one := model.SearchArguments{URL: "/tea/", Query: "hot green tea", MaxPages: new(1)}
			requests = append(requests, s.ask(one).requests...)
		}
		expectPaths(t, "the requests", requests, "/tea/ /tea/hot_green-tea.gmi /tea/c /tea/a /tea/b /tea/other")
	})
}

func TestLinksThatMatchWhatIsNewAndTheIndexesTakeTurns(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		var known, added []string
		for i := range 6 {
			known = append(known, fmt.Sprintf("/index/%d/", i))
			added = append(added, fmt.Sprint("/tea/", i), fmt.Sprint("/new/", i))
			s.publish(pages{known[i]: "=> deep", added[2*i]: "Post", added[2*i+1]: "Post"})
		}
		s.publish(pages{"/": linksTo(known...)})
		s.ask(model.SearchArguments{Query: "tea", MaxDepth: 1})
		time.Sleep(time.Hour)
		s.publish(pages{"/": linksTo(known...) + linksTo(added...)})
		requests := strings.Join(s.ask(model.SearchArguments{Query: "tea", MaxPages: new(6)}).requests, " ")
		for _, kind := range []string{"/tea/", "/new/", "/index/"} {
			expect(t, kind+" is in "+requests, strings.Contains(requests, kind), true)
		}
	})
}

func TestACursorRequestsNoPageAgainThoughNothingIsCached(t *testing.T) {
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea\n" + linksTo("a", "b"), "/a": "Apples", "/b": "Bananas"})
		args := model.SearchArguments{Query: "tea", MaxPages: new(2)}
		args.Cursor = s.ask(args).Cursor
		expectPaths(t, "the requests", s.ask(args).requests, "/b")
	}, withoutCache)
}

func TestAWalkTakesAPageFromTheCacheAtTheAgeThatItHas(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		_, err := s.read(model.ReadArguments{URL: s.URL("/")})
		assert.NoError(t, err)
		for _, want := range []string{"", "/"} {
			time.Sleep(time.Duration(s.Settings.Gopher.CacheTTLSeconds) * time.Second * 2 / 3)
			expectPaths(t, "the requests", s.readOn("/").requests, want)
		}
	})
}

func TestCopiesAreReadAgainAtTheirAge(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> log/", "/log/": "=> post", "/log/post": "Tea\n=> ./"}) // a link back makes no index
		s.readOn("/")
		began := time.Now()
		ttl := time.Duration(s.Settings.Gopher.CacheTTLSeconds) * time.Second
		for _, c := range []struct {
			age  time.Duration
			want string
		}{
			{ttl - time.Second, ""},
			{ttl + time.Second, "/ /log/"},
			{24*time.Hour - time.Second, "/ /log/"},
			{24*time.Hour + time.Second, "/log/post"},
		} {
			time.Sleep(time.Until(began.Add(c.age)))
			expectPaths(t, fmt.Sprint("after ", c.age), s.readOn("/").requests, c.want)
		}
	})
}

func TestACopyFromAnotherWalkIsReadAgainAtItsOwnAge(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> log/post", "/log/post": "Tea"})
		s.readOn("/log/post")
		time.Sleep(23 * time.Hour)
		expectPaths(t, "after 23 hours", s.readOn("/").requests, "/")
		time.Sleep(2 * time.Hour)
		expectPaths(t, "after 25 hours", s.readOn("/").requests, "/ /log/post")
	})
}

func TestEveryLaterQuestionReadsTheNearestIndexWithTheMostLinks(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		indexes := []string{"/a/", "/b/", "/c/", "/d/", "/log/"}
		for _, index := range indexes {
			s.publish(pages{index: index + "\n=> deep/"})
		}
		s.publish(pages{"/": "Tea\n" + linksTo(indexes...), "/log/": linksTo("1", "2")})
		s.ask(model.SearchArguments{Query: "tea", MaxDepth: 1})
		for range 3 {
			time.Sleep(time.Hour)
			if got := s.find("/", "tea").requests; !slices.Contains(got, "/log/") {
				t.Errorf("it requested %q", got)
			}
		}
	})
}

func TestTheOldestCopyIsReadAgainFirst(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(3)
		for _, others := range [][]string{{"/0", "/1"}, {"/1"}, nil} {
			s.ask(model.SearchArguments{Query: "tea", Exclude: others})
			time.Sleep(time.Minute)
		}
		time.Sleep(25 * time.Hour)
		var requests []string
		for range 3 {
			requests = append(requests, s.ask(model.SearchArguments{Query: "tea", MaxPages: new(1)}).requests...)
		}
		expectPaths(t, "the requests", requests, "/ /2 /0 /1")
	})
}

func TestAnAnswerSaysWhenItRestsOnOldCopies(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		warns := func(a answer) bool { return strings.Contains(a.NextStep, "copies from before") }
		unknown := s.ask(model.SearchArguments{Query: "tea", MaxPages: new(0)})
		expect(t, "without a copy", warns(unknown), false)
		expect(t, "the gaps without a copy", unknown.gaps(), "budget 1")
		expect(t, "pages that were just read", warns(s.find("/", "tea")), false)
		expect(t, "recent copies with a hit", warns(s.find("/", "posts")), false)
		expect(t, "recent copies without a hit", warns(s.find("/", "tea")), true)
		time.Sleep(time.Hour)
		expect(t, "old copies with a hit", warns(s.find("/", "posts")), true)
	})
}

func TestMaxPagesReadsOnThoughTheAnswerIsThere(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(6)
		expect(t, "the pages", s.ask(model.SearchArguments{Query: "posts", MaxPages: new(7)}).PagesRead, 7)
	}, paced(60))
}

func TestRefreshTakesNothingFromTheCache(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		_, err := s.read(model.ReadArguments{URL: s.URL("/")})
		assert.NoError(t, err)
		expectPaths(t, "the requests", s.ask(model.SearchArguments{Query: "tea", Refresh: true}).requests, "/")
	})
}

func TestANearIndexGoesBeforeDeeperOnesWithMoreLinks(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		years := []string{"/old/all/1/", "/old/all/2/", "/old/all/3/", "/old/all/4/"}
		for _, year := range years {
			s.publish(pages{year: year + "\n" + linksTo("a", "b", "c")})
		}
		s.publish(pages{
			"/": "Tea\n" + linksTo("log/", "old/"), "/log/": linksTo("1", "2"), "/old/": "=> all/", "/old/all/": linksTo(years...),
			"/log/1": "Apples", "/log/2": "Pears",
		})
		s.ask(model.SearchArguments{Query: "tea", MaxDepth: 3, MaxPages: new(50)})
		for range 3 {
			time.Sleep(time.Hour)
			if got := s.find("/", "tea").requests; !slices.Contains(got, "/log/") {
				t.Errorf("it requested %q", got)
			}
		}
	})
}
