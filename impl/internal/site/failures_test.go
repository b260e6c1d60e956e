package site_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const failsForNow, failsForGood = "5 Busy\r\n", "4 No such page\r\n" // on Spartan

func TestASearchTriesAPageThatFailedForNowThreeMoreTimes(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("busy", "gone"), "/busy": failsForNow, "/gone": failsForGood})
		s.readOn("/")
		expectPaths(t, "within the TTL", s.readOn("/").requests, "")
		for hour, want := range []string{"/ /busy", "/ /busy", "/ /busy", "/"} {
			time.Sleep(time.Hour)
			expectPaths(t, fmt.Sprint("hour ", hour+1), s.readOn("/").requests, want)
		}
		expectPaths(t, "a save", sorted(s.keep("/")), "/busy /gone")
	})
}

func TestAfterThreeFailuresInARowTheStartPageIsTried(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo(strings.Fields("a b 0 c d e f g h 1 i j k")...), "/0": "Tea", "/1": "More tea"})
		// While the server is seen to work, a run of failures may grow twice as long.
		expectPaths(t, "the requests", s.keep("/"), "/ /a /b /0 /c /d /e / /f /g /h / /1 /i /j /k /")
		expect(t, "the gaps", s.find("/", "tea").gaps(), "error 11")
	})
}

func TestAPageThatRecoversIsNoLongerTriedByEverySave(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> post", "/post": failsForNow})
		s.keep("/")
		s.publish(pages{"/post": "Tea"})
		expectPaths(t, "the second save", s.keep("/"), "/ /post")
		expectPaths(t, "the third", s.keep("/"), "/")
	})
}

func TestAFailureBeforeAnOutageIsStillBlamedOnItsPage(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("a", "0", "b", "c", "d"), "/0": "Tea"})
		s.saveUntil(s.URL("/"), func() { s.Serve("/", failsForNow) })
		expect(t, "the gaps", s.ask(model.SearchArguments{Query: "tea", MaxPages: new(0)}).gaps(), "budget 3, error 1")
	})
}

func TestASavedStartThatIsRefusedIsGoneAndStillSearched(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		s.keep("/")
		time.Sleep(time.Hour)
		s.publish(pages{"/": failsForGood})
		outcome, _ := s.run(site.Order{})
		expect(t, "the changes", outcome.Changes, library.Changes{Gone: 1})
		if got := s.find("/", "tea"); len(got.hits) != 1 || got.PagesGone != 1 || got.SiteError == nil {
			t.Errorf("got %+v", got)
		}
	})
}

func TestTryingTheStartPageCountsTowardsMaxPages(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("a", "b", "c", "d")})
		got := s.ask(model.SearchArguments{Query: "tea", MaxPages: new(4)})
		expectPaths(t, "the requests", sorted(got.requests), "/ /a /b /c")
		expect(t, "the gaps", got.gaps(), "budget 1, error 3")
		got = s.ask(model.SearchArguments{Query: "tea", MaxPages: new(5), Refresh: true})
		expect(t, "the requests with max_pages 5", len(got.requests), 5)
	})
}

func TestAStartPageThatIsTriedTooLateIsNoOutage(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("a", "b", "c")})
		s.ask(model.SearchArguments{Query: "tea", MaxPages: new(1)})
		s.delay(29*time.Second, "/")
		if got := s.readOn("/"); got.SiteError != nil || got.gaps() != "error 3" {
			t.Errorf("got %+v", got)
		}
	})
}

func TestASearchOfAServerThatBeginsToRefuseEverythingStopsAndBlamesNoPage(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea\n" + linksTo("a", "b", "c")})
		_, err := s.read(model.ReadArguments{URL: s.URL("/")}) // the cache must not answer for the server
		assert.NoError(t, err)
		s.ask(model.SearchArguments{Query: "tea", MaxPages: new(1)})
		s.publish(pages{"/": failsForGood})
		got := s.readOn("/")
		expectPaths(t, "the requests", sorted(got.requests), "/ /a /b /c")
		if got.SiteError == nil || len(got.hits) != 1 || got.gaps() != "budget 3" || got.Cursor != "" {
			t.Errorf("got %+v", got)
		}
	})
}

func TestOneFailureIsEnoughToTryTheStartOfAServerThatHasNotAnsweredYet(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.ask(model.SearchArguments{Query: "tea", MaxPages: new(1)})
		s.Serve("/", "")
		s.Serve("/0", "")
		if got := s.readOn("/"); got.SiteError == nil || got.gaps() != "budget 1" {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAChangedCertificateMarksNoSavedPageAsGone(t *testing.T) {
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		s.keep("/")
		s.Present(fake.NewCertificate(fake.Template{CommonName: "other"}))
		outcome, _ := s.run(site.Order{})
		expectCode(t, outcome.Err, model.CodeCertificateChanged)
		expect(t, "the changes", outcome.Changes, library.Changes{})
		_, err := s.read(model.ReadArguments{URL: s.URL("/"), Refresh: true})
		expectCode(t, err, model.CodeCertificateChanged)
		expect(t, "gone since the read", s.search("", "tea").Hits[0].GoneSince, model.Instant{})
	})
}

func TestASaveThatCannotGetRobotsTxtLeavesTheSiteAsItWas(t *testing.T) {
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.run(site.Order{MaxPages: 1})
		s.Loader.Forget(s.locate("/").Endpoint())
		s.publish(pages{"/robots.txt": "41 Down\r\n"})
		outcome, requests := s.run(site.Order{MaxPages: 2})
		if outcome.Err == nil || len(requests) > 0 {
			t.Errorf("after the requests %q: %+v", requests, outcome)
		}
		expect(t, "the state", s.locate("/").Site.State, library.Partial)
	}, withRobots)
}

