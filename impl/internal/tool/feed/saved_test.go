package feed_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
)

var logWithArchive = pages{"/": tea + "=> /2023/ 2023\n", "/2023/": jam}

// savedSite saves the content. What it returns reads it with another app, which has the changes.
func savedSite(t *testing.T, protocol fake.Protocol, content pages, changes ...func(*settings.Settings)) *site {
	t.Helper()
	saver := apptest.New(t)
	s := startSiteOf(t, saver, protocol, content)
	if _, err := saver.Librarian.SaveNow(t.Context(), s.call, model.LibraryUpdateArguments{URL: s.URL("/")}); err != nil {
		t.Fatal(err)
	}
	samePath := func(s *settings.Settings) { s.GopherMCP.LibraryPath = saver.Settings.GopherMCP.LibraryPath }
	s.app = newApp(t, append(changes, samePath)...)
	return s
}

func TestASavedSiteThatGivesNoAnswerIsAskedOnce(t *testing.T) {
	s := savedSite(t, fake.Spartan, logWithArchive)
	s.publish(pages{"/": busy})
	s.expect(s.feed(arguments{}, "/"), summary{titles: "Tea Jam", asked: "/ /2023/", problem: "TEMPORARY_ERROR"})

	s.On("/", fake.Reset())
	result := s.feed(arguments{}, "/")
	s.expect(result, summary{titles: "Tea Jam", asked: "/", problem: "FETCH_ERROR"})
	_, after, _ := strings.Cut(result.Problems[0].Message, "copy of ")
	day, _, _ := strings.Cut(after, " ")
	if savedOn, err := time.Parse(time.DateOnly, day); err != nil || time.Since(savedOn) > 48*time.Hour {
		t.Errorf("got %q", result.Problems[0].Message)
	}
}

func TestALargeSavedPageWithoutDatesCanBeFollowedAndCheckedWhileItsSiteIsDown(t *testing.T) {
	// Each reading needs the one place that the gate has for more than 4 MiB, so it must give that back.
	s := savedSite(t, fake.Spartan, pages{"/": "=> /a A\n" + strings.Repeat("-", 2<<20) + "\n"})
	s.publish(pages{"/": busy})
	s.follow("/")
	s.expect(s.feed(arguments{}), summary{asked: "/", problem: "TEMPORARY_ERROR"})
}

func TestNoSavedCopyStandsInForARequestThatGotNoTurn(t *testing.T) {
	s := savedSite(t, fake.Spartan, logWithArchive, withTurns(1))
	s.expect(s.feed(arguments{}, "/"), summary{titles: "Tea", asked: "/", notRead: "/2023/", problem: oneArchiveNotRead})
}

func TestNoSavedCopyStandsInForAnIdentitysPageOrHidesAChangedCertificate(t *testing.T) {
	s := savedSite(t, fake.Gemini, logWithArchive)
	s.call.Confirm = func(string) (bool, error) { return true, nil }
	create := model.IdentityUpdateArguments{Action: model.IdentityActionCreate, URL: s.URL("/2023/")}
	if _, err := s.app.Keyring.UpdateIdentity(t.Context(), s.call, create); err != nil {
		t.Fatal(err)
	}
	s.publish(pages{"/2023/": "40 Later\r\n"})
	s.expect(s.feed(arguments{}, "/2023/"), summary{asked: "/2023/", problem: "TEMPORARY_ERROR"})

	s.Present(fake.NewCertificate(fake.Template{Hosts: []string{s.Host}}))
	s.expect(s.feed(arguments{}, "/"), summary{problem: string(model.CodeCertificateChanged)})
}
