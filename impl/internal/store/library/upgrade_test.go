package library_test

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const (
	capsule = "gemini://127.0.0.1:19653"
	hole    = "gopher://127.0.0.1:19654"
)

// format1 returns the path of a library that the release af067ef wrote. It has a saved capsule, a searched hole,
// and a followed log. Its process was killed, so the log's posts and their mark are only in the write-ahead log.
func format1(t *testing.T) string {
	path := plainPath(t)
	for _, suffix := range []string{"", "-wal"} {
		packed, err := os.ReadFile("testdata/format1.db" + suffix + ".gz")
		assert.NoError(t, err)
		unpacker, err := gzip.NewReader(bytes.NewReader(packed))
		assert.NoError(t, err)
		content, err := io.ReadAll(unpacker)
		assert.NoError(t, errors.Join(err, os.WriteFile(path+suffix, content, 0o600)))
	}
	return path
}

func expectAllOfFormat1(t *testing.T, path string) {
	t.Helper()
	s := open(t, path, gigabyte)
	expectPagesOfFormat1(s)

	sites, err := s.Sites(t.Context())
	assert.NoError(t, err)
	var described []string
	for _, site := range sites {
		described = append(described, fmt.Sprintf("%s %q %s %d %s %s", site.URL, site.State, site.Exclude, site.MaxPages,
			s.leads(site, library.Indexes), s.leads(site, library.WaitingLeads)))
	}
	assert.Items(t, described,
		hole+`/1 "" [] 0 [`+hole+`/1] [`+hole+`/0/unread]`,
		capsule+`/ "complete" [`+capsule+`/junk/] 3000 [`+capsule+`/ `+capsule+`/log/] [`+capsule+`/junk/]`,
	)
	missing, err := s.Lead(t.Context(), sites[1], capsule+"/missing")
	assert.NoError(t, err)
	assert.Items(t, []int{missing.Failures, missing.Checked.Year()}, library.ForGood, 2027)

	feeds, err := s.Feeds(t.Context())
	assert.NoError(t, err)
	posts, _, err := s.Posts(t.Context(), library.PostQuery{Feeds: []int64{feeds[0].ID}, IncludeRead: true, Limit: 9})
	assert.NoError(t, err)
	described = []string{feeds[0].URL}
	for _, post := range posts {
		described = append(described, post.Title+" "+string(post.State))
	}
	assert.Items(t, described, capsule+"/log/", "Cake unread", "Jam unread", "Long read", "Tea read")
	marked, left, err := s.MarkRead(t.Context(), "969fc6a077ef")
	assert.NoError(t, err)
	assert.Items(t, []int{marked, left}, 2, 0)

	files, err := filepath.Glob(path + "*")
	assert.NoError(t, err)
	assert.Items(t, files, path)
}

func expectPagesOfFormat1(s shelf) {
	s.t.Helper()
	assert.Items(s.t, s.found("lodz"), capsule+"/log/tea")
	assert.Items(s.t, s.found("quince"), capsule+"/files.zip#notes.txt")
	assert.Items(s.t, s.found("kept"), hole+"/0/ferrets")
	assert.Items(s.t, []int{s.ask("tea", search.Request{}).Searched}, 8)

	var want strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&want, "Line %d of the long walk.\n", i)
	}
	long, _, err := s.Copy(s.t.Context(), capsule+"/log/long")
	assert.NoError(s.t, err)
	assert.Items(s.t, []string{long.Title, long.Document.Text.String()},
		"Long", "# Long\n"+want.String()+"## End\nIt ends at the lighthouse.\n")
	assert.Items(s.t, []int{len(slices.Collect(long.Document.Headings(long.Document.Whole())))}, 2)
	redirected, _, err := s.Page(s.t.Context(), capsule+"/log")
	assert.NoError(s.t, err)
	assert.Items(s.t, []string{redirected.URL}, capsule+"/log/")
}

func TestALibraryOfFormat1OpensWhole(t *testing.T) { expectAllOfFormat1(t, format1(t)) }

// alteredFormat1 is format1 after some statements.
func alteredFormat1(t *testing.T, statements string, args ...any) string {
	path := format1(t)
	raw := rawFile(t, path)
	assert.Must(raw.Exec(statements, args...))
	assert.NoError(t, raw.Close())
	return path
}

