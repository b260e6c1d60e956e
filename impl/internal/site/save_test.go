package site_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestASaveKeeps2000PagesUnlessItsOrderNamesALimit(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		for _, c := range []struct{ ordered, want int }{{0, 2000}, {5, 5}, {0, 2000}, {3000, 3000}, {0, 3000}} {
			s.run(site.Order{MaxPages: c.ordered})
			expect(t, fmt.Sprint("the limit after an order of ", c.ordered), s.locate("/").Site.MaxPages, c.want)
		}
	})
}

func TestASiteKeepsWhatItExcludesUntilASaveNamesOthers(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(2)
		for _, c := range []struct {
			exclude []string
			want    string
		}{{[]string{"/0", "/1"}, "/"}, {nil, "/"}, {[]string{"/1"}, "/ /0"}, {[]string{}, "/ /1"}} {
			_, requests := s.run(site.Order{Exclude: c.exclude})
			expectPaths(t, fmt.Sprintf("the requests without %q", c.exclude), requests, c.want)
		}
	})
}

func TestSavingAgainReadsWhatIsOlderThan12Hours(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.keep("/")
		time.Sleep(12*time.Hour - time.Second)
		expectPaths(t, "just before", s.keep("/"), "/")
		time.Sleep(2 * time.Second)
		expectPaths(t, "just after", s.keep("/"), "/ /0")
	})
}

func TestAnOldCopyFromASearchIsRequestedAgainAndCountsOnceTowardsTheLimit(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("a/", "b", "c"), "/a/": "Apples", "/b": "Bananas"})
		_, err := s.read(model.ReadArguments{URL: s.URL("/a/")}) // so that the cache has it too
		assert.NoError(t, err)
		s.readOn("/a/")
		time.Sleep(13 * time.Hour)
		_, requests := s.run(site.Order{MaxPages: 3})
		expectPaths(t, "the requests", requests, "/ /a/ /b")
	}, func(s *settings.Settings) { s.Gopher.CacheTTLSeconds = 24 * 60 * 60 })
}

func TestASaveGoes100LinksDeep(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea", "/100": "=> 101", "/101": "Too deep"})
		s.keep("/")
		saved := s.locate("/")
		deep := library.Lead{URL: s.URL("/100"), Depth: 100, Unread: library.Waiting}
		_, err := saved.Store.Commit(t.Context(), saved.Site, library.Batch{Settled: []library.Lead{deep}})
		assert.NoError(t, err)
		expectPaths(t, "the requests", s.keep("/"), "/ /100")
		expect(t, "the state", s.locate("/").Site.State, library.Partial)
	})
}

func TestProgressCountsThePagesThatASaveWillStillRequest(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("log/", "about"), "/about": "Me", "/log/": linksTo("a", "b"), "/log/a": "A", "/log/b": "B"})
		progressOf := func(maxPages int) (steps []string) {
			note := func(done, total int) { steps = append(steps, fmt.Sprint(done, "/", total)) }
			s.run(site.Order{MaxPages: maxPages, Progress: note})
			return steps
		}
		expectPaths(t, "up to a limit", progressOf(4), "1/1 2/3 3/3 4/4")
		expectPaths(t, "going on", progressOf(5), "1/1")
		time.Sleep(25 * time.Hour)
		expectPaths(t, "again, with a limit that is passed", progressOf(2)[1:], "1/4 2/4 3/4 4/4")
	})
}

func TestAStartThatNowRedirectsToAnotherTextOfItsSiteWasReplaced(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Welcome to my notes on tea"})
		s.keep("/")
		s.publish(pages{"/": "3 /parked\r\n", "/parked": "For sale"})
		outcome, _ := s.run(site.Order{})
		expect(t, "the outcome", outcome, site.Outcome{Changes: library.Changes{New: 1, Gone: 1}, StartReplaced: true})
	})
}

func TestASaveWhoseStartLeadsToASiteThatIsBeingSavedSavesNothing(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/old/": "3 /new/\r\n", "/new/": "Tea"})
		s.keep("/new/")
		other := s.locate("/new/")
		release, err := other.Store.Claim(t.Context(), other.Site)
		assert.NoError(t, err)
		defer release()
		outcome, _ := s.run(site.Order{URL: "/old/"})
		expect(t, "the error", outcome.Err, error(site.ErrSavedElsewhere))
		sites, err := other.Store.Sites(t.Context())
		assert.NoError(t, err)
		if len(sites) != 1 || sites[0].State != library.Complete {
			t.Errorf("the sites are %+v", sites)
		}
	})
}

