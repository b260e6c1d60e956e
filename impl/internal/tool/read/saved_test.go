package read_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
)

func (r reader) save() {
	assert.NoError(r.t, r.Sites.Save(r.t.Context(), site.Order{URL: r.capsule.URL("/")}).Err)
}

func TestASavedCopyIsReadAsThePageWas(t *testing.T) {
	r := newReader(t)
	long := "/" + strings.Repeat("a", 300)
	r.capsule.Serve("/", gemtext+"=> /empty Nothing\n=> /latin A label\n=> /cut\n=> "+long+"\n")
	r.capsule.Serve("/empty", gemtext)
	r.capsule.Serve("/latin", gemtext+"au lait\n# Caf\xe9")
	r.capsule.On("/cut", fake.Send(gemtext+"# Half"), fake.CutInsideRecord())
	r.capsule.Serve(long, gemtext+"Far")
	r.save()
	saved := func(args arguments) *model.Page {
		args.Saved = true
		return as[*model.Page](t, r.read(args))
	}

	latin := saved(arguments{URL: "/latin", Offset: 3, MaxChars: 2})
	assert.DeepEqual(t, *latin, model.Page{
		Origin:     model.Origin{URL: r.capsule.URL("/latin")},
		SavedAt:    latin.SavedAt,
		Title:      "Café",
		Warnings:   []model.Warning{model.WarningCharsetAssumed},
		TotalChars: 14,
		Text:       new("la"),
		NextOffset: 5,
	})
	empty := saved(arguments{URL: "/empty"})
	assert.DeepEqual(t, empty.Warnings, nil)
	assert.DeepEqual(t, empty.Title, "Nothing")
	assert.DeepEqual(t, empty.Note, "It is empty, or has nothing that can be shown.")
	assert.DeepEqual(t, saved(arguments{URL: "/cut"}).Incomplete != "", true)
	assert.DeepEqual(t, saved(arguments{URL: long}).URL, r.capsule.URL(long)[:250]+"…")
}

func TestACopyStandsInForThePartThatWasAskedForUnlessOnlyTheSiteCanAnswer(t *testing.T) {
	r := newReader(t)
	r.capsule.Serve("/", gemtext+"# Tea\n# Pots\nClay\n")
	r.save()
	r.capsule.Serve("/", "41 Resting\r\n")
	r.capsule.Serve("/old", "30 /\r\n")

	for _, path := range []string{"/", "/old"} {
		page := as[*model.Page](t, r.read(arguments{URL: path, Section: "pots"}))
		assert.DeepEqual(t, *page.Text, "# Pots\nClay\n")
		assert.DeepEqual(t, page.SiteError.Code, model.CodeTemporaryError)
	}
	for _, args := range []arguments{{URL: "/", Refresh: true}, {URL: "/", Charset: "latin1"}} {
		failure := as[*model.ErrorResult](t, r.read(args)).Error
		if failure.Code != model.CodeTemporaryError || !strings.HasSuffix(failure.NextStep, word(fault.ReadSavedCopy)) {
			t.Errorf("%+v gives %+v", args, failure)
		}
	}

	r.capsule.Serve("/", "20 application/octet-stream\r\n\x00")
	assert.DeepEqual(t, as[*model.File](t, r.read(arguments{URL: "/", Refresh: true})).Size, 1)
}

func TestTheCopyOfASearchedPageStandsInOnlyForNoAnswerAtAll(t *testing.T) {
	r := newReader(t)
	r.capsule.Serve("/", gemtext+"Tea")
	r.call.Progress = func(int, int) {}
	_, err := r.Search.Search(t.Context(), r.call, model.SearchArguments{URL: r.capsule.URL("/"), Query: "tea"})
	assert.NoError(t, err)

	for reply, code := range map[string]model.Code{
		"41 Resting\r\n": model.CodeTemporaryError,
		"Hello\r\n":      model.CodeProtocolError,
	} {
		r.capsule.Serve("/", reply)
		assert.DeepEqual(t, as[*model.ErrorResult](t, r.read(arguments{URL: "/"})).Error.Code, code)
	}
	r.capsule.On("/", fake.Reset())
	page := as[*model.Page](t, r.read(arguments{URL: "/"}))
	assert.DeepEqual(t, *page.Text, "Tea")
	assert.DeepEqual(t, page.SiteError.Code, model.CodeFetchError)
}

func TestACopyStandsInWhenTimeIsUpOrARedirectLeadsNowhereButNotForAnIdentity(t *testing.T) {
	first := newReader(t)
	first.capsule.Serve("/", gemtext+"Tea")
	first.save()
	r := newReader(t, func(s *settings.Settings) { s.GopherMCP.LibraryPath = first.Settings.GopherMCP.LibraryPath })
	r.capsule = first.capsule

	r.capsule.Serve("/", "30 /resting\r\n")
	r.capsule.Serve("/resting", "41 Resting\r\n")
	page := as[*model.Page](t, r.read(arguments{URL: "/"}))
	assert.DeepEqual(t, *page.Text, "Tea")
	assert.DeepEqual(t, page.TOFUWarning != "", true)

	late, stop := context.WithDeadline(t.Context(), time.Now())
	defer stop()
	answer, err := r.Reader.Read(late, r.call, arguments{URL: r.capsule.URL("/")})
	assert.NoError(t, err)
	assert.DeepEqual(t, *as[*model.Page](t, answer.Result).Text, "Tea")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = r.Reader.Read(cancelled, r.call, arguments{URL: r.capsule.URL("/")})
	assert.DeepEqual(t, err != nil, true)

	r.signUp("/")
	assert.DeepEqual(t, as[*model.ErrorResult](t, r.read(arguments{URL: "/"})).Error.Code, model.CodeTemporaryError)
}

func TestAReadUpdatesTheSavedCopyUnlessItNamesACharset(t *testing.T) {
	r := newReader(t)
	r.capsule.Serve("/", gemtext+"Tea")
	r.save()
	r.capsule.Serve("/", gemtext+"Thé")
	for _, step := range []struct{ charset, copy string }{{"latin1", "Tea"}, {"", "Thé"}} {
		r.read(arguments{URL: "/", Charset: step.charset})
		assert.DeepEqual(t, *as[*model.Page](t, r.read(arguments{URL: "/", Saved: true})).Text, step.copy)
	}
}
