package library_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// addPages stores a site with pages of those names.
func (d *desk) addPages(directory string, state library.State, names ...string) {
	d.t.Helper()
	site := d.addSite(d.server.URL(""), directory, state)
	for _, name := range names {
		d.addPage(site, name, time.Now())
	}
}

func TestForgetAsksAboutWhatIsSavedAndSaysWhatWentAndWhatStays(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Gemini, inMemory, func(s *settings.Settings) { s.Gemini.TOFUEnabled = false })
	d.addPages("/a/", library.Complete, "1", "drafts/2", "drafts/3", "inner/4")
	d.addPages("/a/inner/", library.Complete)
	d.addPages("/searched/", library.Searched, "5", "deeper/6")
	d.addFeed("/searched/log")
	d.addFeed("/searched/other-log")
	d.addFeed("/elsewhere")
	for _, c := range []struct{ path, question, message, nextStep string }{
		{
			"/a/drafts/", "Remove " + d.server.URL("/a/drafts/") + " from its saved site? Pages there: 2.",
			"That part is forgotten, and the rest of its site stays. Pages removed: 2.",
			"Later saves leave it out, until it is saved by its own URL.",
		},
		{
			"/a/", "Remove the saved copy of " + d.server.URL("/a/") + " from the library?",
			"The site is forgotten. Pages removed: 1. Pages that stay, because they are part of another saved site: 1.",
			word(fault.ListLibrary),
		},
		{"/searched/deeper/", "", "The site is forgotten. Pages removed: 1.", ""},
		{
			"/searched/5", "", "The site is forgotten. Pages removed: 1. Logs on it that are still followed: 2.",
			word(fault.ListLibrary),
		},
	} {
		var asked string
		d.call.Confirm = func(question string) (bool, error) {
			asked = question
			return true, nil
		}
		expectWords(t, d.do(model.LibraryActionForget, c.path), c.message, c.nextStep)
		assert.DeepEqual(t, asked, c.question)
	}
}

func TestNothingIsForgottenIfTheUserDeclinesOrTheURLNamesNoPages(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Gemini, inMemory)
	d.addPages("/saved/", library.Complete, "a.zip", "b")
	d.addPages("/searched/", library.Searched, "c")
	before := d.list()
	declined := errors.New("declined")
	d.call.Confirm = func(string) (bool, error) { return false, declined }

	for _, path := range []string{"/saved/", "/saved/b"} {
		_, err := d.try(model.LibraryActionForget, path)
		assert.DeepEqual(t, errors.Is(err, declined), true)
	}
	for _, path := range []string{"/saved/a.zip#file", "/saved/?query", "/saved/none", "/searched/none", "/none/"} {
		if _, err := d.try(model.LibraryActionForget, path); !fault.Has(err, model.CodeInvalidRequest) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	assert.DeepEqual(t, d.list(), before)
}

func TestALongURLIsShortenedInTheQuestion(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Gemini, inMemory)
	directory := "/" + strings.Repeat("a", 800) + "/"
	d.addPages(directory, library.Complete, "b")
	d.call.Budget = 800
	var lengths []int
	d.call.Confirm = func(question string) (bool, error) {
		lengths = append(lengths, len(question))
		return true, nil
	}
	d.do(model.LibraryActionForget, directory+"b")
	d.do(model.LibraryActionForget, directory)
	if len(lengths) != 2 || slices.Max(lengths) > 300 {
		t.Errorf("the questions have %v bytes", lengths)
	}
}

func TestForgetEndsASaveThatIsUnderWay(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Spartan, inMemory)
	d.stallSaves()
	d.do(model.LibraryActionSave, "/")
	d.do(model.LibraryActionForget, "/")
	assert.DeepEqual(t, d.hasFirstSaveEnded(), true)
}

func TestForgetNamesALogAndAPinThatRemain(t *testing.T) {
	t.Parallel()
	d := newDesk(t, fake.Gemini, inMemory)
	d.server.Serve("/", fake.Gemini.Header("text/gemini")+"Tea")
	d.do(model.LibraryActionSave, "/")
	d.addFeed("/log")
	expectWords(t, d.do(model.LibraryActionForget, "/"),
		"The site is forgotten. Pages removed: 1. Logs on it that are still followed: 1. "+
			"Its server's certificate is still pinned.",
		word(fault.ListLibrary)+" "+word(fault.ListPins))
}