func TestASaveEndsQuietlyWhenAnotherProcessForgetsItsSite(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(3)
		outcome, requests := s.run(site.Order{Progress: func(done, _ int) {
			if done == 2 {
				saved := s.locate("/")
				_, err := saved.Store.Forget(t.Context(), saved.Site)
				assert.NoError(t, err)
			}
		}})
		assert.NoError(t, outcome.Err)
		expectPaths(t, "the requests", requests, "/ /0")
		expect(t, "the post that was on its way is stored", s.has(wordFor(0)), false)
	})
}

func TestASaveNoticesThatAnotherProcessHasStoppedItAndNoOther(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/a/": linksTo("slow", "last"), "/a/last": "Apples", "/b/": linksTo("slow", "last"), "/b/last": "Bananas"})
		s.delay(time.Second, "/a/slow", "/b/slow")
		for _, path := range []string{"/a/", "/b/"} {
			assert.NoError(t, s.Sites.StartSave(t.Context(), site.Order{URL: s.URL(path)}))
		}
		stopped := s.locate("/a/")
		stopped.Site.State = library.Paused
		assert.NoError(t, stopped.Store.UpdateSite(t.Context(), stopped.Site))
		time.Sleep(time.Minute)
		expect(t, "the stopped save went on", s.has("apples"), false)
		expect(t, "the other went on", s.has("bananas"), true)
		if outcome, found := s.Sites.LastSave(stopped.Site); !found || outcome.Err != nil {
			t.Errorf("the stopped save gave %+v, %t", outcome, found)
		}
	})
}

func TestASaveInTheBackgroundThatFailsAtOnceFailsItsCall(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		expectCode(t, s.Sites.StartSave(t.Context(), site.Order{URL: s.URL("/")}), model.CodePermanentError)
	})
}

func TestHaltingOneSaveLeavesTheOthersRunning(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/a/": "=> slow", "/a/slow": "Apples", "/b/": "=> slow", "/b/slow": "Bananas"})
		s.delay(time.Second, "/a/slow", "/b/slow")
		for _, path := range []string{"/a/", "/b/"} {
			assert.NoError(t, s.Sites.StartSave(t.Context(), site.Order{URL: s.URL(path)}))
		}
		s.Sites.Halt(s.locate("/a/").Site)
		time.Sleep(time.Minute)
		for path, want := range map[string]library.State{"/a/": library.Paused, "/b/": library.Complete} {
			saved := s.locate(path).Site
			expect(t, "the state of "+path, saved.State, want)
			if outcome, found := s.Sites.LastSave(saved); !found || outcome.Err != nil {
				t.Errorf("the last save of %s: %+v, %t", path, outcome, found)
			}
		}
	})
}

func TestAProcessRuns100SavesInTheBackground(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "A save that has ended does not count"})
		assert.NoError(t, s.Sites.StartSave(t.Context(), site.Order{URL: s.URL("/")}))
		synctest.Wait()
		s.Sites.Go = func(func(context.Context)) {} // so that none ends
		start := func(number int) error {
			return s.Sites.StartSave(t.Context(), site.Order{URL: s.URL(fmt.Sprintf("/%d/", number))})
		}
		for number := range 100 {
			assert.NoError(t, start(number))
		}
		expectCode(t, start(100), model.CodeInvalidRequest)
	})
}

func TestNeitherAPauseNorARedirectOfAKnownPageGivesASaveRoomForMore(t *testing.T) {
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("busy", "moved"), "/busy": "41\r\n", "/a/": "Apples", "/b": "=> c", "/c": "Cherries"})
		s.readOn("/")
		s.readOn("/a/")
		time.Sleep(25 * time.Hour)
		s.publish(pages{"/": linksTo("a/"), "/a/": "44 1\r\n", "/busy": "44 1\r\n", "/moved": "30 /b\r\n"})
		_, requests := s.run(site.Order{MaxPages: 3})
		expectPaths(t, "the requests", slices.Compact(sorted(requests)), "/ /a/ /b /busy /moved")
	})
}

func TestAnEmptyPageThatIsNewToASavedSiteIsNoFailure(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		s.keep("/")
		s.publish(pages{"/": "Tea\n=> empty", "/empty": ""})
		s.keep("/")
		expect(t, "the gaps", s.find("/", "tea").gaps(), "")
	})
}

