package library_test

import (
	"crypto/rand"
	"fmt"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

// TestFullDiskChild writes until a limit on the size of its files refuses a write, as a full disk does.
func TestFullDiskChild(t *testing.T) {
	s := open(t, childArgument(t), gigabyte)
	site := s.saved("/")
	signal.Ignore(syscall.SIGXFSZ)
	assert.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2 << 20, Max: 2 << 20}))
	for n := 0; ; n++ {
		mark := fmt.Sprint("mark", n)
		bulk := strings.Repeat(" "+rand.Text(), 500)
		_, err := s.Commit(t.Context(), site, batchOf(t, "/"+mark+"/1", mark+" one"+bulk, "/"+mark+"/2", mark+" two"))
		if library.IsProblem(err) {
			assert.Items(t, []bool{strings.Contains(err.Error(), "disk I/O error")}, true)
			break
		}
		assert.NoError(t, err)
		fmt.Println(mark)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	t.Parallel()
	path := plainPath(t)
	output, err := child(t, "TestFullDiskChild", path).Output()
	marks, _, _ := strings.Cut(string(output), "PASS")
	if err != nil || marks == "" {
		t.Fatalf("%v: %s", err, output)
	}
	expectSound(t, path, strings.Fields(marks))
}
