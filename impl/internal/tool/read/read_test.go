package read_test

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

const gemtext = "20 text/gemini\r\n"

type arguments = model.ReadArguments

// word makes every hint a command, which shows whether the URL is put in.
func word(hint fault.Hint) string { return fmt.Sprintf("Hint %d%sURL", hint, tool.BeforeCommand) }

func wordAbout(hint fault.Hint, url string) string { return strings.Replace(word(hint), "URL", url, 1) }

// reader reads a capsule, with a budget that shortens a quote to 250 bytes.
type reader struct {
	*app.App
	t       *testing.T
	call    tool.Call
	capsule *fake.Server
}

func newReader(t *testing.T, changes ...func(*settings.Settings)) reader {
	a := apptest.New(t, append(changes, func(s *settings.Settings) {
		s.Gemini.CacheEnabled = false
		s.Gemini.RespectRobotsTxt = false
	})...)
	return reader{a, t, tool.Call{Budget: 1000, Word: word}, apptest.Site(t, fake.Gemini)}
}

// read takes a path for the URL. A failure is an ErrorResult.
func (r reader) read(args arguments) model.ReadResult {
	args.URL = r.capsule.URL(args.URL)
	args.Format = model.FormatText
	args.MaxChars = cmp.Or(args.MaxChars, 12_000)
	answer, err := r.Reader.Read(r.t.Context(), r.call, args)
	if err != nil {
		return r.call.ErrorResult(err)
	}
	return answer.Result
}

// signUp gives the paths below a directory an identity.
func (r reader) signUp(directory string) {
	pair, err := identity.Generate()
	assert.NoError(r.t, err)
	scope := identity.Scope{Endpoint: uri.Endpoint{Host: r.capsule.Host, Port: r.capsule.Port}, Path: directory}
	_, err = r.Loader.Identities.Add(r.t.Context(), scope, pair)
	assert.NoError(r.t, err)
}

func as[T model.ReadResult](t *testing.T, result model.ReadResult) T {
	t.Helper()
	typed, ok := result.(T)
	if !ok {
		t.Fatalf("got %s, want a %T", result.AppendJSON(nil), typed)
	}
	return typed
}

func TestWhatAServerSaysInAHeaderIsShortened(t *testing.T) {
	r := newReader(t)
	kept := strings.Repeat("a", 250)
	r.capsule.Serve("/prompt", "11 "+kept+"b\r\n")
	r.capsule.Serve("/private", "61 "+kept+"b\r\n")
	r.capsule.Serve("/missing", "51 "+kept+"b\r\n")

	prompt := as[*model.Prompt](t, r.read(arguments{URL: "/prompt"}))
	assert.DeepEqual(t, prompt.Prompt, kept+"…")
	assert.DeepEqual(t, prompt.Sensitive, new(true))
	challenge := as[*model.Challenge](t, r.read(arguments{URL: "/private"}))
	assert.DeepEqual(t, challenge.Message, kept+"…")
	assert.DeepEqual(t, challenge.Status, 61)
	assert.DeepEqual(t, as[*model.ErrorResult](t, r.read(arguments{URL: "/missing"})).Error.Meta, new(kept+"…"))
}

func TestOnlyAURLThatTheCallerGaveIsPutInACommand(t *testing.T) {
	r := newReader(t)
	r.capsule.Serve("/private", "60 Who?\r\n")
	r.capsule.Serve("/file", "20 application/octet-stream\r\n\x00\x01")
	r.capsule.Serve("/to-private", "30 /private\r\n")
	r.capsule.Serve("/to-file", "30 /file\r\n")

	direct := as[*model.Challenge](t, r.read(arguments{URL: "/private"}))
	assert.DeepEqual(t, direct.NextStep, wordAbout(fault.CreateIdentity, r.capsule.URL("/private")))
	redirected := as[*model.Challenge](t, r.read(arguments{URL: "/to-private"}))
	assert.DeepEqual(t, redirected.NextStep, word(fault.CreateIdentity))
	file := as[*model.File](t, r.read(arguments{URL: "/to-file"}))
	if !strings.HasSuffix(file.Note, wordAbout(fault.SaveFile, r.capsule.URL("/to-file"))) {
		t.Errorf("the note is %q", file.Note)
	}
}

