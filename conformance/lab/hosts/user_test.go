//go:build hosts && linux

package hosts

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// user has a new home, and a PATH with only our server, one installed host and Node.
type user struct {
	t    *testing.T
	home string
	env  []string
}

func newUser(t *testing.T, h host) *user {
	u := &user{t: t, home: t.TempDir()}
	// The XDG folders are not the usual ones, since Codex does not pass them on unasked.
	u.env = []string{
		"HOME=" + u.home, "PATH=" + u.path("bin"), "TMPDIR=" + t.TempDir(),
		"XDG_CONFIG_HOME=" + u.path("settings"), "XDG_DATA_HOME=" + u.path("data"),
	}
	u.write("project/README", "")
	// The server runs in the process that the host starts, and a copy of its output stays for us to compare.
	u.write("bin/gopher-mcp", fmt.Sprintf("#!/bin/bash\nexec '%s' \"$@\" > >(%s -a '%s')\n",
		*serverPath, must(exec.LookPath("tee")), u.path("sent")))

	g := NewWithT(t)
	installed := must(filepath.Glob(filepath.Join(*cachePath, h.name, "node_modules", h.program)))
	g.Expect(installed).NotTo(BeEmpty(), "%s is not installed", h.name)
	g.Expect(os.Symlink(installed[0], u.path("bin/"+h.name))).To(Succeed())
	g.Expect(os.Symlink(*nodePath, u.path("bin/node"))).To(Succeed())
	return u
}

func (u *user) path(name string) string { return filepath.Join(u.home, name) }

func (u *user) write(name, content string) {
	g := NewWithT(u.t)
	g.Expect(os.MkdirAll(filepath.Dir(u.path(name)), 0o700)).To(Succeed())
	g.Expect(os.WriteFile(u.path(name), []byte(content), 0o700)).To(Succeed())
}

// pointAt sets the host up to use the scripted model.
func (u *user) pointAt(h host, m *model) {
	fill := strings.NewReplacer("$MODEL", m.url, "$HOME", u.home).Replace
	for _, variable := range h.env {
		u.env = append(u.env, fill(variable))
	}
	for name, content := range h.files {
		u.write(name, fill(content))
	}
}

// run types a line into a shell.
func (u *user) run(line string) {
	u.t.Helper()
	ctx, cancel := context.WithTimeout(u.t.Context(), 3*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "/bin/sh", "-c", line)
	shell.Dir = u.path("project")
	shell.Env = u.env
	shell.WaitDelay = 5 * time.Second
	if output, err := shell.CombinedOutput(); err != nil {
		u.t.Fatalf("%s: %v\n%.4000s", line, err, output)
	}
}

// readmeLine returns the line with which the README adds the server to a host.
func readmeLine(t *testing.T, h host) string {
	readme := must(os.ReadFile("../../../README.md"))
	found := regexp.MustCompile("(?m)^\\|.*`(" + h.name + " mcp add [^`]+)`").FindSubmatch(readme)
	if found == nil {
		t.Fatalf("the README's table has no line for %s", h.name)
	}
	return string(found[1])
}

// result is a tool's result as the server sent it.
type result struct {
	Content           []struct{ Text string }
	StructuredContent json.RawMessage
	IsError           bool
}

func (u *user) resultsSent() (results []result) {
	for line := range bytes.Lines(must(os.ReadFile(u.path("sent")))) {
		if sent := decode[struct{ Result result }](line).Result; len(sent.Content) > 0 {
			results = append(results, sent)
		}
	}
	return results
}
