package site_test

import (
	"slices"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
)

func TestASiteMovesWithAStartThatRedirectsOutOfIt(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/old/": "3 /new/\r\n", "/new/": linksTo("a", "/old/b"), "/new/a": "Apples"})
		got := s.readOn("/old/")
		expectPaths(t, "the requests", got.requests, "/old/ /new/ /new/a")
		expect(t, "the pages", got.PagesRead, 2)
		time.Sleep(time.Hour)
		expectPaths(t, "while the redirect is trusted", s.readOn("/old/").requests, "/new/")
		time.Sleep(24 * time.Hour)
		expectPaths(t, "after a day", s.readOn("/old/").requests, "/old/ /new/ /new/a")
	})
}

func TestTheStartFollowsNoRedirectToAQueryABinaryOrAnotherServer(t *testing.T) {
	elsewhere := capsuleOf(t, pages{"/c/post": "Tea"}).URL("/c/post")
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		for start, c := range map[string]struct{ location, gaps string }{
			"/a/": {"/a/vote?yes", "query 1"},
			"/b/": {"/b/cat.png", "binary 1"},
			"/c/": {elsewhere, "outside 1"},
		} {
			s.Serve(start, fake.Gemini.Redirect(c.location))
			got := s.readOn(start)
			expectPaths(t, "the requests", got.requests, start)
			expect(t, "the gaps", got.gaps(), c.gaps)
		}
	})
}

func TestAStartWithoutTextIsAGapForASearchAndAnErrorForASave(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/b/data": "2 application/octet-stream\r\n\x00\x01\r\n"})
		for start, want := range map[string]model.Code{
			"/a/cat.png": model.CodeInvalidRequest,
			"/b/data":    model.CodePermanentError,
		} {
			outcome, _ := s.run(site.Order{URL: start})
			expectCode(t, outcome.Err, want)
			expect(t, start+" is saved", s.locate(start).Site.IsSaved(), false)
			expect(t, "the gaps of "+start, s.readOn(start).gaps(), "binary 1")
		}
		expect(t, "the picture was requested", slices.Contains(s.Paths(), "/a/cat.png"), false)
	})
}

func TestAStartThatRedirectsToAnotherSpellingOfItselfIsNotGone(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/~me/": "3 /%7Eme/\r\n", "/%7Eme/": "Tea"})
		if got := s.find("/~me/", "tea"); len(got.hits) != 1 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestDepthCountsFromThePageThatWasAskedFor(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> a", "/a": "=> b", "/b": "=> c"})
		s.ask(model.SearchArguments{Query: "tea", MaxDepth: 1})
		got := s.ask(model.SearchArguments{URL: "/a", Query: "tea", MaxDepth: 1})
		expectPaths(t, "the requests", got.requests, "/b")
	})
}

func TestASearchOfAPartOfASavedSiteMovesWithItsStart(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea", "/log": "3 /log/\r\n", "/log/": "More tea", "/a/b": "Green tea"})
		s.keep("/")
		expect(t, "the hits below a page of the site", len(s.find("/log", "tea").hits), 1)

		s.readOn("/a/b")
		s.publish(pages{"/a/b": "3 /a/b/\r\n", "/a/b/": "=> c\n=> ../d", "/a/b/c": "Cherries"})
		got := s.ask(model.SearchArguments{URL: "/a/b", Query: "tea", Refresh: true})
		expectPaths(t, "the requests from the start of a searched site in it", got.requests, "/a/b /a/b/ /a/b/c")
	})
}

func TestARedirectThatOnlyASiteAroundHasSeenNamesNoSavedSite(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{
			"/":           linksTo("x/old", "log/away"),
			"/x/old":      "3 /log/start\r\n",
			"/log/start":  "Tea",
			"/log/away":   "3 /other/page\r\n",
			"/other/page": "Coffee",
		})
		s.keep("/log/start")
		s.readOn("/")
		expect(t, "its directory names it", s.locate("/log/").NamesWhole(), true)
		expect(t, "a page that leads to its start names it", s.locate("/x/old").NamesWhole(), false)
		expect(t, "the site of its page that leads away", s.locate("/log/away").Site.Directory, "/log/")
	})
}

func TestADirectoryOfASavedSiteIsNamedByTheURLThatGainsItsSlash(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea\n=> log", "/log": "3 /log/\r\n", "/log/": "=> a", "/log/a": "Apples"})
		s.keep("/")
		assert.NoError(t, s.forget(s.URL("/log")))
		expect(t, "the page in the directory is kept", s.has("apples"), false)
		expect(t, "the rest is kept", s.has("tea"), true)
	})
}

func TestASearchThatIsLedIntoASavedSiteLeavesOutWhatThatExcludes(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/old/": "3 /log/\r\n", "/log/": "=> drafts"})
		s.run(site.Order{URL: "/log/", Exclude: []string{"/log/drafts"}})
		expect(t, "the drafts were requested", slices.Contains(s.readOn("/old/").requests, "/log/drafts"), false)
	})
}

func TestASaveNamesWhereItsStartRedirectsToWithoutTheQuery(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "3 /login?token\r\n"})
		outcome, _ := s.run(site.Order{})
		expect(t, "the location", *fault.From(outcome.Err).Meta, s.URL("/login"))
	})
}

func TestALaterStartInTheSameDirectoryDoesNotNameTheSite(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.keep("/")
		s.readOn("/0")
		expect(t, "the post names the site", s.locate("/0").NamesWhole(), false)
	})
}

func TestASearchWhoseStartIsRefusedAddsNoSite(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		expectCode(t, s.ask(model.SearchArguments{Query: "tea"}).err, model.CodePermanentError)
		expect(t, "the site's ID", s.locate("/").Site.ID, 0)
	})
}

func TestASaveStartsAtItsOwnURLThoughASearchBeganElsewhere(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/a/": "=> post", "/a/post": "Apples", "/b": "3 /b/\r\n", "/b/": "=> post", "/b/post": "Bananas"})
		for saved, directory := range map[string]string{"/a/": "/a/", "/b": "/b/"} {
			s.readOn(directory + "post")
			s.keep(saved)
			expect(t, "the start of the site", s.locate(directory).Site.URL, s.URL(directory))
			expect(t, "the post names the whole site", s.locate(directory+"post").NamesWhole(), false)
			s.keep(directory + "post")
			expect(t, "its start after a save from the post", s.locate(directory).Site.URL, s.URL(directory))
		}
	})
}

func TestNoWalkStartsAtAURLWithAQuery(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		expectCode(t, s.ask(model.SearchArguments{URL: "/vote?yes", Query: "tea"}).err, model.CodeInvalidRequest)
		outcome, _ := s.run(site.Order{URL: "/vote?yes"})
		expectCode(t, outcome.Err, model.CodeInvalidRequest)
		expect(t, "the connections", s.Connections(), 0)
	})
}

func TestASiteDoesNotMoveToAPageThatIsRefusedOrForbidden(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/robots.txt": "User-agent: *\nDisallow: /private/\n", "/gone/": failsForGood})
		for to, want := range map[string]model.Code{"/gone/": model.CodePermanentError, "/private/": model.CodeBlockedByRobots} {
			start := "/from" + to
			s.publish(pages{start: "Tea"})
			s.readOn(start)
			s.Serve(start, fake.Spartan.Redirect(to))
			expectCode(t, s.ask(model.SearchArguments{URL: start, Query: "tea", Refresh: true}).err, want)
			expect(t, "there is a site at "+to, s.locate(to).Site.ID != 0, false)
		}
	}, withRobots)
}
