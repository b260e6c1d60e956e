package site_test

import (
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestAStartThatRobotsTxtNowForbidsIsAnErrorThoughItsCopyIsRecent(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea\n=> log/", "/log/": "More tea"})
		s.readOn("/")
		s.publish(pages{"/robots.txt": "User-agent: *\nDisallow: /\n"})
		s.Loader.Forget(s.locate("/").Endpoint())
		_, err := s.read(model.ReadArguments{URL: s.URL("/other")})
		expectCode(t, err, model.CodeBlockedByRobots)

		assert.NoError(t, s.ask(model.SearchArguments{URL: "/log/", Query: "tea", MaxPages: new(0)}).err)
		expectCode(t, s.ask(model.SearchArguments{Query: "tea"}).err, model.CodeBlockedByRobots)
		expect(t, "its pages are kept", s.has("tea"), false)
	}, withRobots)
}

func TestASaveObeysTheGroupForArchivesBesideItsDirectoryToo(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/2019/": linksTo("/open", "/private"), "/robots.txt": "User-agent: archiver\nDisallow: /private\n"})
		expectPaths(t, "the requests", s.keep("/2019/"), "/2019/ /open")
	}, withRobots)
}

func TestASearchShowsNoForbiddenPageThatAnotherWalkHasStored(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Apples", "/log/": "Tea"})
		s.readOn("/log/")
		s.publish(pages{"/robots.txt": "User-agent: *\nDisallow: /log/\n"})
		s.Loader.Forget(s.locate("/").Endpoint())
		expect(t, "the hits", len(s.find("/", "tea").hits), 0)
	}, withRobots)
}

func TestWhatRobotsTxtAllowsAgainIsRead(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		forbid := func(path string) { s.publish(pages{"/robots.txt": "User-agent: *\nDisallow: " + path + "\n"}) }
		s.publishLog(1)
		forbid("/")
		expectCode(t, s.ask(model.SearchArguments{Query: "tea"}).err, model.CodeBlockedByRobots)
		forbid("/0")
		time.Sleep(time.Hour)
		expectPaths(t, "a search", s.readOn("/").requests, "/")
		forbid("/none")
		time.Sleep(time.Hour)
		expectPaths(t, "a save", s.keep("/"), "/ /0")
	}, withRobots, func(s *settings.Settings) { s.Gopher.RobotsCacheTTLSeconds = 60 })
}

func TestALinkThatOnlyAnExpiredRobotsTxtForbidsIsRead(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.publish(pages{"/robots.txt": "User-agent: *\nDisallow: /0\n"})
		s.ask(model.SearchArguments{Query: "tea", MaxPages: new(1)})
		s.publish(pages{"/robots.txt": failsForGood})
		time.Sleep(2 * time.Minute)
		expectPaths(t, "the requests", s.readOn("/").requests, "/0")
	}, withRobots, func(s *settings.Settings) { s.Gopher.RobotsCacheTTLSeconds = 60 })
}

func TestAForbiddenLinkTakesNoneOfMaxPages(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(2)
		s.publish(pages{"/robots.txt": "User-agent: *\nDisallow: /0\n"})
		expectPaths(t, "the requests", s.ask(model.SearchArguments{Query: "tea", MaxPages: new(2)}).requests, "/ /1")
	}, withRobots)
}

func TestTheSavedPagesOfASiteThatRobotsTxtNowForbidsAreGone(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.keep("/")
		s.publish(pages{"/robots.txt": "User-agent: archiver\nDisallow: /\n"})
		s.Loader.Forget(s.locate("/").Endpoint())
		outcome, _ := s.run(site.Order{})
		expectCode(t, outcome.Err, model.CodeBlockedByRobots)
		expect(t, "the changes", outcome.Changes, library.Changes{Gone: 2})
	}, withRobots)
}

func TestASearchShowsASavedPageThatRobotsTxtNowForbidsAndLeavesItAsItIs(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(1)
		s.keep("/")
		s.publish(pages{"/robots.txt": "User-agent: *\nDisallow: /0\n"})
		s.Loader.Forget(s.locate("/").Endpoint())
		_, err := s.read(model.ReadArguments{URL: s.URL("/0")})
		expectCode(t, err, model.CodeBlockedByRobots)

		got := s.ask(model.SearchArguments{Query: wordFor(0), MaxPages: new(0)})
		if len(got.hits) != 1 || got.hits[0].GoneSince != (model.Instant{}) || got.PagesGone != 0 {
			t.Errorf("got %+v", got)
		}
	}, withRobots)
}
