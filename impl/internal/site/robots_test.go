package site_test

import (
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

func TestAStartThatRobotsTxtNowForbidsIsAnErrorThoughItsCopyIsRecent(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea\n=> log/", "/log/": "More tea"})
		s.readOn("/")
		s.publish(pages{"/robots.txt": "User-agent: *\nDisallow: /\n"})
		s.Loader.Forget(s.locate("/").Endpoint())
		_, err := s.read(model.ReadArguments{URL: s.URL("/other")})
		expectCode(t, err, model.CodeBlockedByRobots)

		check(t, s.ask(model.SearchArguments{URL: "/log/", Query: "tea", MaxPages: new(0)}).err)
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