func TestAnUpgradeKeepsWhatIsKnownOfLeadsLogsPagesAndMarks(t *testing.T) {
	s := open(t, alteredFormat1(t, `
		INSERT INTO leads (site, url, unread, retries, labels, depth, attached, moved_to, redirects)
			SELECT 1, column1, column2, column3, 'Tea', 2, 1, 'to', 3 FROM (VALUES
				('read', '', 0), ('retried', 'error', 2), ('binary', 'binary', 0),
				('incomplete', 'incomplete', 0), ('overflow', 'overflow', 0), ('robots', 'robots', 0));
		UPDATE leads SET checked_at = NULL, unread = 'binary' WHERE url LIKE '%/missing';
		UPDATE leads SET depth = 1 WHERE url LIKE '%/log/tea';
		INSERT INTO leads SELECT NULL, 3, url, '', 9, 0, 'budget', '', 0, 0, NULL FROM leads WHERE url LIKE '%/log/long';
		INSERT INTO marks VALUES ('0newer', '[]')`), gigabyte)
	lead := func(url string) library.Lead { return assert.Must(s.Lead(t.Context(), library.Site{ID: 1}, url)) }
	var failures []int
	for _, url := range []string{"read", "retried", "binary", "incomplete", "overflow", "robots"} {
		failures = append(failures, lead(url).Failures)
	}
	assert.Items(t, failures, 0, 2, 0, library.ForGood, library.ForGood, library.ForGood)
	assert.DeepEqual(t, lead("read"), library.Lead{ID: 13, URL: "read", Label: "Tea", Depth: 2, Attached: true, MovedTo: "to", Redirects: 3})
	assert.Items(t, []int{lead(capsule + "/").LeadsOn, lead(capsule + "/log/").LeadsOn}, 3, 1)

	feed := assert.Must(s.Feeds(t.Context()))[0]
	assert.Items(t, []string{feed.Title, feed.Pages[0], feed.Media, feed.CaughtUpTo.Format(time.DateOnly)},
		"Log", capsule+"/log/", "text/gemini", "2024-02-02")
	read, _ := s.posts(library.PostQuery{IncludeRead: true, Offset: 3}, feed)
	assert.NoError(t, s.AddPosts(t.Context(), feed, []library.Post{post("Tea", 1, read[0].Keys[0].Hash)}))
	assert.Items(t, s.titles(unreadPosts, feed), "Cake", "Jam")

	tea, _, err := s.Page(t.Context(), capsule+"/log/tea")
	assert.NoError(t, err)
	assert.Items(t, []string{tea.Server, tea.Path, tea.Media}, capsule, "/log/tea", "text/gemini")
	assert.Items(t, []bool{tea.Since.Equal(tea.Read), tea.Read.Equal(lead(tea.URL).Checked)}, true, true)

	var newest string
	assert.NoError(t, rawFile(t, s.path).QueryRow(`SELECT token FROM marks ORDER BY rowid DESC`).Scan(&newest))
	assert.DeepEqual(t, newest, "0newer")
}

func TestAnUpgradeCopiesEachPageOfALargeLibraryOnce(t *testing.T) {
	const size = 4 << 20
	var deflated bytes.Buffer
	deflater := assert.Must(flate.NewWriter(&deflated, flate.BestSpeed))
	assert.Must(deflater.Write(bytes.Repeat([]byte(" "), size)))
	assert.NoError(t, deflater.Close())
	path := alteredFormat1(t, `UPDATE passages SET own_bytes = ?, deflated = ? WHERE id = 6`, size, deflated.Bytes())

	s := open(t, path, gigabyte)
	s.within(library.Scope{}, func(index library.Index) { assert.DeepEqual(t, assert.Must(index.Copies(t.Context())), 8) })
	assert.DeepEqual(t, assert.Must(s.LargestCopy(t.Context(), capsule+"/files.zip#notes.txt")), size)
}

// cancellingLog cancels at its first line.
type cancellingLog context.CancelFunc

func (cancel cancellingLog) Write(line []byte) (int, error) {
	cancel()
	return len(line), nil
}

func TestAnUpgradeThatHasBegunOutlastsItsCall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer log.SetOutput(log.Writer())
	log.SetOutput(cancellingLog(cancel))
	l := library.New(format1(t), gigabyte)
	defer l.Close()
	_, err := l.Open(ctx)
	assert.Items(t, []error{err, ctx.Err()}, nil, context.Canceled)
}

func TestAnUpgradeStopsAtADamagedPassage(t *testing.T) {
	for _, damage := range []string{`own_bytes = -1`, `own_bytes = 9999`} {
		l := library.New(alteredFormat1(t, `UPDATE passages SET `+damage+` WHERE id = 2`), gigabyte)
		if _, err := l.Open(t.Context()); !errors.Is(err, library.ErrDamaged) {
			t.Errorf("%s: got %v", damage, err)
		}
	}
}

// TestUpgradingChild says when it starts to open a library.
func TestUpgradingChild(t *testing.T) {
	path := childArgument(t)
	fmt.Println("opening")
	open(t, path, gigabyte)
}

func TestAnUpgradeSurvivesAKillAtAnyTime(t *testing.T) {
	t.Parallel()
	for run := range 12 {
		path := format1(t)
		command := child(t, "TestUpgradingChild", path)
		output, err := command.StdoutPipe()
		assert.NoError(t, errors.Join(err, command.Start()))
		bufio.NewScanner(output).Scan()
		time.Sleep(time.Duration(run*run) * 300 * time.Microsecond)
		_ = command.Process.Kill() // it may have ended
		_ = command.Wait()
		expectAllOfFormat1(t, path)
	}
}

func TestSeveralProcessesUpgradeAtOnce(t *testing.T) {
	t.Parallel()
	path := format1(t)
	var children sync.WaitGroup
	for range 3 {
		children.Go(func() {
			if output, err := child(t, "TestUpgradingChild", path).Output(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	children.Wait()
	expectAllOfFormat1(t, path)
}

func TestAnUpgradeWaitsUntilTheOlderProgramHasClosedTheFile(t *testing.T) {
	t.Parallel()
	path := format1(t)
	older := rawFile(t, path)
	assert.NoError(t, older.QueryRow(`SELECT count(*) FROM sites`).Scan(new(int)))
	l := library.New(path, gigabyte)
	if _, err := l.Open(t.Context()); !errors.Is(err, library.ErrInOlderUse) {
		t.Errorf("got %v", err)
	}
	assert.NoError(t, errors.Join(older.Close(), l.Close()))
	expectAllOfFormat1(t, path)
}
