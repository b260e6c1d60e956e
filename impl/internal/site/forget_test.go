package site_test

import (
	"slices"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

func TestForgetTakesNoOtherURLForTheSite(t *testing.T) {
	t.Parallel()
	server := capsuleOf(t, pages{"/": "=> old\n=> a\n=> ?page=2", "/old": "31 /\r\n", "/a": "Apples"})
	saved, searched := newReader(t), newReader(t)
	assert.NoError(t, saved.save(server.URL("/")).Err)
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
	assert.NoError(t, r.save(server.URL("/old")).Err)
	assert.NoError(t, r.forget(server.URL("/old")))
	if r.has("apples") {
		t.Error("its page is left")
	}
}

func TestASiteWithinAForgottenPartIsSyncedAndBringsNothingBack(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	server := capsuleOf(t, pages{"/": "=> a/", "/a/": "=> s\n=> b/", "/a/s": "Secrets", "/a/b/": "Empty"})
	assert.NoError(t, r.save(server.URL("/")).Err)
	assert.NoError(t, r.save(server.URL("/a/b/")).Err)
	assert.NoError(t, r.forget(server.URL("/a/")))
	pages{"/a/b/": "=> p", "/a/b/p": "Pears"}.publishOn(server)
	assert.NoError(t, r.save(server.URL("/a/b/")).Err)
	assert.NoError(t, r.save(server.URL("/")).Err)
	if r.has("secrets") || !r.has("pears") {
		t.Errorf("the saves requested %q", server.Paths())
	}
}

func TestASyncPassesOverASiteThatWasForgottenMeanwhile(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	apples, pears := capsuleOf(t, pages{"/": "Apples"}), capsuleOf(t, pages{"/": "Pears"})
	assert.NoError(t, r.save(apples.URL("/")).Err)
	assert.NoError(t, r.save(pears.URL("/")).Err)
	saves, err := r.Librarian.Saves(t.Context())
	assert.NoError(t, err)
	assert.NoError(t, r.forget(apples.URL("/")))
	if got := slices.Collect(saves); len(got) != 1 || got[0].URL != pears.URL("/") {
		t.Errorf("got %+v", got)
	}
}

func TestAPageOnItsWayIsNotStoredOnceItsPartIsForgotten(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	server := capsuleOf(t, pages{"/": "=> drafts/", "/drafts/": "Empty"})
	assert.NoError(t, r.save(server.URL("/")).Err)
	server.Serve("/drafts/", gemtext+"=> late")
	server.Otherwise(func(fake.Request) fake.Script {
		if err := r.another().forget(server.URL("/drafts/")); err != nil {
			t.Error(err)
		}
		return fake.Script{fake.Send(gemtext + "Secrets")}
	})
	r.age(25 * time.Hour)
	assert.NoError(t, r.save(server.URL("/")).Err)
	if !slices.Contains(server.Paths(), "/drafts/late") || r.has("secrets") {
		t.Errorf("the saves requested %q", server.Paths())
	}
}

func TestAForgottenPageStaysOutWhenItsInnerSiteIsForgottenToo(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	server := capsuleOf(t, pages{"/": "=> a/", "/a/": "=> s", "/a/s": "Secrets"})
	assert.NoError(t, r.save(server.URL("/")).Err)
	assert.NoError(t, r.save(server.URL("/a/")).Err)
	assert.NoError(t, r.forget(server.URL("/a/s")))
	assert.NoError(t, r.forget(server.URL("/a/")))
	assert.NoError(t, r.save(server.URL("/")).Err)
	if r.has("secrets") {
		t.Error("it is back")
	}
}

func TestAPageThatIsAttachedToASavedSiteCanBeForgotten(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	server := capsuleOf(t, pages{"/years/2024/": "=> /a\n=> /b", "/a": "Apples", "/b": "Pears"})
	assert.NoError(t, r.save(server.URL("/years/2024/")).Err)
	assert.NoError(t, r.forget(server.URL("/a")))
	assert.NoError(t, r.save(server.URL("/years/2024/")).Err)
	if r.has("apples") || !r.has("pears") {
		t.Errorf("the saves requested %q", server.Paths())
	}
}
