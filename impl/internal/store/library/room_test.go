package library_test

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// bulk returns a text without words that takes about two blocks of the file.
func bulk() string {
	const signs = "!$%&()*,./:;?@[]"
	random := rand.New(rand.NewPCG(1, 1))
	text := make([]byte, 60_000)
	for i := range text {
		text[i] = signs[random.IntN(len(signs))]
	}
	return string(text)
}

// fillUp sets the limit to what the library takes now.
func (s shelf) fillUp() { s.SetMaxBytes(assert.Must(s.UsedBytes(s.t.Context()))) }

func TestTheSitesUsedLongestAgoGoUntilThereIsRoom(t *testing.T) {
	s := inMemory(t)
	growing := s.site("/growing/")
	s.saved("/saved/")
	s.put(s.site("/recent/"), "/recent/", "tea")
	s.put(s.site("/small/"), "/small/", "jam")
	s.put(s.site("/large/"), "/large/1", bulk(), "/large/2", bulk())
	s.Exec(t, `UPDATE sites SET used_at = iif(directory = '/recent/', 9, id)`)
	s.fillUp()

	s.put(growing, "/growing/", bulk())
	assert.Items(t, s.directories(), "/recent/", "/saved/", "/growing/")
	assert.Items(t, s.stored(), "/growing/", "/recent/")
}

func TestASiteThatGoesForRoomLeavesThePagesThatOthersUse(t *testing.T) {
	s := inMemory(t)
	s.put(s.site("/"), "/own", bulk(), "/own2", bulk(), "/saved/a", "a", "/other/b", "b", "/linked", "c")
	s.saved("/saved/")
	other := s.site("/other/")
	s.commit(other, linking("/other/b", library.Lead{URL: server + "/linked", Unread: model.ReasonOutside}))
	s.fillUp()

	s.put(other, "/other/new", bulk())
	assert.Items(t, s.stored(), "/other/b", "/other/new", "/saved/a")
}

func TestALibraryMayReachItsLimitButNotPassIt(t *testing.T) {
	measured := inMemory(t)
	measured.put(measured.saved("/"), "/", bulk())
	size := assert.Must(measured.UsedBytes(t.Context()))

	s := open(t, library.InMemory, size-1)
	site := s.saved("/")
	_, err := s.Commit(t.Context(), site, batchOf(t, "/", bulk()))
	assert.DeepEqual(t, errors.Is(err, library.ErrMemoryFull), true)
	assert.Items(t, s.stored())
	s.SetMaxBytes(size)
	s.put(site, "/", bulk())

	s.SetMaxBytes(1) // what adds nothing is still stored
	s.commit(site, library.Batch{Gone: []string{server + "/"}})
	assert.Items(t, s.stored(), "/ gone")
}

func TestPostsNeedRoomAsPagesDo(t *testing.T) {
	s := inMemory(t)
	feed := s.follow("/log")
	s.put(s.site("/"), "/1", bulk(), "/2", bulk())
	s.fillUp()
	long := func(key int64) []library.Post {
		p := post("Long", 1, key)
		p.Excerpt = filler(50_000)
		return []library.Post{p}
	}
	assert.NoError(t, s.AddPosts(t.Context(), feed, long(1)))
	assert.Items(t, s.directories())

	s.fillUp()
	assert.DeepEqual(t, errors.Is(s.AddPosts(t.Context(), feed, long(2)), library.ErrMemoryFull), true)
	assert.DeepEqual(t, errors.Is(s.Follow(t.Context(), library.Feed{CheckedAt: march(1)}, long(3)), library.ErrMemoryFull), true)
	assert.Items(t, s.titles(allPosts, feed), "Long")
}

func TestAFileGrowsOnlyWhileItsDiskKeepsRoomForAForget(t *testing.T) {
	measured := inMemory(t)
	site := measured.saved("/")
	before := assert.Must(measured.UsedBytes(t.Context()))
	measured.put(site, "/", bulk())
	after := assert.Must(measured.UsedBytes(t.Context()))
	needed := after - before + after + after/8

	s := open(t, plainPath(t), gigabyte)
	folder := assert.Must(filepath.EvalSymlinks(filepath.Dir(s.path)))
	site = s.saved("/")
	s.SetFreeBytes(folder, needed-1)
	_, err := s.Commit(t.Context(), site, batchOf(t, "/", bulk()))
	assert.DeepEqual(t, errors.Is(err, library.ErrDiskFull), true)
	assert.Items(t, s.stored())
	s.SetFreeBytes(folder, needed)
	s.put(site, "/", bulk())

	measured.SetFreeBytes(folder, 0) // memory needs no disk
	measured.put(site, "/more", bulk())
}

func TestTheLimitsOfALibraryInMemoryAreThoseOfTheManual(t *testing.T) {
	bytes, leads, posts := inMemory(t).Limits()
	assert.Items(t, []int{int(bytes), leads, posts}, 32<<20, 50_000, 140_000)
}
