package site_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

func TestPagesThatMoveToAnotherSavedSiteStayInTheirOwn(t *testing.T) {
	t.Parallel()
	r := newReader(t, inMemory)
	server := capsuleOf(t, pages{"/log/": "=> a", "/log/a": "Apples", "/gemlog/": "=> a", "/gemlog/a": "Apples"})
	assert.NoError(t, r.save(server.URL("/log/")).Err)
	assert.NoError(t, r.save(server.URL("/gemlog/")).Err)
	pages{"/log/": "31 /gemlog/\r\n", "/log/a": "31 /gemlog/a\r\n"}.publishOn(server)
	for _, path := range []string{"/log/", "/log/a"} {
		_, err := r.read(model.ReadArguments{URL: server.URL(path), Refresh: true})
		assert.NoError(t, err)
	}
	assert.NoError(t, r.forget(server.URL("/gemlog/")))
	if hits := r.search("", "apples").Hits; len(hits) != 1 || hits[0].URL != server.URL("/log/a") {
		t.Errorf("the hits are %+v", hits)
	}
}

func TestASavedSiteStaysOneWhenItsStartGainsASlash(t *testing.T) {
	t.Parallel()
	const front = "=> /log/a\n=> /about"
	r := newReader(t, inMemory)
	server := capsuleOf(t, pages{"/log": front, "/log/a": "Apples", "/about": "Pears"})
	assert.NoError(t, r.save(server.URL("/log")).Err)
	pages{"/log": "31 /log/\r\n", "/log/": front}.publishOn(server)
	for range 2 {
		assert.NoError(t, r.save(server.URL("/log")).Err)
	}
	saves, err := r.Librarian.Saves(t.Context())
	assert.NoError(t, err)
	if found := r.search(server.URL("/log"), "pears"); len(slices.Collect(saves)) != 1 || found.TotalHits != 1 {
		t.Errorf("the saved sites are %+v, and a search gives %+v", slices.Collect(saves), found)
	}
}

func TestARedirectToAPageWithOtherNumbersIsNoMove(t *testing.T) {
	t.Parallel()
	const first = "# Rain 2019\nJan 81\nFeb 64\n"
	r := newReader(t, inMemory)
	server := capsuleOf(t, pages{"/": "=> 1\n=> 2", "/1": first, "/2": "# Rain 2020\nJan 12\nFeb 30\n"})
	assert.NoError(t, r.save(server.URL("/")).Err)
	server.Serve("/1", "31 /2\r\n")
	live, err := r.read(model.ReadArguments{URL: server.URL("/1"), Refresh: true})
	assert.NoError(t, err)
	if len(live.Versions) != 1 || !strings.Contains(live.Note, "redirects") {
		t.Errorf("the read does not name the copy: %+v", live)
	}
	saved, err := r.read(model.ReadArguments{URL: server.URL("/1"), Saved: true})
	if err != nil || *saved.Text != first {
		t.Errorf("read %+v, %v", saved, err)
	}
}
