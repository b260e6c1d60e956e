package site_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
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
	assert.NoError(t, r.save(server.URL("/")).Err)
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
	assert.NoError(t, r.save(server.URL("/")).Err)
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

func TestTheFilesOfAnArchiveThatGiveNoWholeTextAreCounted(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		decode := s.Loader.Decoders[text.HTML]
		s.Loader.Decoders[text.HTML] = func(ctx context.Context, source doc.Source) (*doc.Document, error) {
			switch {
			case strings.Contains(source.Body, "Broken"):
				return nil, fault.Invalid("It is broken.")
			case strings.Contains(source.Body, "Slow"):
				return nil, fault.New(model.CodeFetchError, "It took too long.")
			}
			document, err := decode(ctx, source)
			document.Clipped = true
			return document, err
		}
		s.publish(pages{"/": "=> a.tar"})
		s.publishTar(
			file.Member{Name: "a.txt", Body: "Apples"},
			file.Member{Name: "b.bin", Body: "\x00\x01"},
			file.Member{Name: "c.html", Body: "<html><p>Broken"},
			file.Member{Name: "d.html", Body: "<html><p>Long"},
			file.Member{Name: "e.html", Body: "<html><p>Slow"},
		)
		got := s.readOn("/")
		expect(t, "the gaps", got.gaps(), "binary 1, error 2, incomplete 1")
		expect(t, "the pages", got.PagesRead, 3)
	})
}

func TestEveryFileOfALargeArchiveBesideTheSiteIsAPageOfIt(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		const files = 52
		var members []file.Member
		for number := range files {
			members = append(members, file.Member{Name: fmt.Sprint(number, ".txt"), Body: wordFor(number)})
		}
		s.publish(pages{"/log/": "=> /a.tar"})
		s.publishTar(members...)
		outcome, _ := s.run(site.Order{URL: "/log/"})
		expect(t, "the outcome", outcome, site.Outcome{Changes: library.Changes{New: files + 2}})
		got := s.find("/log/", wordFor(files-1))
		if got.PagesRead != files+2 || len(got.hits) != 1 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAForgetBesideAnArchiveMakesNoLinksOfItsFiles(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo("a.tar", "log/"), "/log/": "Tea"})
		s.publishTar(file.Member{Name: "a.txt", Body: "Apples"})
		s.readOn("/")
		s.keep("/log/")
		assert.NoError(t, s.forget(s.URL("/log/")))
		time.Sleep(25 * time.Hour)
		s.publish(pages{"/a.tar": failsForGood})
		got := s.readOn("/")
		expectPaths(t, "the requests", sorted(got.requests), "/ /a.tar /log/")
		expect(t, "the gaps", got.gaps(), "error 1")
	})
}

func TestTheTitleOfAFileInAnArchiveIsItsHeadingOrElseItsName(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishTar(
			file.Member{Name: "a.gmi", Body: "# Fruit\nApples"},
			file.Member{Name: "green  tea.txt", Body: "Sencha"},
		)
		for word, want := range map[string]string{"apples": "Fruit", "sencha": "green tea.txt"} {
			if hits := s.find("/a.tar#a.gmi", word).hits; len(hits) != 1 || hits[0].Title != want {
				t.Errorf("the hits are %+v, want the title %q", hits, want)
			}
		}
	})
}

func TestAnArchiveThatOutlastsItsCallIsLeftForTheNext(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.Loader.Decoders[text.HTML] = func(ctx context.Context, _ doc.Source) (*doc.Document, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		}
		s.publish(pages{"/": "=> a.tar"})
		s.publishTar(file.Member{Name: "a.html", Body: "<html><p>Apples"})
		if got := s.readOn("/"); got.gaps() != "budget 1" || got.SiteError != nil || got.took > 25*time.Second {
			t.Errorf("got %+v", got)
		}
	})
}
