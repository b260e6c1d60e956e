package site_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
)

// saveUntil saves a site, and changes its server once the start page is read.
func (r reader) saveUntil(url string, change func()) site.Outcome {
	afterStart := func(done, _ int) {
		if done <= 1 {
			change()
		}
	}
	return r.Sites.Save(r.t.Context(), site.Order{URL: url, Progress: afterStart})
}

func TestAnOutageInAPacedSaveIsBlamedOnNoPage(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(5)
		s.keep("/")
		time.Sleep(25 * time.Hour)
		if outcome := s.saveUntil(s.URL("/"), s.Close); outcome.Err == nil || outcome.Gone != 0 {
			t.Errorf("got %+v", outcome)
		}
	}, paced(60))
}

func TestAServerThatKeepsAskingForAPausePausesTheSave(t *testing.T) {
	t.Parallel()
	const posts = 20
	r := newReader(t)
	server := apptest.Site(t, fake.Gemini)
	publishPosts(server, posts, wordFor)
	assert.NoError(t, r.save(server.URL("/")).Err)
	r.age(25 * time.Hour)
	outcome := r.saveUntil(server.URL("/"), func() {
		server.Serve("/", "44 0.01\r\n")
		for post := range posts {
			server.Serve(fmt.Sprint("/", post), "44 0.01\r\n")
		}
	})
	if !fault.Has(outcome.Err, model.CodeTemporaryError) || outcome.Gone != 0 {
		t.Errorf("got %+v", outcome)
	}
}

func TestAHoleThatHangsUpInMidSavePausesIt(t *testing.T) {
	t.Parallel()
	const posts = 6
	r := newReader(t, inMemory)
	server := apptest.Site(t, fake.Gopher)
	publish := func() {
		var menu strings.Builder
		for post := range posts {
			server.Serve(fmt.Sprint("/", post), wordFor(post))
			fmt.Fprintf(&menu, "0Post\t/%d\t%s\t%d\r\n", post, server.Host, server.Port)
		}
		server.Serve("/", menu.String())
	}
	publish()
	outcome := r.saveUntil(server.URL("/1/"), func() {
		server.Serve("/", "")
		for post := range posts {
			server.Serve(fmt.Sprint("/", post), "")
		}
	})
	if outcome.Err == nil || outcome.New != 1 {
		t.Errorf("the first save gave %+v", outcome)
	}
	publish()
	if outcome := r.save(server.URL("/1/")); outcome.Err != nil || outcome.New != posts {
		t.Errorf("the second save gave %+v", outcome)
	}
}
