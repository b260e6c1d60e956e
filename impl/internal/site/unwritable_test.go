package site_test

import (
	"database/sql"
	"math/rand/v2"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// refuse makes one kind of write to the library's file fail, such as "UPDATE ON sites".
func (r reader) refuse(write, condition string) {
	r.t.Helper()
	db, err := sql.Open("sqlite", r.path()+"?_pragma=busy_timeout(5000)")
	assert.NoError(r.t, err)
	defer db.Close()
	_, err = db.Exec(`DROP TRIGGER IF EXISTS refusal;
		CREATE TRIGGER refusal BEFORE ` + write + ` WHEN ` + condition + ` BEGIN SELECT RAISE(ABORT, 'refused'); END`)
	assert.NoError(r.t, err)
}

func TestASearchAnswersThoughTheFileCannotBeWritten(t *testing.T) {
	t.Parallel()
	r := newReader(t, withoutRobots, withoutCache)
	server := capsuleOf(t, pages{
		"/saved/": "Tea\n=> post", "/saved/post": "Old tea", "/searched/": "Tea", "/new/": "Tea\n=> a", "/new/a": "More tea",
	})
	assert.NoError(t, r.save(server.URL("/saved/")).Err)
	r.search(server.URL("/searched/"), "tea")
	expectHits := func(what string, args model.SearchArguments, want int) {
		t.Helper()
		args.Query = "tea"
		found, err := r.trySearch(args)
		if err != nil || found.TotalHits != want || found.LibraryError == nil || found.SiteError != nil {
			t.Errorf("%s: got %+v, %v; want %d hits and library_error", what, found, err, want)
		}
	}

	r.refuse("INSERT ON pages", "TRUE")
	expectHits("a new site, from memory", model.SearchArguments{URL: server.URL("/new/")}, 2)
	pages{"/saved/": "=> other"}.publishOn(server)
	expectHits("a saved site, from the file", model.SearchArguments{URL: server.URL("/saved/")}, 2)

	r.refuse("UPDATE ON sites", "TRUE")
	expectHits("a searched site, from the file", model.SearchArguments{URL: server.URL("/searched/"), MaxPages: new(0)}, 1)
}

func TestASavePausesWhenAFileOfAnArchiveCannotBeStored(t *testing.T) {
	t.Parallel()
	r := newReader(t, withoutRobots)
	server := capsuleOf(t, pages{"/": "=> a.zip"})
	server.Serve("/a.zip", zipOf("Pears"))
	_, err := r.Sites.Library.Open(t.Context())
	assert.NoError(t, err)
	r.refuse("INSERT ON pages", "NEW.url LIKE '%#%'")
	expectCode(t, r.save(server.URL("/")).Err, model.CodeLibraryUnavailable)
	located, err := r.Sites.Locate(t.Context(), server.URL("/"))
	assert.NoError(t, err)
	expect(t, "the state", located.Site.State, library.Paused)
}

func TestASearchAnswersFromALibraryInMemoryThatIsFull(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea\n=> noise", "/noise": noise(300_000)})
		if got := s.readOn("/"); len(got.hits) != 1 || got.LibraryError == nil {
			t.Errorf("got %+v", got)
		}
	}, func(s *settings.Settings) { s.GopherMCP.LibraryMaxBytes = 200_000 })
}

// noise does not compress, and has no words to index.
func noise(bytes int) string {
	const signs = "!$%&()+,-./:;<?@[]^{|}~"
	random := rand.New(rand.NewPCG(1, 1))
	made := make([]byte, bytes)
	for i := range made {
		made[i] = signs[random.IntN(len(signs))]
	}
	return string(made)
}
