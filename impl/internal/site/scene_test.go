package site_test

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// scene is a reader with one server, on a clock that moves only while everything waits for it.
// Unless a test says otherwise, the library is in memory and robots.txt is not asked.
// A test may look up no host name, since the resolver cannot be shared between clocks.
type scene struct {
	reader
	*fake.Server

	protocol fake.Protocol
	delays   *sync.Map // of the replies, by path
}

func simulate(t *testing.T, protocol fake.Protocol, test func(*testing.T, scene), changes ...func(*settings.Settings)) {
	t.Helper()
	t.Parallel()
	server := apptest.Site(t, protocol) // outside, since a wait for the network stops the clock
	today := time.Now()
	plain := func(s *settings.Settings) {
		inMemory(s)
		s.Gemini.RespectRobotsTxt = false
		s.Gopher.RespectRobotsTxt = false
		for _, change := range changes {
			change(s)
		}
	}
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(today.Truncate(time.Second)))
		defer synctest.Wait()
		defer time.Sleep(time.Minute) // for the replies and writes that are still delayed
		s := scene{reader: newReader(t, plain), Server: server, protocol: protocol, delays: &sync.Map{}}
		s.applyDelays()
		test(t, s)
	})
}

func paced(perMinute float64) func(*settings.Settings) {
	return func(s *settings.Settings) {
		s.Gemini.RequestsPerMinute = perMinute
		s.Gopher.RequestsPerMinute = perMinute
	}
}

func withRobots(s *settings.Settings) {
	s.Gemini.RespectRobotsTxt = true
	s.Gopher.RespectRobotsTxt = true
}

func (s scene) applyDelays() {
	protocol := s.Loader.Protocols[string(s.protocol)]
	open := protocol.Open
	protocol.Open = func(url string, input *string) (*proto.Target, error) {
		target, err := open(url, input)
		if err != nil {
			return nil, err
		}
		if delay, isDelayed := s.delays.Load(target.Path); isDelayed {
			receive := target.Receive
			target.Receive = func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
				time.Sleep(delay.(time.Duration))
				return receive(conn)
			}
		}
		return target, nil
	}
	s.Loader.Protocols[string(s.protocol)] = protocol
}

func (s scene) delay(by time.Duration, paths ...string) {
	for _, path := range paths {
		s.delays.Store(path, by)
	}
}

// publish takes a reply that ends in CRLF as it is, and any other for gemtext.
func (s scene) publish(p pages) {
	for path, reply := range p {
		if !strings.HasSuffix(reply, "\r\n") {
			reply = s.protocol.Header("text/gemini") + reply
		}
		s.Serve(path, reply)
	}
}

// publishLog serves an index at / and its posts, each of which has the wordFor its number. It returns their paths.
func (s scene) publishLog(posts int) (paths []string) {
	for post := range posts {
		paths = append(paths, fmt.Sprint("/", post))
		s.publish(pages{paths[post]: wordFor(post)})
	}
	s.publish(pages{"/": "Posts\n" + linksTo(paths...)})
	return paths
}

func linksTo(urls ...string) string { return "=> " + strings.Join(urls, "\n=> ") + "\n" }

// tick sets one action apart from the last, as a real clock does.
func tick() { time.Sleep(time.Millisecond) }

// answer is the result of a search with what it cost.
type answer struct {
	model.Coverage
	hits     []model.Hit
	listed   []string // the paths on a map
	requests []string
	took     time.Duration
	err      error
}

// ask takes a path for the URL.
func (s scene) ask(args model.SearchArguments) answer { return s.askIn(call(), args) }

func (s scene) askIn(call tool.Call, args model.SearchArguments) (a answer) {
	tick()
	args.URL = s.URL(cmp.Or(args.URL, "/"))
	args.MaxDepth = cmp.Or(args.MaxDepth, 10)
	began := time.Now()
	var result model.SearchResult
	a.requests = requestsDuring(s.Server, func() { result, a.err = s.Search.Search(s.t.Context(), call, args) })
	a.took = time.Since(began)
	if found, hasHits := result.(*model.Search); hasHits {
		a.Coverage, a.hits = found.Coverage, found.Hits
	}
	if siteMap, isMap := result.(*model.SiteMap); isMap {
		a.Coverage = siteMap.Coverage
		for _, page := range siteMap.Pages {
			a.listed = append(a.listed, uri.Split(page.URL).Path)
		}
	}
	return a
}

// find is ask for a search that must give an answer.
func (s scene) find(path, query string) answer {
	s.t.Helper()
	a := s.ask(model.SearchArguments{URL: path, Query: query})
	assert.NoError(s.t, a.err)
	return a
}

// readOn is a search that reads all that is due.
func (s scene) readOn(path string) answer {
	s.t.Helper()
	a := s.ask(model.SearchArguments{URL: path, Query: "tea", MaxPages: new(500)})
	assert.NoError(s.t, a.err)
	return a
}

// gaps spells not_read as "binary 1, query 2".
func (a answer) gaps() string {
	var counts []string
	for _, gap := range a.NotRead {
		counts = append(counts, fmt.Sprint(gap.Reason, " ", gap.Count))
	}
	slices.Sort(counts)
	return strings.Join(counts, ", ")
}

// run saves the site at the path in an order's URL.
func (s scene) run(order site.Order) (outcome site.Outcome, requests []string) {
	tick()
	order.URL = s.URL(cmp.Or(order.URL, "/"))
	requests = requestsDuring(s.Server, func() { outcome = s.Sites.Save(s.t.Context(), order) })
	return outcome, requests
}

// keep is run for a save that must succeed.
func (s scene) keep(path string) (requests []string) {
	s.t.Helper()
	outcome, requests := s.run(site.Order{URL: path})
	assert.NoError(s.t, outcome.Err)
	return requests
}

func (s scene) locate(path string) site.Located {
	s.t.Helper()
	located, err := s.Sites.Locate(s.t.Context(), s.URL(path))
	assert.NoError(s.t, err)
	return located
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// expectPaths takes the wanted paths with spaces between them.
func expectPaths(t *testing.T, what string, got []string, want string) {
	t.Helper()
	expect(t, what, strings.Join(got, " "), want)
}

func expectCode(t *testing.T, err error, want model.Code) {
	t.Helper()
	if !fault.Has(err, want) {
		t.Errorf("the error is %v, want %s", err, want)
	}
}

// sorted is for the requests that a search makes side by side.
func sorted(paths []string) []string { return slices.Sorted(slices.Values(paths)) }
