package jsonfile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

type tally struct {
	Name  string `json:"name"`
	Count int    `json:"count,omitempty"`
}

func open(path string) *File[tally] {
	return Open(path, "tally store", func(t tally) bool { return t.Name != "" })
}

func fileWith(t *testing.T, content string) (path string) {
	path = filepath.Join(t.TempDir(), "tallies.json")
	NewWithT(t).Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
	return path
}

func add(ctx context.Context, file *File[tally], amount int) error {
	return file.Edit(ctx, func(draft *Draft[tally]) error {
		old, _ := draft.Get("a")
		draft.Put("a", tally{Name: "a", Count: old.Count + amount})
		return draft.Save()
	})
}

func count(g Gomega, file *File[tally]) int {
	records, err := file.Read()
	g.Expect(err).NotTo(HaveOccurred())
	found, _ := records.Get("a")
	return found.Count
}

func TestReadingCreatesNothing(t *testing.T) {
	g := NewWithT(t)
	folder := filepath.Join(t.TempDir(), "absent")
	g.Expect(count(g, open(filepath.Join(folder, "tallies.json")))).To(BeZero())
	g.Expect(folder).NotTo(BeAnExistingFile())
}

func TestUnknownMembersSurviveAnEditAndClearedOnesDoNot(t *testing.T) {
	g := NewWithT(t)
	path := fileWith(t, "\ufeff{\r\n"+`"a": {"name": "a", "count": 1, "note": [1]}, "b": {"name": "b", "x": 2}}`)
	g.Expect(add(t.Context(), open(path), -1)).To(Succeed())
	g.Expect(os.ReadFile(path)).To(MatchJSON(`{"a": {"name": "a", "note": [1]}, "b": {"name": "b", "x": 2}}`))
}

func TestACorruptFileIsNeverReplaced(t *testing.T) {
	for _, content := range []string{"", "null", "[]", `{"a": {"name": "a"`, `{"a": {"count": 1}}`, `{"a": 7}`} {
		g := NewWithT(t)
		path := fileWith(t, content)
		err := add(t.Context(), open(path), 1)
		g.Expect(fault.Has(err, model.CodeCertificateStoreUnavailable)).To(BeTrue(), "%q gives %v", content, err)
		g.Expect(err.Error()).NotTo(ContainSubstring(filepath.Dir(path)))
		g.Expect(os.ReadFile(path)).To(BeEquivalentTo(content))
	}
}

func TestAChangeOfTheSameSizeIsSeen(t *testing.T) {
	g := NewWithT(t)
	const content = `{"a": {"name": "a", "count": 1}}`
	path := fileWith(t, content)
	file := open(path)
	g.Expect(count(g, file)).To(Equal(1))
	g.Expect(os.WriteFile(path, []byte(strings.Replace(content, "1", "2", 1)), 0o600)).To(Succeed())
	g.Expect(count(g, file)).To(Equal(2))
}

func TestADraftThatIsNotSavedChangesNothing(t *testing.T) {
	g := NewWithT(t)
	file := open(fileWith(t, `{"a": {"name": "a", "count": 1}}`))
	errChangedMind := errors.New("no")
	err := file.Edit(t.Context(), func(draft *Draft[tally]) error {
		draft.Delete("a")
		return errChangedMind
	})
	g.Expect(err).To(MatchError(errChangedMind))
	g.Expect(count(g, file)).To(Equal(1))
}

func TestEditorsOfOneFileLoseNothing(t *testing.T) {
	g := NewWithT(t)
	path := fileWith(t, "{}")
	var editors sync.WaitGroup
	for _, file := range []*File[tally]{open(path), open(path)} {
		for range 5 {
			editors.Go(func() {
				if err := add(t.Context(), file, 1); err != nil {
					t.Error(err)
				}
			})
		}
	}
	editors.Wait()
	g.Expect(count(g, open(path))).To(Equal(10))
}

func TestACancelledEditStopsWaitingForTheLock(t *testing.T) {
	g := NewWithT(t)
	path := fileWith(t, "{}")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	err := open(path).Edit(t.Context(), func(*Draft[tally]) error { return add(cancelled, open(path), 1) })
	g.Expect(err).To(MatchError(context.Canceled))
}

func TestASymbolicLinkStaysOne(t *testing.T) {
	g := NewWithT(t)
	target := fileWith(t, "{}")
	link := filepath.Join(t.TempDir(), "link.json")
	g.Expect(os.Symlink(target, link)).To(Succeed())
	g.Expect(add(t.Context(), open(link), 1)).To(Succeed())
	g.Expect(count(g, open(target))).To(Equal(1))
}

func TestLocate(t *testing.T) {
	g := NewWithT(t)
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("XDG_DATA_HOME", filepath.Join(home, "data"))
	g.Expect(Locate("~/mine", "certs")).To(Equal(filepath.Join(home, "mine")))
	g.Expect(Locate("", "certs")).To(Equal(filepath.Join(home, "data", "gopher-mcp", "certs")))

	inDotFolder := filepath.Join(home, ".gemini", "certs")
	g.Expect(os.MkdirAll(inDotFolder, 0o700)).To(Succeed())
	g.Expect(Locate("", "certs")).To(Equal(inDotFolder))
}
