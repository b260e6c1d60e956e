// Package testbuild builds this module's programs for the tests that run them.
package testbuild

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"sync"
	"testing"
)

// The programs, by their packages' places in the module.
const (
	Server = "generated/cmd/gopher-mcp"
	Suite  = "conformance/cmd/gopher-mcp-conformance"
	Stub   = "conformance/internal/stub"
)

// A Builder builds each program once for all the tests of a package.
type Builder struct {
	root, output string

	mu    sync.Mutex
	built map[string]error
}

// Run is the body of a TestMain. root is the way from the test's package to the module.
func (b *Builder) Run(m *testing.M, root string) {
	output, err := os.MkdirTemp("", "gopher-mcp-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(output)
	// In a -race build, a race must end the program, since few tests see its exit status.
	// The detector's second of sleep at each exit would eat into the time that a program gets to end.
	if err := os.Setenv("GORACE", "halt_on_error=1 atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	b.root, b.output, b.built = root, output, map[string]error{}
	m.Run()
}

// builtIn is the variable in which make names a folder of programs that it has built for all packages.
const builtIn = "TEST_PROGRAMS"

// Path is the executable of program.
func (b *Builder) Path(t testing.TB, program string) string {
	t.Helper()
	if folder := os.Getenv(builtIn); folder != "" {
		// Looking at the file also makes go test run again once it has changed.
		executable, err := exec.LookPath(filepath.Join(folder, path.Base(program)))
		if err != nil {
			t.Fatal(err)
		}
		return executable
	}
	// Windows needs the extension, and no other system minds it.
	executable := filepath.Join(b.output, path.Base(program)+".exe")
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, tried := b.built[program]; !tried {
		b.built[program] = errors.Join(b.dependOnSources(), b.build(program, executable))
	}
	if err := b.built[program]; err != nil {
		t.Fatal(err)
	}
	return executable
}

func (b *Builder) build(program, executable string) error {
	if output, err := exec.Command("go", "build", "-ldflags=-w", "-o", executable, path.Join(b.root, program)).CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", program, err, output)
	}
	return nil
}

// dependOnSources touches what the programs are built from. go test reuses a result until
// a file that a test touched has changed, and it cannot see what go build read.
func (b *Builder) dependOnSources() error {
	touch := func(name string, _ fs.DirEntry, _ error) error {
		_, err := os.Stat(name)
		return err
	}
	for _, sources := range []string{"impl", "generated", "conformance"} {
		if err := filepath.WalkDir(filepath.Join(b.root, sources), touch); err != nil {
			return err
		}
	}
	return nil
}