func TestTheNextDownloadReplacesACopyThatWasCutShort(t *testing.T) {
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> log/", "/log/": "=> post"})
		s.On("/log/post", fake.Send(gemtext+"Apples\n"), fake.CutInsideRecord())
		s.readOn("/log/")
		s.On("/log/post", fake.Send(gemtext+"Apples\nPears\n"), fake.CutInsideRecord())
		around := s.readOn("/")
		expectPaths(t, "a walk of the site around it", around.requests, "/ /log/post")
		expect(t, "the gaps", around.gaps(), "incomplete 1")
		expect(t, "the longer text is stored", s.has("pears"), true)
	}, withoutCache)
}

func TestABrokenDownloadIsAFailureForNowThatLeavesAWholeCopy(t *testing.T) {
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> post", "/post": "Apples\nPears"})
		s.readOn("/")
		time.Sleep(25 * time.Hour)
		s.On("/post", fake.Send(gemtext+"Apples\n"), fake.CutInsideRecord())
		s.readOn("/")
		if got := s.find("/", "pears"); len(got.hits) != 1 {
			t.Errorf("got %+v", got)
		}
		expectPaths(t, "the requests within the TTL", s.readOn("/").requests, "")
	})
}

func TestAPageThatOutgrowsTheSizeLimitIsStoredAsFarAsItCameAndNotTriedAgain(t *testing.T) {
	const limit = 1024
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.readOn("/")
		s.publish(pages{"/0": "Pears\n" + strings.Repeat("ab\n", limit)})
		time.Sleep(25 * time.Hour)
		expect(t, "the gaps", s.readOn("/").gaps(), "incomplete 1")
		expect(t, "the new text is stored", s.has("pears"), true)
		time.Sleep(time.Hour)
		expectPaths(t, "the next requests", s.readOn("/").requests, "/")
	}, func(s *settings.Settings) { s.Gopher.MaxResponseSize = limit })
}

func TestACopyThatIsGoneSparesAnotherWalkNoRequest(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> log/", "/log/": linksTo("a", "b"), "/log/a": "Apples", "/log/b": "Bananas"})
		s.keep("/log/")
		s.publish(pages{"/log/a": failsForGood})
		s.ask(model.SearchArguments{URL: "/log/", Query: "tea", Refresh: true})
		s.publish(pages{"/log/a": "Apples"})
		expectPaths(t, "the requests", s.keep("/"), "/ /log/a")
		expect(t, "the pages that are gone", s.find("/", "apples").PagesGone, 0)
	})
}

func TestASearchedSiteWhoseStartIsRefusedGivesNoAnswer(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.readOn("/")
		time.Sleep(time.Hour)
		s.publish(pages{"/": failsForGood})
		outcome, _ := s.run(site.Order{})
		expect(t, "what a save that fails there changes", outcome.Changes, library.Changes{})
		expectCode(t, s.ask(model.SearchArguments{Query: wordFor(0)}).err, model.CodePermanentError)
	})
}

func TestAPageThatIsEmptiedOrRedirectsIsGoneOnlyFromASavedSite(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/a/": "=> 1", "/a/1": "Apples", "/b/": linksTo("1", "2"), "/b/1": "Bananas", "/b/2": "Pears"})
		s.readOn("/a/")
		s.keep("/b/")
		time.Sleep(25 * time.Hour)
		s.publish(pages{"/a/1": "", "/b/1": "", "/b/2": "3 /b/\r\n"})
		expect(t, "the gaps of the searched site", s.readOn("/a/").gaps(), "")
		expect(t, "the gone pages of the saved one", s.readOn("/b/").PagesGone, 2)
		expectPaths(t, "the next save", sorted(s.keep("/b/")), "/b/ /b/1 /b/2")
	})
}

func TestAStartThatFailsForNowIsNotGone(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		s.keep("/")
		s.publish(pages{"/": failsForNow})
		outcome, _ := s.run(site.Order{})
		expectCode(t, outcome.Err, model.CodeTemporaryError)
		expect(t, "the changes", outcome.Changes, library.Changes{})
	})
}

func TestAnOutageInASearchOfASavedSiteMarksNoPageAsGone(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		posts := s.publishLog(7)
		s.keep("/")
		// Of the first four requests, only the last to end fails: too few to suspect the server yet.
		s.delay(time.Second, posts[:3]...)
		s.delay(2*time.Second, posts[3])
		for _, post := range posts[3:] {
			s.Serve(post, failsForGood)
		}
		time.AfterFunc(time.Second, func() { s.Serve("/", failsForGood) })
		got := s.ask(model.SearchArguments{Query: "tea", Refresh: true, MaxPages: new(50)})
		if got.SiteError == nil || got.PagesGone != 0 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestASearchGivesUpOnAnIndexThatKeepsFailing(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> log/", "/log/": "=> post", "/log/post": "Tea"})
		s.keep("/")
		s.publish(pages{"/log/": failsForNow})
		for hour, want := range []string{"/ /log/", "/ /log/", "/ /log/", "/ /log/", "/"} {
			time.Sleep(time.Hour)
			expectPaths(t, fmt.Sprint("hour ", hour+1), s.readOn("/").requests, want)
		}
	})
}

func TestASaveTriesAFailedPageAtItsServerAndNotInTheCache(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> post", "/post": failsForNow})
		s.readOn("/")
		s.publish(pages{"/post": "Apples"})
		_, err := s.read(model.ReadArguments{URL: s.URL("/post")})
		assert.NoError(t, err)
		s.publish(pages{"/post": "Pears"})
		s.keep("/")
		expect(t, "the newer text is stored", s.has("pears"), true)
	})
}
