package fetch_test

import (
	"crypto/tls"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
)

func TestAFirstWindowHasTheTimeOfItsDownloadAndALaterOneThatOfItsCall(t *testing.T) {
	g := NewWithT(t)
	a := apptest.New(t)
	hole, capsule := apptest.Site(t, fake.Gopher), apptest.Site(t, fake.Gemini)
	hole.Serve("/", "tea")
	capsule.Serve("/", "20 text/plain\r\ntea")
	now := time.Now()
	downloaded := now.Add(-time.Minute)
	for _, url := range []string{hole.URL("/0/"), capsule.URL("/")} {
		cached := assert.Must(a.Loader.Fetch(t.Context(), assert.Must(a.Loader.Open(url, nil)), pipeline.Options{}))
		cached.Received = downloaded
		cached.Release()
	}

	for offset, timestamp := range []OmegaMatcher{
		BeTemporally("==", downloaded.Truncate(time.Second)),
		BeTemporally(">=", now.Truncate(time.Second)),
	} {
		isDated := And(
			HaveField("RequestInfo.Timestamp.Time", timestamp),
			HaveField("CachedAt", new(model.InstantOf(downloaded))),
			HaveField("CacheAgeSeconds", HaveValue(BeNumerically("~", 90, 30))),
		)
		g.Expect(a.Gopher.Fetch(t.Context(), callWithin(0), model.GopherFetchArguments{URL: hole.URL("/0/"), Offset: offset})).To(isDated)
		g.Expect(a.Gemini.Fetch(t.Context(), callWithin(0), model.GeminiFetchArguments{URL: capsule.URL("/"), Offset: offset})).To(isDated)
	}
}

func TestTheClockOfASingleFetchStartsWithItsRequest(t *testing.T) {
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/", "tea")
	call := callWithin(0)
	call.Deadline = time.Now() // as after a question that the user was slow to answer
	NewWithT(t).Expect(apptest.New(t).Gopher.Fetch(t.Context(), call, model.GopherFetchArguments{URL: hole.URL("/0/")})).
		To(HaveField("Text", "tea"))
}

func TestABatchDoesNotWaitForATurnJustBeforeItsDeadline(t *testing.T) {
	hole := apptest.Site(t, fake.Gopher)
	hole.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send("tea")} })
	gopher := apptest.New(t, func(s *settings.Settings) {
		s.Gopher.RobotsExemptHosts = []string{"127.0.0.1"}
		s.Gopher.RequestsPerMinute = 2
		s.Gopher.RequestBurst = 1
	}).Gopher
	call := callWithin(0)
	call.Deadline = time.Now().Add(33 * time.Second)
	batch := assert.Must(gopher.Batch(t.Context(), call, model.BatchArguments{URLs: []string{hole.URL("/0/a"), hole.URL("/0/b")}}))
	NewWithT(t).Expect(batch.Result).To(ConsistOf(HaveField("Text", "tea"), HaveField("Error.Code", model.CodeSlowDown)))
}

func TestGeminiFetchOpensNoOtherScheme(t *testing.T) {
	g := NewWithT(t)
	site := apptest.Site(t, fake.Spartan)
	_, err := apptest.New(t).Gemini.Fetch(t.Context(), callWithin(0), model.GeminiFetchArguments{URL: site.URL("/")})
	g.Expect(fault.Has(err, model.CodeInvalidRequest)).To(BeTrue(), "%v", err)
	g.Expect(site.Connections()).To(BeZero())
}

func TestAnIdentityThatTravelledUnencryptedIsRemarkedOn(t *testing.T) {
	old := assert.Must(fake.Start(fake.Config{Protocol: fake.Gemini, TLS12: true}))
	defer old.Close()
	old.Serve("/", "20 text/plain\r\ntea")
	a := apptest.New(t)
	mine := fake.NewCertificate(fake.Template{})
	assert.Must(a.Keyring.ImportIdentity(t.Context(), callWithin(0), old.URL("/"), assert.Must(tls.X509KeyPair(mine.PEM(), mine.KeyPEM()))))
	NewWithT(t).Expect(a.Gemini.Fetch(t.Context(), callWithin(0), model.GeminiFetchArguments{URL: old.URL("/")})).
		To(HaveField("RequestInfo.ClientCertWarning", ContainSubstring("TLS 1.2")))
}

func TestAGopherResultGivesAURLThatRepeatsItsRequest(t *testing.T) {
	g := NewWithT(t)
	hole := apptest.Site(t, fake.Gopher)
	hole.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send("iTea\t\t\t0\r\n.\r\n")} })
	gopher := apptest.New(t).Gopher
	for args, want := range map[model.GopherFetchArguments]string{
		{URL: hole.URL("/0/a?b")}:                             hole.URL("/0/a?b"),
		{URL: "<" + hole.URL("/0/a?b") + ">"}:                 hole.URL("/0/a?b"),
		{URL: hole.URL("/7/f%69nd?old#top"), Search: "a b&c"}: hole.URL("/7/f%69nd?a%20b%26c"),
	} {
		g.Expect(gopher.Fetch(t.Context(), callWithin(0), args)).To(HaveField("RequestInfo.URL", &want), args.URL)
	}

	long := model.GopherFetchArguments{URL: hole.URL("/0/" + strings.Repeat("a", 900))}
	g.Expect(gopher.Fetch(t.Context(), callWithin(1500), long)).To(HaveField("RequestInfo.Selector", HaveValue(HaveSuffix("a…"))))

	_, err := gopher.Fetch(t.Context(), callWithin(0), model.GopherFetchArguments{URL: "nowhere"})
	g.Expect(callWithin(0).ErrorResult(err).RequestInfo.Port).To(BeNil(), "a URL that was not understood has no parts")
}

func TestTheNoteOnABinaryHasItsURL(t *testing.T) {
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/tool", "\x00\x01")
	call := callWithin(0)
	call.Word = func(fault.Hint) string { return "Save it: gopher-mcp get URL" }
	NewWithT(t).Expect(apptest.New(t).Gopher.Fetch(t.Context(), call, model.GopherFetchArguments{URL: hole.URL("/9/tool")})).
		To(HaveField("Note", HaveSuffix("gopher-mcp get "+hole.URL("/9/tool"))))
}

func TestARedirectAsksForTheInputAgainOnlyIfItWasLeftOut(t *testing.T) {
	g := NewWithT(t)
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/old", "31 /new?my%20long%20secret\r\n")
	call := callWithin(0)
	call.Word = func(hint fault.Hint) string { return map[fault.Hint]string{fault.SendInputAgain: "Again."}[hint] }
	gemini := apptest.New(t).Gemini
	args := model.GeminiFetchArguments{URL: capsule.URL("/old")}
	g.Expect(gemini.Fetch(t.Context(), call, args)).To(HaveField("NextStep", ""))
	args.Input = new("my long secret")
	g.Expect(gemini.Fetch(t.Context(), call, args)).To(And(HaveField("NewURL", capsule.URL("/new")), HaveField("NextStep", "Again.")))
}
