package library_test

import (
	"bufio"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
)

const childVariable = "LIBRARY_TEST_CHILD"

// child returns a command that runs one of the tests whose names end in Child.
func child(t testing.TB, test, argument string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+test+"$")
	command.Env = append(os.Environ(), childVariable+"="+argument)
	command.Stderr = os.Stderr
	return command
}

func childArgument(t *testing.T) string {
	argument := os.Getenv(childVariable)
	if argument == "" {
		t.Skip("it is the second process of another test")
	}
	return argument
}

// TestWritingChild commits batches of two pages, and prints the word that marks each once it is committed.
func TestWritingChild(t *testing.T) {
	var name string
	var batches int
	path, rest, _ := strings.Cut(childArgument(t), "\n")
	_, err := fmt.Sscan(rest, &name, &batches)
	assert.NoError(t, err)
	s := open(t, path, gigabyte)
	site := s.saved("/" + name[:1] + "/")
	if release, err := s.Claim(t.Context(), site); release == nil {
		t.Fatalf("no claim: %v", err)
	}
	for n := range batches {
		mark := fmt.Sprint(name, "x", n)
		s.put(site, site.Directory+mark+"/1", mark+" one\n"+filler(8000), site.Directory+mark+"/2", mark+" two\n")
		fmt.Println(mark)
	}
}

func writer(t *testing.T, path, name string, batches int) *exec.Cmd {
	return child(t, "TestWritingChild", fmt.Sprint(path, "\n", name, " ", batches))
}

// expectSound checks the file, that every mark is on both of its pages, and that no batch is there in part.
func expectSound(t *testing.T, path string, marks []string) {
	t.Helper()
	s := open(t, path, gigabyte)
	for _, mark := range marks {
		if total := s.ask(mark, search.Request{Limit: 1}).Total; total != 2 {
			t.Errorf("%q is on %d pages", mark, total)
		}
	}
	assert.Items(t, []int{s.ask("one", search.Request{}).Total}, s.ask("two", search.Request{}).Total)
	var verdict string
	assert.NoError(t, rawFile(t, path).QueryRow(`PRAGMA integrity_check`).Scan(&verdict)) // it checks the FTS5 indexes too
	assert.Items(t, []string{verdict}, "ok")
}

func rawFile(t *testing.T, path string) *sql.DB {
	db, err := sql.Open("sqlite", path)
	assert.NoError(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func plainPath(t *testing.T) string { return filepath.Join(t.TempDir(), "library.db") }

func TestKillsLoseNoCommittedPageAndReleaseTheClaim(t *testing.T) {
	t.Parallel()
	path := plainPath(t)
	random := rand.New(rand.NewPCG(1, 1))
	var marks []string
	for run := range 100 {
		command := writer(t, path, fmt.Sprint("k", run), 1_000_000)
		output, err := command.StdoutPipe()
		assert.NoError(t, err)
		assert.NoError(t, command.Start())
		lines := bufio.NewScanner(output)
		if run >= 10 && lines.Scan() { // the first ten are killed as they start, or create the file
			marks = append(marks, lines.Text())
		}
		time.Sleep(time.Duration(random.IntN(8000)) * time.Microsecond)
		assert.NoError(t, command.Process.Kill())
		for lines.Scan() {
			marks = append(marks, lines.Text())
		}
		_ = command.Wait() // it reports the kill
	}
	expectSound(t, path, marks)
}

func TestFourProcessesCreateAndWriteAtOnce(t *testing.T) {
	t.Parallel()
	const batches = 40
	path := plainPath(t)
	var marks []string
	var writers sync.WaitGroup
	for _, name := range []string{"a", "b", "c", "d"} {
		for n := range batches {
			marks = append(marks, fmt.Sprint(name, "x", n))
		}
		writers.Go(func() {
			if output, err := writer(t, path, name, batches).Output(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	writers.Wait()
	expectSound(t, path, marks)
}
