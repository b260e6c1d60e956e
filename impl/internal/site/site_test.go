package site_test

import (
	"database/sql"
	"flag"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "40")
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

const gemtext, spartanGemtext = "20 text/gemini\r\n", "2 text/gemini\r\n"

// reader is one process's use of a library, through the tools.
type reader struct {
	*app.App
	t testing.TB
}

func newReader(t testing.TB, changes ...func(*settings.Settings)) reader {
	return reader{apptest.New(t, changes...), t}
}

// another returns a second process with the same library.
func (r reader) another(changes ...func(*settings.Settings)) reader {
	return newReader(r.t, append(changes, func(s *settings.Settings) { s.GopherMCP.LibraryPath = r.path() })...)
}

func (r reader) path() string { return r.Settings.GopherMCP.LibraryPath }

func inMemory(s *settings.Settings) { s.GopherMCP.LibraryPath = library.InMemory }

func withoutCache(s *settings.Settings) { s.Gemini.CacheEnabled = false }

func withoutRobots(s *settings.Settings) { s.Gemini.RespectRobotsTxt = false }

func call() tool.Call {
	return tool.Call{
		Deadline: time.Now().Add(tool.CallTime),
		Word:     func(fault.Hint) string { return "Advice." },
		Progress: func(int, int) {},
		Confirm:  func(string) (bool, error) { return true, nil },
		Offsets:  tool.NewOffsets(memory.New(1 << 20).Notes),
	}
}

func (r reader) trySearch(args model.SearchArguments) (*model.Search, error) {
	args.MaxDepth = 100
	result, err := r.Search.SearchUpTo(r.t.Context(), call(), args, 1000)
	found, _ := result.(*model.Search)
	return found, err
}

func (r reader) search(url, query string) *model.Search {
	r.t.Helper()
	found, err := r.trySearch(model.SearchArguments{URL: url, Query: query})
	assert.NoError(r.t, err)
	return found
}

func (r reader) save(url string) site.Outcome {
	return r.Sites.Save(r.t.Context(), site.Order{URL: url})
}

func (r reader) read(args model.ReadArguments) (*model.Page, error) {
	args.Format = model.FormatText
	args.MaxChars = 1 << 20
	answer, err := r.Reader.Read(r.t.Context(), call(), args)
	page, _ := answer.Result.(*model.Page)
	return page, err
}

func (r reader) forget(url string) error {
	args := model.LibraryUpdateArguments{Action: model.LibraryActionForget, URL: url}
	_, err := r.Librarian.Update(r.t.Context(), call(), args)
	return err
}

// has reports whether a search of the library finds a word.
func (r reader) has(word string) bool {
	r.t.Helper()
	return r.search("", word).TotalHits > 0
}

// age makes everything in the library that much older.
func (r reader) age(by time.Duration) {
	r.t.Helper()
	db, err := sql.Open("sqlite", r.path()+"?_pragma=busy_timeout(5000)")
	assert.NoError(r.t, err)
	defer db.Close()
	_, err = db.Exec(`UPDATE pages SET read_at = read_at - ?1, since = since - ?1`, by.Milliseconds())
	assert.NoError(r.t, err)
	_, err = db.Exec(`UPDATE leads SET checked_ns = checked_ns - ?`, by.Nanoseconds())
	assert.NoError(r.t, err)
}

// pages are the replies of a capsule by path. One without a status is gemtext.
type pages map[string]string

func (p pages) publishOn(server *fake.Server) {
	for path, reply := range p {
		if !strings.HasSuffix(reply, "\r\n") {
			reply = gemtext + reply
		}
		server.Serve(path, reply)
	}
}

func capsuleOf(t testing.TB, p pages) *fake.Server {
	server := apptest.Site(t, fake.Gemini)
	p.publishOn(server)
	return server
}

// publishPosts serves an index at / and that many posts, at /0 and so on.
func publishPosts(server *fake.Server, count int, textOf func(post int) string) {
	header := fake.Protocol(uri.Split(server.URL("/")).Scheme).Header("text/gemini")
	var links strings.Builder
	for i := range count {
		server.Serve(fmt.Sprint("/", i), header+textOf(i))
		fmt.Fprintf(&links, "=> /%d\n", i)
	}
	server.Serve("/", header+"Posts\n"+links.String())
}

// wordFor returns a word that no other number has.
func wordFor(number int) string {
	return "zq" + strings.Map(func(digit rune) rune { return 'a' + digit - '0' }, strconv.Itoa(number)) + "x"
}

// requestsDuring returns the pages that an action made a server send.
func requestsDuring(server *fake.Server, action func()) []string {
	before := len(server.Paths())
	action()
	return slices.DeleteFunc(server.Paths()[before:], func(path string) bool { return path == "/robots.txt" })
}
