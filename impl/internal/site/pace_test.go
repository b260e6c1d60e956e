package site_test

import (
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// pauseOnceAt has a path ask for a pause at its first request, and give a page after that.
func (s scene) pauseOnceAt(path string, seconds int) {
	var hasAsked atomic.Bool
	s.publish(pages{"/": "Posts\n" + linksTo(path)})
	s.Otherwise(func(fake.Request) fake.Script {
		if hasAsked.Swap(true) {
			return fake.Script{fake.Send(gemtext + "Sencha")}
		}
		return fake.Script{fake.Send(fmt.Sprintf("44 %d\r\n", seconds))}
	})
}

func (s scene) holdHost() *library.Host {
	s.t.Helper()
	host, err := s.locate("/").Store.HoldHost(s.t.Context(), s.Host)
	assert.NoError(s.t, err)
	return host
}

func TestASearchSitsOutAPauseThatEndsInTimeAndWithinTheTimeout(t *testing.T) {
	for name, c := range map[string]struct {
		call    func() tool.Call
		seconds int
		waits   bool
	}{
		"a tool call, in time":       {call, 20, true},
		"a tool call, too late":      {call, 25, false},
		"a command, for the timeout": {command, 30, true},
		"a command, for longer":      {command, 31, false},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, fake.Gemini, func(t *testing.T, s scene) {
				s.pauseOnceAt("/post", c.seconds)
				got := s.askIn(c.call(), model.SearchArguments{Query: "sencha", MaxPages: new(10)})
				assert.NoError(t, got.err)
				if c.waits {
					expect(t, "the hits", len(got.hits), 1)
					expect(t, "the wait", got.took, time.Duration(c.seconds)*time.Second)
				} else if got.SiteError == nil || *got.SiteError.RetryAfterSeconds != float64(c.seconds) || got.Cursor == "" {
					t.Errorf("got %+v", got)
				}
			}, paced(60))
		})
	}
}

func TestASaveSitsOutAPauseOfFiveMinutes(t *testing.T) {
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.pauseOnceAt("/post", 300)
		expectPaths(t, "the requests", s.keep("/"), "/ /post /post")
		expect(t, "the post is saved", s.has("sencha"), true)
	})
}

func TestTheThirdStatus44OfAPageIsAFailure(t *testing.T) {
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> busy", "/busy": "44 1\r\n"})
		got := s.readOn("/")
		expectPaths(t, "the requests", got.requests, "/ /busy /busy /busy")
		expect(t, "the gaps", got.gaps(), "error 1")
	})
}

func TestAPauseLongerThanAServerMayAskForComesFromAClockThatWasSetBack(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		askDuring := func(pause time.Duration) answer {
			host := s.holdHost()
			host.RestUntil(time.Now().Add(pause))
			host.Release()
			return s.ask(model.SearchArguments{Query: "tea"})
		}
		expectCode(t, askDuring(5*time.Minute).err, model.CodeSlowDown)
		expect(t, "the hits", len(askDuring(time.Hour).hits), 1)
	})
}

func TestAFirstCallThatNeverGetsItsHostIsAnErrorAndNoEmptyAnswer(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		defer s.holdHost().Release()
		expectCode(t, s.ask(model.SearchArguments{Query: "tea"}).err, model.CodeSlowDown)
	})
}

func TestASearchHasTheBurstAndASaveLeavesItToOthers(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(7)
		expect(t, "a search of eight pages takes", s.readOn("/").took, 3*time.Second)
		time.Sleep(25 * time.Hour)
		began := time.Now()
		s.keep("/")
		expect(t, "a save of them takes", time.Since(began).Round(time.Second), 7*time.Second)
	}, paced(60))
}

func TestASearchMakesFourRequestsAtATimeAndASaveOne(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.delay(time.Second, s.publishLog(5)...)
		four := model.SearchArguments{Query: "tea", Exclude: []string{"/4"}}
		expect(t, "a search of four posts takes", s.ask(four).took, time.Second)
		five := model.SearchArguments{Query: "tea", Refresh: true}
		expect(t, "one of five takes", s.ask(five).took, 2*time.Second)
		time.Sleep(25 * time.Hour)
		began := time.Now()
		s.keep("/")
		expect(t, "a save of five takes", time.Since(began).Round(time.Second), 5*time.Second)
	})
}

func TestAPageIsStoredWithinAQuarterOfASecondThoughTheNextIsSlow(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publishLog(2)
		s.delay(10*time.Second, "/1")
		assert.NoError(t, s.Sites.StartSave(t.Context(), site.Order{URL: s.URL("/")}))
		time.Sleep(250 * time.Millisecond)
		synctest.Wait()
		expect(t, "the first post is stored", s.has(wordFor(0)), true)
	})
}

func TestAWalkHandsItsHostOnAfterAQuarterOfASecond(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.delay(100*time.Millisecond, s.publishLog(6)...)
		assert.NoError(t, s.Sites.StartSave(t.Context(), site.Order{URL: s.URL("/")}))
		tick()
		began := time.Now()
		s.holdHost().Release()
		expect(t, "the wait", time.Since(began).Round(100*time.Millisecond), 300*time.Millisecond)
	})
}

func TestASearchThatFindsTheHostsTurnsTakenByReadsBlamesNoPage(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		posts := s.publishLog(6)
		s.publish(pages{"/": linksTo(posts[:2]...)})
		for _, post := range posts[2:] {
			_, err := s.read(model.ReadArguments{URL: s.URL(post)})
			assert.NoError(t, err)
		}
		got := s.find("/", "tea")
		if got.gaps() != "budget 2" || got.SiteError != nil || got.Cursor == "" {
			t.Errorf("got %+v", got)
		}
	}, paced(1))
}

func TestAFirstCallWhoseStartFindsNoTurnSaysSlowDown(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		for _, post := range s.publishLog(5) {
			_, err := s.read(model.ReadArguments{URL: s.URL(post)})
			assert.NoError(t, err)
		}
		expectCode(t, s.ask(model.SearchArguments{Query: "tea"}).err, model.CodeSlowDown)
	}, paced(1))
}

func TestALaterQuestionWithoutAHitWaitsForItsTurnAtTheStart(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": "Tea"})
		s.find("/", "tea")
		time.Sleep(time.Hour)
		for _, post := range s.publishLog(5) {
			_, err := s.read(model.ReadArguments{URL: s.URL(post)})
			assert.NoError(t, err)
		}
		if got := s.find("/", "posts"); len(got.hits) != 1 || got.SiteError != nil {
			t.Errorf("got %+v", got)
		}
	}, paced(6))
}

func TestASearchNamesThePauseThatAReadWasAskedFor(t *testing.T) {
	simulate(t, fake.Gemini, func(t *testing.T, s scene) {
		s.publish(pages{"/": "=> post", "/busy": "44 60\r\n"})
		s.ask(model.SearchArguments{Query: "tea", MaxPages: new(1)})
		_, err := s.read(model.ReadArguments{URL: s.URL("/busy")})
		expectCode(t, err, model.CodeTemporaryError)
		got := s.readOn("/")
		if got.SiteError == nil || got.SiteError.Code != model.CodeSlowDown || got.gaps() != "budget 1" {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAFirstCallWaitsForItsStartThoughASiteAroundItHasTheAnswer(t *testing.T) {
	simulate(t, fake.Spartan, func(t *testing.T, s scene) {
		s.publish(pages{"/": linksTo(append(s.publishLog(3), "log/")...), "/log/": "Tea"})
		s.readOn("/")
		expect(t, "the hits", len(s.find("/log/", "tea").hits), 1)
	}, paced(60))
}