func TestThePagesOfADirectoryTakeTurnsWithEachDirectoryInIt(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send(spartanGemtext + "Post")} })
		s.publish(pages{"/": linksTo("a", "b", "c", "log/1", "log/2")})
		expectPaths(t, "the requests", s.keep("/"), "/ /a /log/1 /b /log/2 /c")
	})
}

func TestADirectoryWhosePagesEachNameTheNextKeepsItsTurn(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo(append(s.publishLog(12), "log/1")...), "/log/1": "=> 2", "/log/2": "Tea"})
		s.run(site.Order{MaxPages: 10})
		expect(t, "its second page is saved", s.has("tea"), true)
	})
}

func TestASaveInTheBackgroundIsKnownByTheSiteThatItHasMovedTo(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/log": "3 /log/\r\n", "/log/": "=> slow"})
		s.delay(time.Second, "/log/slow")
		for range 2 {
			assert.NoError(t, s.Sites.StartSave(t.Context(), site.Order{URL: s.URL("/log")}))
			_, hasEnded := s.Sites.LastSave(s.locate("/log/").Site)
			expect(t, "a save that runs has an outcome", hasEnded, false)
			s.Sites.Halt(s.locate("/log/").Site)
			expect(t, "the state", s.locate("/log/").Site.State, library.Paused)
		}
	})
}

func TestASaveThatIsAtItsLimitLooksForWhatIsNew(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.run(site.Order{MaxPages: 1})
		_, requests := s.run(site.Order{MaxPages: 1})
		expectPaths(t, "the requests", requests, "/")
	})
}

func TestTheFilesOfAnExcludedMenuLeaveASaveComplete(t *testing.T) {
	simulate(t, fake.Gopher, func(t *testing.T, s scene) {
		s.publish(pages{"/": s.menuOf("0/old/a")})
		s.run(site.Order{URL: "/1/", Exclude: []string{"/old/"}})
		expect(t, "the state", s.locate("/1/").Site.State, library.Complete)
	})
}

func TestARedirectOutOfTheSiteCountsTowardsTheLimit(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/log/": linksTo("a", "b"), "/log/a": "3 /away\r\n", "/log/b": "3 /away\r\n"})
		_, requests := s.run(site.Order{URL: "/log/", MaxPages: 2})
		expectPaths(t, "the requests", requests, "/log/ /log/a")
	})
}

func TestARedirectOfAPageThatASearchHasStoredGivesASaveNoRoomForMore(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> log/old", "/log/old": "Tea", "/log/new": "More tea"})
		s.readOn("/log/old")
		time.Sleep(25 * time.Hour)
		s.publish(pages{"/log/old": "3 /log/new\r\n"})
		_, requests := s.run(site.Order{MaxPages: 2})
		expectPaths(t, "the requests", requests, "/ /log/old")
	})
}

func TestAPageThatFailsAgainTakesNoRoomFromANewOne(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("gone", "post"), "/gone": failsForGood, "/post": "Tea", "/new": "Pears"})
		s.run(site.Order{MaxPages: 3})
		time.Sleep(25 * time.Hour)
		s.publish(pages{"/post": "Tea\n=> new"})
		_, requests := s.run(site.Order{MaxPages: 3})
		expectPaths(t, "the requests", requests, "/ /gone /post /new")
	})
}

func TestAPageThatRecoversCountsTowardsTheLimit(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> a", "/a": failsForNow})
		s.keep("/")
		s.publish(pages{"/a": "=> b", "/b": "Bananas"})
		_, requests := s.run(site.Order{MaxPages: 2})
		expectPaths(t, "the requests", requests, "/ /a")
	})
}

func TestASiteAtItsLimitGainsNoPageFromALinkThatGaveNone(t *testing.T) {
	for name, earlier := range map[string]string{
		"a failure for now":  failsForNow,
		"a failure for good": failsForGood,
		"a redirect":         "3 /b\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, fake.Spartan, func(t *testing.T, s scene) {
				s.publish(pages{"/": linksTo("a", "b"), "/a": earlier, "/b": "Bananas"})
				s.keep("/")
				time.Sleep(25 * time.Hour)
				s.publish(pages{"/a": "Apples"})
				_, requests := s.run(site.Order{MaxPages: 2})
				expectPaths(t, "the requests at the limit", requests, "/ /b")
				_, requests = s.run(site.Order{MaxPages: 3})
				expectPaths(t, "the requests below it", requests, "/ /a")
			})
		})
	}
}
