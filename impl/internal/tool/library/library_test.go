package library_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

type arguments = model.LibraryUpdateArguments

// desk is an app, and one server for it to save.
type desk struct {
	*app.App
	t      *testing.T
	call   tool.Call
	store  *library.Store
	server *fake.Server
}

func newDesk(t *testing.T, protocol fake.Protocol, changes ...func(*settings.Settings)) *desk {
	d := &desk{t: t, server: apptest.Site(t, protocol), App: apptest.New(t, changes...)}
	d.call = tool.Call{Word: word, Confirm: func(string) (bool, error) { return true, nil }}
	var err error
	d.store, err = d.Sites.Library.Open(t.Context())
	assert.NoError(t, err)
	d.Sites.Go = func(work func(context.Context)) { work(t.Context()) } // so that a save has ended when its call does
	return d
}

func inMemory(s *settings.Settings) { s.GopherMCP.LibraryPath = library.InMemory }

func word(hint fault.Hint) string {
	if hint == fault.FinishSave {
		return "Run" + tool.BeforeCommand + "library save URL"
	}
	return fmt.Sprintf("Hint %d.", hint)
}

// publish takes a path and its gemtext for each page of a Spartan server.
func (d *desk) publish(pathsAndTexts ...string) {
	for i := 0; i < len(pathsAndTexts); i += 2 {
		d.server.Serve(pathsAndTexts[i], fake.Spartan.Header("text/gemini")+pathsAndTexts[i+1])
	}
}

func (d *desk) try(action model.LibraryAction, path string) (*model.LibraryUpdate, error) {
	return d.Librarian.Update(d.t.Context(), d.call, arguments{Action: action, URL: d.server.URL(path)})
}

func (d *desk) do(action model.LibraryAction, path string) *model.LibraryUpdate {
	d.t.Helper()
	update, err := d.try(action, path)
	assert.NoError(d.t, err)
	assert.DeepEqual(d.t, update.Action, action)
	return update
}

func (d *desk) list() *model.Library {
	d.t.Helper()
	list, err := d.Librarian.List(d.t.Context(), d.call)
	assert.NoError(d.t, err)
	return list
}

// addSite stores a site without pages.
func (d *desk) addSite(server, directory string, state library.State) library.Site {
	d.t.Helper()
	site, err := d.store.UseSite(d.t.Context(), library.Place{Server: server, Directory: directory}, server+directory)
	assert.NoError(d.t, err)
	site.State = state
	site.MaxPages = 7
	assert.NoError(d.t, d.store.UpdateSite(d.t.Context(), site))
	return site
}

func (d *desk) addFeed(path string) {
	d.t.Helper()
	url := d.server.URL(path)
	assert.NoError(d.t, d.store.Follow(d.t.Context(), library.Feed{URL: url, Pages: []string{url}, CheckedAt: time.Now()}, nil))
}

func expectWords(t *testing.T, update *model.LibraryUpdate, message, nextStep string) {
	t.Helper()
	assert.DeepEqual(t, []string{update.Message, update.NextStep}, []string{message, nextStep})
}

func TestAFailureNamesItsURLWithoutTheQuery(t *testing.T) {
	d := newDesk(t, fake.Spartan, inMemory)
	_, err := d.try(model.LibraryActionSave, "/?secret")
	assert.DeepEqual(t, d.call.ErrorResult(err).RequestInfo.URL, new(d.server.URL("/")))

	_, err = d.Librarian.Update(t.Context(), d.call, arguments{Action: model.LibraryActionStop})
	assert.DeepEqual(t, d.call.ErrorResult(err).Error.Message, "This action needs a URL.")
}
