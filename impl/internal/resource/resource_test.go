package resource_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
)

const gemtext = "20 text/gemini\r\n"

func open(t *testing.T, loader *resource.Loader, url string) *proto.Target {
	t.Helper()
	target, err := loader.Open(url, nil)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func load(t *testing.T, loader *resource.Loader, url string, opts resource.Options) resource.Loaded {
	t.Helper()
	loaded, err := loader.Load(t.Context(), open(t, loader, url), opts)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestTheMediaTypeChoosesTheDecoder(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	link := "=> " + capsule.URL("/a") + " A\n"
	for i, c := range []struct{ reply, want string }{
		{gemtext + "=> a A\n", link},
		{"20 text/html\r\n<a href=a>A</a>", link},
		{"20 text/plain\r\n=> a A\n", "=> a A\n"},
		{"20 application/json\r\n{}\n", "{}\n"},
	} {
		path := fmt.Sprint("/", i)
		capsule.Serve(path, c.reply)
		if got := load(t, loader, capsule.URL(path), resource.Options{}).Document.Text.String(); got != c.want {
			t.Errorf("%q reads as %q, want %q", c.reply, got, c.want)
		}
	}
}

func TestANewFormatIsOneDecoder(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/", "20 application/x-shout\r\n\x00quiet")

	_, err := loader.Load(t.Context(), open(t, loader, capsule.URL("/")), resource.Options{})
	if _, ok := errors.AsType[*doc.Unreadable](err); !ok {
		t.Fatalf("without a decoder, the error is %v", err)
	}

	loader.Decoders["application/x-shout"] = func(ctx context.Context, source doc.Source) (*doc.Document, error) {
		decoded := source.Text()
		b := doc.NewBuilder(ctx, decoded, source.Allowance)
		b.Line(strings.ToUpper(decoded.Text))
		return b.Finish()
	}
	if got := load(t, loader, capsule.URL("/"), resource.Options{}).Document.Text.String(); got != "QUIET\n" {
		t.Errorf("got %q", got)
	}
}

func TestKeysAreStableDistinctAndHoldNoSecret(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/list", gemtext+"items")
	keyOf := func(path string) string { return load(t, loader, capsule.URL(path), resource.Options{}).Document.Key }

	second := keyOf("/list?page=2")
	if again := keyOf("/x/../list?page=2#top"); again != second {
		t.Errorf("one page has the keys %q and %q", second, again)
	}
	if second == keyOf("/list?page=3") || second == keyOf("/list") || strings.Contains(second, "page") {
		t.Errorf("the key is %q", second)
	}
}

func TestFiveRedirectsAreFollowedAndSixAreNot(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/0", gemtext+"here")
	for i := range 6 {
		capsule.Serve(fmt.Sprint("/", i+1), fmt.Sprintf("30 /%d\r\n", i))
	}
	loaded := load(t, loader, capsule.URL("/5"), resource.Options{})
	if loaded.Document.URL != capsule.URL("/0") || len(loaded.Redirects) != 5 {
		t.Errorf("ended at %s after %d redirects", loaded.Document.URL, len(loaded.Redirects))
	}
	_, err := loader.Load(t.Context(), open(t, loader, capsule.URL("/6")), resource.Options{})
	if !errors.Is(err, resource.ErrRedirectsDoNotEnd) {
		t.Errorf("six give %v", err)
	}
}

func addIdentity(t *testing.T, loader *resource.Loader, url string) {
	t.Helper()
	pair, err := identity.Generate()
	if err == nil {
		_, err = loader.Identities.Add(t.Context(), *open(t, loader, url).Scope, pair)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhyARedirectIsNotFollowed(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	board := apptest.Site(t, fake.Spartan)
	addIdentity(t, loader, capsule.URL("/app"))
	opts := resource.Options{MayFollow: func(to *proto.Target) bool { return to.Path != "/declined" }}

	for location, want := range map[string]resource.Stop{
		"https://example.org/":  resource.OtherScheme,
		board.URL("/post?spam"): resource.WouldSubmit,
		"/app/delete":           resource.WouldUseIdentity,
		"/declined":             resource.Declined,
	} {
		capsule.Serve("/", "30 "+location+"\r\n")
		if loaded := load(t, loader, capsule.URL("/"), opts); loaded.Stop != want || loaded.Document != nil {
			t.Errorf("%s stops with %v, want %v", location, loaded.Stop, want)
		}
	}
	followed := slices.ContainsFunc(capsule.Paths(), func(path string) bool { return path != "/" && path != "/robots.txt" })
	if followed || board.Connections() > 0 {
		t.Errorf("the servers got %q and %q", capsule.Paths(), board.Paths())
	}
}

func TestNoHeaderAfterARedirectShowsTheInput(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/login", "30 /next\r\n")
	for header, want := range map[string]string{"51 No user hunter2": "No user …", "11 Not hunter2": "Not …"} {
		capsule.Serve("/next", header+"\r\n")
		trail, _ := loader.Load(t.Context(), open(t, loader, capsule.URL("/login?hunter2")), resource.Options{})
		head := trail.Response.Head
		if head.Meta != want || head.Fault != nil && *head.Fault.Meta != want {
			t.Errorf("%q is shown as %+v", header, head)
		}
	}
}

func TestAQueryThatOnlyTheServerWroteIsNoSubmission(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/latest", "30 /post?id=7\r\n")
	capsule.Serve("/post", gemtext+"hello")
	laterWindow := resource.Options{Cache: pipeline.LaterWindow}
	if got := load(t, loader, capsule.URL("/latest"), laterWindow).Document.Text.String(); got != "hello" {
		t.Errorf("got %q", got)
	}
}

func TestThePurposeDecidesRobotsAndIdentity(t *testing.T) {
	loader := apptest.New(t).Loader
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("robots.txt", "User-agent: *\nDisallow: /none\nUser-agent: indexer\nDisallow: /unlisted\n")
	hole.Serve("/none", "a")
	hole.Serve("/unlisted", "b")
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/", gemtext+"hello")
	addIdentity(t, loader, capsule.URL("/"))

	for purpose, want := range map[pipeline.Purpose]string{
		pipeline.ForPerson: "/0/none /0/unlisted identity",
		pipeline.ForTool:   "/0/unlisted identity",
		pipeline.ForIndex:  "",
	} {
		opts := resource.Options{Purpose: purpose}
		var got []string
		for _, path := range []string{"/0/none", "/0/unlisted"} {
			if _, err := loader.Load(t.Context(), open(t, loader, hole.URL(path)), opts); err == nil {
				got = append(got, path)
			}
		}
		if load(t, loader, capsule.URL("/"), opts).Target.Identity != nil {
			got = append(got, "identity")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("purpose %d gets %q, want %q", purpose, got, want)
		}
	}
}

func TestAWalkReadsAnImageThatIsMadeOfText(t *testing.T) {
	loader := apptest.New(t).Loader
	board := apptest.Site(t, fake.Spartan)
	board.Serve("/chart", "2 image/svg+xml\r\n<svg><text>Tea</text></svg>")
	got := load(t, loader, board.URL("/chart"), resource.Options{Purpose: pipeline.ForIndex}).Document.Text.String()
	if !strings.Contains(got, "Tea") {
		t.Errorf("got %q", got)
	}
}

func TestAnAnswerToASensitivePromptStaysSensitiveAfterItsReply(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	opts := resource.Options{Purpose: pipeline.ForPerson}
	capsule.Serve("/login", "11 Password\r\n")
	load(t, loader, capsule.URL("/login"), opts)
	capsule.Serve("/login", gemtext+"Welcome")
	load(t, loader, capsule.URL("/login?pw"), opts)
	if got := open(t, loader, capsule.URL("/login?pw")).Answers; got != proto.SensitivePrompt {
		t.Errorf("it answers a prompt of the kind %v", got)
	}
}

func TestALoadThatCannotStartInTimeIsNotSent(t *testing.T) {
	board := apptest.Site(t, fake.Spartan)
	board.Serve("/", "2 text/plain\r\nhere")
	synctest.Test(t, func(t *testing.T) {
		loader := apptest.New(t, func(s *settings.Settings) {
			s.Gopher.RequestsPerMinute = 60
			s.Gopher.RequestBurst = 1
		}).Loader
		opts := resource.Options{Purpose: pipeline.ForPerson, Cache: pipeline.Refresh, StartBy: time.Now().Add(time.Second / 2)}
		load(t, loader, board.URL("/"), opts)
		_, err := loader.Load(t.Context(), open(t, loader, board.URL("/")), opts)
		if !fault.Has(err, model.CodeSlowDown) || board.Connections() != 1 {
			t.Errorf("after %d requests the error is %v", board.Connections(), err)
		}
	})
}

func TestAnotherPartOfTheReplyToInputSendsNothingThoughItsURLHasAFragment(t *testing.T) {
	loader := apptest.New(t).Loader
	board := apptest.Site(t, fake.Spartan)
	board.Serve("/post", "2 text/plain\r\nThanks")
	for _, mode := range []pipeline.CacheMode{pipeline.Fresh, pipeline.OtherPart} {
		load(t, loader, board.URL("/post?hello#end"), resource.Options{Purpose: pipeline.ForPerson, Cache: mode})
	}
	if got := board.Connections(); got != 1 {
		t.Errorf("it was sent %d times", got)
	}
}

func TestAGopherSearchWithoutInputIsAPromptWithAQuestionAndNoRequest(t *testing.T) {
	hole := apptest.Site(t, fake.Gopher)
	got := load(t, apptest.New(t).Loader, hole.URL("/7/search"), resource.Options{}).Response
	if got.Outcome != pipeline.Prompt || got.Meta == "" || hole.Connections() > 0 {
		t.Errorf("got %+v", got.Head)
	}
}

func TestAWalkDecodesNoPicture(t *testing.T) {
	loader := apptest.New(t).Loader
	board := apptest.Site(t, fake.Spartan)
	board.Serve("/cat", "2 image/x-sketch\r\n\x00")
	loader.Decoders["image/x-sketch"] = func(context.Context, doc.Source) (*doc.Document, error) {
		return nil, errors.New("it was decoded")
	}
	_, err := loader.Load(t.Context(), open(t, loader, board.URL("/cat")), resource.Options{Purpose: pipeline.ForIndex})
	if !doc.IsUnreadable(err) {
		t.Errorf("the error is %v", err)
	}
}
