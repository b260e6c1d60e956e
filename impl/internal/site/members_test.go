package site_test

import (
	"context"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

func zipOf(page string) string {
	members := []file.Member{{Name: "a.txt", Body: "Apples"}, {Name: "b.html", Body: "<html><p>" + page}}
	return "20 application/zip\r\n" + file.Zip(members...)
}

func withSavedArchive(t *testing.T) (reader, *fake.Server) {
	r := newReader(t, withoutCache)
	server := capsuleOf(t, pages{"/": "=> a.zip"})
	server.Serve("/a.zip", zipOf("Pears"))
	check(t, r.save(server.URL("/")).Err)
	r.age(25 * time.Hour)
	return r, server
}

func TestAnArchiveMovesWithItsFiles(t *testing.T) {
	t.Parallel()
	r, server := withSavedArchive(t)
	server.Serve("/a.zip", "31 /b.zip\r\n")
	server.Serve("/b.zip", zipOf("Pears"))
	outcome := r.save(server.URL("/"))
	if found := r.search("", "apples"); outcome.Err != nil || outcome.Gone != 0 || found.PagesRead != 4 {
		t.Errorf("the save gave %+v, and a search %+v", outcome, found)
	}
}

func TestAFileThatRunsOutOfTimeIsNotGoneAndIsTriedAgain(t *testing.T) {
	t.Parallel()
	r, server := withSavedArchive(t)
	server.Serve("/a.zip", zipOf("Plums"))
	slow := r.another()
	slow.Loader.Decoders[text.HTML] = func(context.Context, doc.Source) (*doc.Document, error) {
		return nil, fault.New(model.CodeFetchError, "It took too long.")
	}
	if outcome := slow.save(server.URL("/")); outcome.Err != nil || outcome.Gone != 0 {
		t.Errorf("the slow save gave %+v", outcome)
	}
	check(t, r.save(server.URL("/")).Err)
	if !r.has("plums") {
		t.Errorf("the saves requested %q", server.Paths())
	}
}

func TestTheListOfASavedArchiveIsNoCopyOfAFileThatItLacks(t *testing.T) {
	t.Parallel()
	r, server := withSavedArchive(t)
	for _, saved := range []bool{false, true} {
		if page, err := r.read(model.ReadArguments{URL: server.URL("/a.zip#none.txt"), Saved: saved}); err == nil {
			t.Errorf("got %+v", page)
		}
	}
}
