package read_test

import (
	"cmp"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

const gemtext = "20 text/gemini\r\n"

type arguments = model.ReadArguments

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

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

func newReader(t *testing.T) reader {
	a := apptest.New(t, func(s *settings.Settings) {
		s.Gemini.CacheEnabled = false
		s.Gemini.RespectRobotsTxt = false
	})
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
	equal(t, prompt.Prompt, kept+"…")
	equal(t, prompt.Sensitive, new(true))
	challenge := as[*model.Challenge](t, r.read(arguments{URL: "/private"}))
	equal(t, challenge.Message, kept+"…")
	equal(t, challenge.Status, 61)
	equal(t, as[*model.ErrorResult](t, r.read(arguments{URL: "/missing"})).Error.Meta, new(kept+"…"))
}

func TestOnlyAURLThatTheCallerGaveIsPutInACommand(t *testing.T) {
	r := newReader(t)
	r.capsule.Serve("/private", "60 Who?\r\n")
	r.capsule.Serve("/file", "20 application/octet-stream\r\n\x00\x01")
	r.capsule.Serve("/to-private", "30 /private\r\n")
	r.capsule.Serve("/to-file", "30 /file\r\n")

	direct := as[*model.Challenge](t, r.read(arguments{URL: "/private"}))
	equal(t, direct.NextStep, wordAbout(fault.CreateIdentity, r.capsule.URL("/private")))
	redirected := as[*model.Challenge](t, r.read(arguments{URL: "/to-private"}))
	equal(t, redirected.NextStep, word(fault.CreateIdentity))
	file := as[*model.File](t, r.read(arguments{URL: "/to-file"}))
	if !strings.HasSuffix(file.Note, wordAbout(fault.SaveFile, r.capsule.URL("/to-file"))) {
		t.Errorf("the note is %q", file.Note)
	}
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
		equal(t, page.Warnings, []model.Warning{model.WarningCharsetAssumed})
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
		equal(t, refusal.RequestInfo.URL, new(r.capsule.URL("/")))
	}
	equal(t, r.capsule.Connections(), 0)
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
		check(t, err)
		var body strings.Builder
		download, err := r.Reader.Get(t.Context(), r.call, start, &body)
		check(t, err)
		file := as[*model.File](t, download.Result)
		equal(t, *file, model.File{Origin: file.Origin, MIMEType: c.media, Size: 3, Note: c.note})
		equal(t, body.String(), "Tea")
		equal(t, download.Remarkable, c.isRemarkable)
	}
}
