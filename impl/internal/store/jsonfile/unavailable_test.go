package jsonfile

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	. "github.com/onsi/gomega"
)

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	const content = `{"a": {"name": "a", "count": 1}}`
	g := NewWithT(t)
	path := fileWith(t, content)
	g.Expect(os.Chmod(path, 0o400)).To(Succeed())
	file := open(path)
	g.Expect(add(t.Context(), file, 1)).To(MatchError(ContainSubstring("cannot be written")))
	g.Expect(os.ReadFile(path)).To(BeEquivalentTo(content))
	g.Expect(count(g, file)).To(Equal(1))
}

func TestAFolderInPlaceOfTheFileIsNotAnEmptyStore(t *testing.T) {
	NewWithT(t).Expect(open(t.TempDir()).Read()).Error().To(MatchError(ContainSubstring("cannot be read")))
}

func TestAnEditStopsWaitingForAnotherWhenItIsCancelled(t *testing.T) {
	g := NewWithT(t)
	file := open(fileWith(t, "{}"))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	whileLocked := func(*Draft[tally]) error { return add(cancelled, file, 1) }
	g.Expect(file.Edit(t.Context(), whileLocked)).To(MatchError(context.Canceled))
	g.Expect(add(t.Context(), file, 2)).To(Succeed())
	g.Expect(count(g, file)).To(Equal(2))
}

func TestWithoutXDGAStoreIsInTheHomeOrNowhere(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the folders are those of Linux")
	}
	g := NewWithT(t)
	home := t.TempDir()
	t.Setenv("XDG_DATA_HOME", "relative")
	t.Setenv("HOME", home)
	g.Expect(Locate("", "tofu.json")).To(Equal(filepath.Join(home, ".local/share/gopher-mcp/tofu.json")))

	t.Setenv("HOME", "")
	g.Expect(open(Locate("", "tofu.json")).Read()).Error().To(MatchError(ContainSubstring("no home directory")))
}
