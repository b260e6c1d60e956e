package site_test

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

func TestForgetTakesNoOtherURLForTheSite(t *testing.T) {
	t.Parallel()
	server := capsuleOf(t, pages{"/": "=> old\n=> a\n=> ?page=2", "/old": "31 /\r\n", "/a": "Apples"})
	saved, searched := newReader(t), newReader(t)
	check(t, saved.save(server.URL("/")).Err)
	searched.search(server.URL("/"), "tea")
	for _, path := range []string{"/old", "/?page=2", "/a?x", "/none"} {
		if err := saved.forget(server.URL(path)); !fault.Has(err, model.CodeInvalidRequest) || !saved.has("apples") {
			t.Fatalf("forgetting %s of the saved site gave %v", path, err)
		}
	}
	if err := searched.forget(server.URL("/none")); !fault.Has(err, model.CodeInvalidRequest) || !searched.has("apples") {
		t.Errorf("forgetting no page of the searched site gave %v", err)
	}
}

func TestASiteIsForgottenByTheURLThatLedToIt(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	server := capsuleOf(t, pages{"/old": "31 /new\r\n", "/new": "=> a", "/a": "Apples"})
	check(t, r.save(server.URL("/old")).Err)
	check(t, r.forget(server.URL("/old")))
	if r.has("apples") {
		t.Error("its page is left")
	}
}

func TestPagesThatMoveToAnotherSavedSiteStayInTheirOwn(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	server := capsuleOf(t, pages{"/log/": "=> a", "/log/a": "Apples", "/gemlog/": "=> a", "/gemlog/a": "Apples"})
	check(t, r.save(server.URL("/log/")).Err)
	check(t, r.save(server.URL("/gemlog/")).Err)
	pages{"/log/": "31 /gemlog/\r\n", "/log/a": "31 /gemlog/a\r\n"}.publishOn(server)
	for _, path := range []string{"/log/", "/log/a"} {
		_, err := r.read(model.ReadArguments{URL: server.URL(path), Refresh: true})
		check(t, err)
	}
	check(t, r.forget(server.URL("/gemlog/")))
	if hits := r.search("", "apples").Hits; len(hits) != 1 || hits[0].URL != server.URL("/log/a") {
		t.Errorf("the hits are %+v", hits)
	}
}

func TestASavedSiteStaysOneWhenItsStartGainsASlash(t *testing.T) {
	t.Parallel()
	const front = "=> /log/a\n=> /about"
	r := newReader(t)
	server := capsuleOf(t, pages{"/log": front, "/log/a": "Apples", "/about": "Pears"})
	check(t, r.save(server.URL("/log")).Err)
	pages{"/log": "31 /log/\r\n", "/log/": front}.publishOn(server)
	for range 2 {
		check(t, r.save(server.URL("/log")).Err)
	}
	saves, err := r.Librarian.Saves(t.Context())
	check(t, err)
	if found := r.search(server.URL("/log"), "pears"); len(saves) != 1 || found.TotalHits != 1 {
		t.Errorf("the saved sites are %+v, and a search gives %+v", saves, found)
	}
}

func TestARedirectToAPageWithOtherNumbersIsNoMove(t *testing.T) {
	t.Parallel()
	const first = "# Rain 2019\nJan 81\nFeb 64\n"
	r := newReader(t)
	server := capsuleOf(t, pages{"/": "=> 1\n=> 2", "/1": first, "/2": "# Rain 2020\nJan 12\nFeb 30\n"})
	check(t, r.save(server.URL("/")).Err)
	server.Serve("/1", "31 /2\r\n")
	live, err := r.read(model.ReadArguments{URL: server.URL("/1"), Refresh: true})
	check(t, err)
	if len(live.Versions) != 1 || !strings.Contains(live.Note, "redirects") {
		t.Errorf("the read does not name the copy: %+v", live)
	}
	saved, err := r.read(model.ReadArguments{URL: server.URL("/1"), Saved: true})
	if err != nil || *saved.Text != first {
		t.Errorf("read %+v, %v", saved, err)
	}
}

func TestASiteWithinAForgottenPartIsSyncedAndBringsNothingBack(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	server := capsuleOf(t, pages{"/": "=> a/", "/a/": "=> s\n=> b/", "/a/s": "Secrets", "/a/b/": "Empty"})
	check(t, r.save(server.URL("/")).Err)
	check(t, r.save(server.URL("/a/b/")).Err)
	check(t, r.forget(server.URL("/a/")))
	pages{"/a/b/": "=> p", "/a/b/p": "Pears"}.publishOn(server)
	check(t, r.save(server.URL("/a/b/")).Err)
	check(t, r.save(server.URL("/")).Err)
	if r.has("secrets") || !r.has("pears") {
		t.Errorf("the saves requested %q", server.Paths())
	}
}
