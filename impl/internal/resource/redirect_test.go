package resource_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

func TestARedirectToAnotherSpellingOfTheSameRequestIsNotFollowed(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/", "30 "+capsule.URLAt("LOCALHOST", "/")+"\r\n")
	start := open(t, loader, capsule.URLAt("localhost", "/"))
	_, err := loader.Load(t.Context(), start, resource.Options{Purpose: pipeline.ForPerson})
	if !errors.Is(err, resource.ErrRedirectsDoNotEnd) || capsule.Connections() != 1 {
		t.Errorf("after %d requests the error is %v", capsule.Connections(), err)
	}
}

func TestInputIsPassedOnOnlyWithinItsServer(t *testing.T) {
	loader := apptest.New(t).Loader
	capsule := apptest.Site(t, fake.Gemini)
	other := apptest.Site(t, fake.Gemini)
	hole := apptest.Site(t, fake.Gopher)
	capsule.Serve("/to", gemtext+"here")
	capsule.Serve("/via", "30 "+other.URL("/to?page=2")+"\r\n")
	other.Serve("/to", gemtext+"there")
	for _, c := range []struct {
		query, location string
		stop            resource.Stop
		outcome         pipeline.Outcome
	}{
		{"?tea", capsule.URL("/to?tea"), resource.NotStopped, pipeline.Content},
		{"?tea", other.URL("/to"), resource.NotStopped, pipeline.Content},
		{"?tea", other.URL("/to?page=2"), resource.WouldSubmit, pipeline.Redirect},
		{"?tea", capsule.URL("/via?tea"), resource.WouldSubmit, pipeline.Redirect},
		{"", other.URL("/to?page=2"), resource.NotStopped, pipeline.Content},
		{"", hole.URL("/7/search"), resource.NotStopped, pipeline.Prompt},
	} {
		capsule.Serve("/from", "30 "+c.location+"\r\n")
		opts := resource.Options{Purpose: pipeline.ForPerson, Cache: pipeline.Refresh}
		got := load(t, loader, capsule.URL("/from"+c.query), opts)
		if got.Stop != c.stop || got.Response.Outcome != c.outcome {
			t.Errorf("from %q to %s: the stop is %v and the outcome %v", c.query, c.location, got.Stop, got.Response.Outcome)
		}
	}
}

func TestATrailHasOneNoticeOfANewPinForEachHost(t *testing.T) {
	loader := apptest.New(t).Loader
	first := apptest.Site(t, fake.Gemini)
	second := apptest.Site(t, fake.Gemini)
	first.Serve("/", "30 "+second.URL("/")+"\r\n")
	second.Serve("/", "30 "+second.URLAt("localhost", "/end")+"\r\n")
	second.Serve("/end", gemtext+"here")
	opts := resource.Options{Purpose: pipeline.ForPerson}
	var hosts []string
	for _, notice := range load(t, loader, first.URL("/"), opts).PinNotices {
		hosts = append(hosts, notice.Host)
	}
	if !slices.Equal(hosts, []string{first.Host, "localhost"}) {
		t.Errorf("the notices are for %q", hosts)
	}
	if again := load(t, loader, second.URLAt("localhost", "/end"), opts); len(again.PinNotices) > 0 {
		t.Errorf("the cached reply has the notices %v", again.PinNotices)
	}
}

func TestTheWarningOfAnIdentityThatOthersSawOutlastsARedirect(t *testing.T) {
	loader := apptest.New(t).Loader
	old, err := fake.Start(fake.Config{Protocol: fake.Gemini, TLS12: true})
	if err != nil {
		t.Fatal(err)
	}
	defer old.Close()
	old.Serve("/app", "30 /public\r\n")
	old.Serve("/public", gemtext+"here")
	addIdentity(t, loader, old.URL("/app"))
	got := load(t, loader, old.URL("/app"), resource.Options{Purpose: pipeline.ForPerson})
	if !strings.Contains(got.IdentityWarning, "TLS 1.2") {
		t.Errorf("the warning is %q", got.IdentityWarning)
	}
}

func TestTheRequestsOfATrailShareOneTimeout(t *testing.T) {
	board := apptest.Site(t, fake.Spartan)
	board.Serve("/old", "3 /new\r\n")
	board.Serve("/new", "2 text/plain\r\nhere")
	synctest.Test(t, func(t *testing.T) {
		loader := apptest.New(t).Loader
		spartan := loader.Protocols["spartan"]
		slow := spartan
		slow.Open = func(url string, input *string) (*proto.Target, error) {
			target, err := spartan.Open(url, input)
			receive := target.Receive
			target.Receive = func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
				time.Sleep(spartan.Pipeline.Timeout() * 2 / 3)
				return receive(conn)
			}
			return target, err
		}
		loader.Protocols["spartan"] = slow
		opts := resource.Options{Purpose: pipeline.ForPerson, Cache: pipeline.Refresh}
		load(t, loader, board.URL("/new"), opts)
		if _, err := loader.Load(t.Context(), open(t, loader, board.URL("/old")), opts); !fault.IsUnreachable(err) {
			t.Errorf("the error is %v", err)
		}
		time.Sleep(time.Minute) // for the request that was given up
	})
}