func TestARedirectThatIsNotFollowedSaysWhy(t *testing.T) {
	r := newReader(t)
	r.signUp("/mine/")
	other := apptest.Site(t, fake.Gemini)
	for location, want := range map[string]string{
		"mailto:ann@h.invalid": "The target is not on the small internet. " + word(fault.UseOtherTool),
		"/mine/":               "Following it would act under a stored identity. " + word(fault.FollowIfWanted),
		other.URL("/?tea"): "Following it would submit data to another server. " + word(fault.FollowIfWanted) + " " +
			word(fault.SendInputAgain),
	} {
		r.capsule.Serve("/", "30 "+location+"\r\n")
		args := arguments{URL: "/", Refresh: true}
		if strings.Contains(location, "?") {
			args.Input = new("tea")
		}
		assert.DeepEqual(t, as[*model.Redirect](t, r.read(args)).Note, want)
	}
}

func TestAFailureHasTheNewsOfAPinOnce(t *testing.T) {
	r := newReader(t)
	for _, hasNews := range []bool{true, false} {
		info := as[*model.ErrorResult](t, r.read(arguments{URL: "/missing"})).RequestInfo
		assert.DeepEqual(t, strings.Contains(string(info.AppendJSON(nil)), "tofu_warning"), hasNews)
	}
}

func TestOnlyAChangeOfTheSamePageIsWarnedOfAtAnOffset(t *testing.T) {
	r := newReader(t)
	r.call.Offsets = tool.NewOffsets(lru.NewMemory(1 << 20))
	r.capsule.Serve("/a", gemtext+"Green tea")
	r.capsule.Serve("/b", gemtext+"Black tea")
	r.capsule.Serve("/old", "30 /a\r\n")
	r.read(arguments{URL: "/b", MaxChars: 6})
	r.read(arguments{URL: "/old", MaxChars: 6})
	onward := arguments{URL: "/old", Offset: 6, Refresh: true}
	assert.DeepEqual(t, as[*model.Page](t, r.read(onward)).Note, "")

	r.capsule.Serve("/a", gemtext+"White tea")
	changed := as[*model.Page](t, r.read(onward))
	assert.DeepEqual(t, changed.Warnings, []model.Warning{model.WarningPageChanged})
	assert.DeepEqual(t, strings.HasPrefix(changed.Note, "The page has changed"), true)
}

func TestOnlyInputThatAModelSendsUnderAnIdentityNeedsApproval(t *testing.T) {
	r := newReader(t)
	r.signUp("/")
	r.capsule.Serve("/post", gemtext+"Thanks")
	var asked []string
	r.call.Approve = func(posting tool.Posting) error {
		asked = append(asked, posting.URL+" "+posting.Input)
		return nil
	}
	as[*model.Page](t, r.read(arguments{URL: "/post"}))
	as[*model.Page](t, r.read(arguments{URL: "/post", Input: new("tea")}))
	r.call.ForPerson = true
	page := as[*model.Page](t, r.read(arguments{URL: "/post", Input: new("pot"), Offset: 1}))
	assert.DeepEqual(t, *page.Text, "hanks")
	assert.DeepEqual(t, asked, []string{r.capsule.URL("/post") + " tea"})
}

func TestTheClockOfACallStartsWithItsRequest(t *testing.T) {
	r := newReader(t)
	r.capsule.Serve("/", gemtext+"Tea")
	r.call.Deadline = time.Now().Add(-time.Minute)
	as[*model.Page](t, r.read(arguments{URL: "/"}))
}

func TestTheNoteOnAGuessedCharsetSaysWhy(t *testing.T) {
	r := newReader(t)
	for reply, want := range map[string]string{
		gemtext + "caf\xe9":                     "read as Latin-1. " + word(fault.PassCharset),
		"20 text/plain; charset=elvish\r\n\xe9": `"elvish", which gopher-mcp cannot decode. ` + word(fault.PassCharset),
		"20 text/html\r\n<script>\xe9</script>": "which are not run here.",
	} {
		r.capsule.Serve("/", reply)
		page := as[*model.Page](t, r.read(arguments{URL: "/"}))
		assert.DeepEqual(t, page.Warnings, []model.Warning{model.WarningCharsetAssumed})
		if !strings.HasSuffix(page.Note, want) {
			t.Errorf("%q has the note %q", reply, page.Note)
		}
	}
}

