package site_test

import (
	"fmt"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

// menuOf takes the item type and the selector of each line, as in "0/about".
func (s scene) menuOf(items ...string) (menu string) {
	for _, item := range items {
		menu += fmt.Sprintf("%cItem\t%s\t%s\t%d\r\n", item[0], item[1:], s.Host, s.Port)
	}
	return menu
}

func TestAMapListsThePagesWithinItsDepthAndTheTextsOnTheirMenus(t *testing.T) {
	simulate(t, fake.Gopher, func(t *testing.T, s scene) {
		s.publish(pages{
			"/":    s.menuOf("1/m", "0/a", "1/broken"),
			"/m":   s.menuOf("1/m/n", "0/b"),
			"/m/n": s.menuOf("1/m/n/o", "0/c"),
		})
		expectMap := func(args model.SearchArguments, listed, gaps string) {
			t.Helper()
			args.URL = "/1/"
			got := s.ask(args)
			assert.NoError(t, got.err)
			expectPaths(t, "the map", got.listed, listed)
			expect(t, "the gaps", got.gaps(), gaps)
		}
		const near = "/1/ /1/m /0/a /0/b"
		expectMap(model.SearchArguments{MaxDepth: 1, MaxPages: new(1)}, "/1/ /0/a", "budget 2")
		expectMap(model.SearchArguments{MaxDepth: 1}, near, "depth 1, error 1")
		expectMap(model.SearchArguments{MaxDepth: 2}, "/1/ /1/m /0/a /1/m/n /0/b /0/c", "depth 1, error 1")
		expectMap(model.SearchArguments{MaxDepth: 1}, near, "depth 2, error 1")
		expectMap(model.SearchArguments{MaxDepth: 1, Exclude: []string{"/m", "/b"}}, "/1/ /0/a", "depth 1")

		s.publish(pages{"/a": "Apples\r\n", "/b": "Bananas\r\n"})
		s.ask(model.SearchArguments{URL: "/1/", Query: "tea", MaxDepth: 2, MaxPages: new(10)})
		expectMap(model.SearchArguments{MaxDepth: 1}, near, "depth 2, error 1")
	})
}

func TestAMapListsTheFilesOfAnArchiveAtItsDepth(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> files", "/files": "=> a.tar"})
		s.publishTar(file.Member{Name: "a.txt", Body: "Apples"})
		expectPaths(t, "the map", s.ask(model.SearchArguments{}).listed, "/ /files /a.tar /a.tar")
	})
}

func TestAMapLeavesOutStoredPagesThatAreOutsideOrNowDenied(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{
			"/about": "Me", "/log/": linksTo("/about", "a", "b"), "/log/a": "Apples", "/log/b": "2 text/plain\r\nBananas\r\n",
		})
		s.readOn("/about")
		s.readOn("/log/")
		s.deny("text/plain")
		expectPaths(t, "the map", s.ask(model.SearchArguments{URL: "/log/"}).listed, "/log/ /log/a")
	})
}

func (s scene) deny(mediaType string) {
	protocol := s.Loader.Protocols[string(s.protocol)]
	protocol.Denies = func(asked string) bool { return asked == mediaType }
	s.Loader.Protocols[string(s.protocol)] = protocol
}

func TestAMapListsTheNearestFirstHoweverThePagesWereFound(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> a", "/a": "=> b", "/b": "Bananas", "/c": "Cherries"})
		s.keep("/")
		s.publish(pages{"/": linksTo("a", "c")})
		s.keep("/")
		for _, path := range []string{"/a", "/b"} {
			_, err := s.read(model.ReadArguments{URL: s.URL(path)})
			assert.NoError(t, err)
		}
		expectPaths(t, "the map", s.ask(model.SearchArguments{}).listed, "/ /a /c /b")
	})
}
