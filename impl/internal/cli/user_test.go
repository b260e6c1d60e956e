package cli

import (
	"context"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

// A user runs commands in the test's own process, which is quicker than a script and gives the exit status.
// The user works in an empty home, and can reach a Spartan site at $SITE and a capsule at $CAPSULE.
type user struct {
	*WithT
	t             *testing.T
	home          string
	site, capsule *fake.Server

	// These replace the usual streams if they are set.
	stdin, stdout, stderr *os.File
}

// outcome is what a command did. Its text has $SITE, $CAPSULE and $HOME in place of their values.
type outcome struct {
	Status         int
	Stdout, Stderr string
}

func newUser(t *testing.T) *user {
	u := &user{WithT: NewWithT(t), t: t, home: t.TempDir()}
	u.site = apptest.Site(t, fake.Spartan)
	u.capsule = apptest.Site(t, fake.Gemini)
	t.Chdir(u.home)
	for name := range environment().values {
		if isSetting(name) {
			t.Setenv(name, "")
		}
	}
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		t.Setenv(name, u.home)
	}
	for _, prefix := range []string{"GOPHER", "GEMINI"} {
		t.Setenv(prefix+"_ALLOWED_HOSTS", "127.0.0.1")
		t.Setenv(prefix+"_ALLOW_LOCAL_HOSTS", "true")
		t.Setenv(prefix+"_REQUESTS_PER_MINUTE", "0")
	}
	t.Setenv("SITE", u.site.URL(""))
	t.Setenv("CAPSULE", u.capsule.URL(""))
	t.Setenv("GOGC", "100") // so that no command tunes the collector of the tests
	return u
}

// publish puts a page of gemtext on the site.
func (u *user) publish(path, gemtext string) { u.site.Serve(path, "2 text/gemini\r\n"+gemtext) }

func (u *user) write(path, content string) {
	u.Expect(os.MkdirAll(filepath.Dir(path), 0o700)).To(Succeed())
	u.Expect(os.WriteFile(path, []byte(os.ExpandEnv(content)), 0o600)).To(Succeed())
}

func (u *user) read(path string) string {
	content := string(assert.Must(os.ReadFile(path)))
	return strings.NewReplacer(u.site.URL(""), "$SITE", u.capsule.URL(""), "$CAPSULE", u.home, "$HOME").Replace(content)
}

// filesIn returns the content of each file below a folder.
func (u *user) filesIn(folder string) map[string]string {
	files := map[string]string{}
	u.Expect(fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = u.read(filepath.Join(folder, path))
		}
		return err
	})).To(Succeed())
	return files
}

// types has the next commands find these keys on stdin.
func (u *user) types(keys string) {
	u.write("keys", keys)
	file := assert.Must(os.Open("keys"))
	u.t.Cleanup(func() { file.Close() })
	u.stdin = file
}

// run takes the arguments with spaces between them. Each may name variables.
func (u *user) run(line string) outcome {
	return u.capture(func() int { return Run(context.Background(), argumentsOf(line), "1.2.3") })
}

func argumentsOf(line string) (args []string) {
	for arg := range strings.FieldsSeq(line) {
		args = append(args, os.ExpandEnv(arg))
	}
	return args
}

// does runs a command that must succeed, and returns its stdout.
func (u *user) does(line string) string {
	u.t.Helper()
	done := u.run(line)
	u.Expect(done.Status).To(BeZero(), "%s: %s", line, done.Stderr)
	return done.Stdout
}

// capture gives a command streams of its own, and afterwards takes back its logger.
func (u *user) capture(command func() int) outcome {
	defer swap(&os.Stdin, u.stdin, "stdin")()
	defer swap(&os.Stdout, u.stdout, "stdout")()
	defer swap(&os.Stderr, u.stderr, "stderr")()
	defer slog.SetDefault(slog.Default())
	status := command()
	for _, queue := range logQueues {
		awaitEmpty(queue)
	}
	logQueues = nil
	return outcome{Status: status, Stdout: u.read(".stdout"), Stderr: u.read(".stderr")}
}

// swap puts the given file, or else a new one, in the place of a stream.
func swap(stream **os.File, given *os.File, name string) (restore func()) {
	usual := *stream
	file := assert.Must(os.Create("." + name))
	*stream = file
	if given != nil {
		*stream = given
	}
	return func() {
		*stream = usual
		file.Close()
	}
}

func awaitEmpty(queue *logQueue) {
	queue.mu.Lock()
	emptied := queue.emptied
	queue.mu.Unlock()
	if emptied != nil {
		<-emptied
	}
}

// endWith matches an outcome. Each stream is given as its whole text, or as a matcher.
func endWith(status int, stdout, stderr any) types.GomegaMatcher {
	return And(HaveField("Status", status), HaveField("Stdout", stdout), HaveField("Stderr", stderr))
}

// linksIn returns the URL of each link line.
func linksIn(gemtext string) (urls []string) {
	for line := range strings.Lines(gemtext) {
		if link, isLink := strings.CutPrefix(line, "=> "); isLink {
			urls = append(urls, strings.Fields(link)[0])
		}
	}
	return urls
}