func TestABadArgumentIsRefusedBeforeAnyRequest(t *testing.T) {
	r := newReader(t)
	for named, args := range map[string]arguments{
		"find":    {Find: strings.Repeat("a", 513)},
		"section": {Section: "## "},
		"as_of":   {AsOf: "lately"},
		"refresh": {Saved: true, Refresh: true},
		"charset": {AsOf: "2020", Charset: "latin1"},
		"input":   {Saved: true, Input: new("tea")},
	} {
		args.URL = "/"
		refusal := as[*model.ErrorResult](t, r.read(args))
		if refusal.Error.Code != model.CodeInvalidRequest || !strings.Contains(refusal.Error.Message, named) {
			t.Errorf("%s gives %+v", named, refusal.Error)
		}
		assert.DeepEqual(t, refusal.RequestInfo.URL, new(r.capsule.URL("/")))
	}
	assert.DeepEqual(t, r.capsule.Connections(), 0)
}

func TestGetSaysWhatIsRemarkableAboutADownload(t *testing.T) {
	r := newReader(t)
	r.capsule.Serve("/text", gemtext+"Tea")
	r.capsule.Serve("/zip", "20 application/zip\r\nTea")
	r.capsule.On("/cut", fake.Send(gemtext+"Tea"), fake.NoCloseNotify())
	for _, c := range []struct {
		path, media, note string
		isRemarkable      bool
	}{
		{"/text", "text/gemini", "Saved.", true}, // for the new pin
		{"/text#part", "text/gemini", "Saved.", false},
		{"/zip", "application/zip", "Saved.", false},
		{"/zip#part", "application/zip", "Saved. It is the whole file, not the part after the #.", true},
		{"/cut", "text/gemini", "Saved, but TLS ended without close_notify, so the end may be missing.", true},
	} {
		start, err := r.Loader.Open(r.capsule.URL(c.path), nil)
		assert.NoError(t, err)
		var body strings.Builder
		download, err := r.Reader.Get(t.Context(), r.call, start, &body)
		assert.NoError(t, err)
		file := as[*model.File](t, download.Result)
		assert.DeepEqual(t, *file, model.File{Origin: file.Origin, MIMEType: c.media, Size: 3, Note: c.note})
		assert.DeepEqual(t, body.String(), "Tea")
		assert.DeepEqual(t, download.Remarkable, c.isRemarkable)
	}
}

func TestAReadDoesNotWaitForATurnThatWouldComeTooLate(t *testing.T) {
	r := newReader(t, func(s *settings.Settings) { s.Gemini.RequestsPerMinute = 1 })
	r.call.Deadline = time.Now().Add(tool.CallTime)
	const mostAtOnce = 5
	var failure *model.ErrorResult
	for range mostAtOnce + 1 {
		failure = as[*model.ErrorResult](t, r.read(arguments{URL: "/missing"}))
	}
	assert.DeepEqual(t, failure.Error.Code, model.CodeSlowDown)
}

func TestAPictureKeepsItsMemoryUntilItIsReleased(t *testing.T) {
	r := newReader(t)
	r.Loader.Decoders = doc.Decoders{"image/png": func(context.Context, doc.Source) (*doc.Document, error) {
		return &doc.Document{Picture: &doc.Picture{Data: make([]byte, 2<<20)}}, nil
	}}
	r.capsule.Serve("/", "20 image/png\r\n\x89PNG\r\n\x1a\n")
	answer, err := r.Reader.Read(t.Context(), r.call, arguments{URL: r.capsule.URL("/")})
	assert.NoError(t, err)
	withoutWaiting, cancel := context.WithCancel(t.Context())
	cancel()
	mayWorkOnAHugeReply := func() bool {
		pass := r.Loader.Memory.Work.NewPass()
		defer pass.Release()
		return pass.Reserve(withoutWaiting, 5<<20) == nil
	}
	assert.DeepEqual(t, mayWorkOnAHugeReply(), false)
	answer.Release()
	assert.DeepEqual(t, mayWorkOnAHugeReply(), true)
}
