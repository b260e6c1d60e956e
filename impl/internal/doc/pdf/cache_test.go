package pdf

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func put(t *testing.T, path, body string) string {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	if err := os.WriteFile(path, []byte(body), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheCacheIsWhereTheUserHasCaches(t *testing.T) {
	named := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", "")
	usual, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	for value, want := range map[string]string{named: named, "": usual} {
		t.Setenv("XDG_CACHE_HOME", value)
		if got := string(userCache()); got != filepath.Join(want, "gopher-mcp", "pdfium") {
			t.Errorf("XDG_CACHE_HOME=%s gives %s", value, got)
		}
	}
}

func TestTheCacheIsNeverInTheWorkingFolder(t *testing.T) {
	for _, name := range []string{"HOME", "LocalAppData"} {
		t.Setenv(name, "")
	}
	for _, value := range []string{"", "relative"} {
		t.Setenv("XDG_CACHE_HOME", value)
		if got := userCache(); got != "" {
			t.Errorf("XDG_CACHE_HOME=%s gives %s", value, got)
		}
	}
}

func TestADamagedCacheIsEmptied(t *testing.T) {
	code := strings.Repeat("code", 4096)
	for body, want := range map[string]int{code: 1, strings.Repeat("\x00", 4096) + code[4096:]: 0, code[:100]: 0} {
		c := cache(filepath.Join(t.TempDir(), "pdfium"))
		path := put(t, filepath.Join(string(c), "version", "module"), code)
		put(t, c.checksumFile(), c.checksum())
		put(t, path, body)
		if err := c.emptyIfDamaged(); err != nil || len(c.files()) != want {
			t.Errorf("%.8q, of %d bytes, leaves %v, %v", body, len(body), c.files(), err)
		}
	}
}

func TestOldVersionsAreRemovedOnlyAfterCompiling(t *testing.T) {
	c := cache(filepath.Join(t.TempDir(), "pdfium"))
	recent := put(t, filepath.Join(string(c), "recent", "module"), "recent")
	old := put(t, filepath.Join(string(c), "old", "module"), "old")
	_ = os.Chtimes(recent, time.Time{}, time.Now().Add(-23*time.Hour))
	_ = os.Chtimes(old, time.Time{}, time.Now().Add(-25*time.Hour))
	before := c.files()
	c.keepIfCompiled(before)
	if !slices.Equal(c.files(), before) {
		t.Errorf("without compiling, it leaves %v", c.files())
	}

	compiled := put(t, filepath.Join(string(c), "new", "module"), "new")
	c.keepIfCompiled(before)
	if _, err := os.Stat(filepath.Dir(old)); err == nil {
		t.Error("the old folder is still there")
	}
	if err := c.emptyIfDamaged(); err != nil || !slices.Equal(c.files(), []string{compiled, recent}) {
		t.Errorf("the next start finds %v, %v", c.files(), err)
	}
}

func TestACacheIsKeptFromOneStartToTheNext(t *testing.T) {
	c := userCache()
	compiledAt := func() time.Time {
		if _, err := c.startFromFolder(new(heap)); err != nil {
			t.Fatal(err)
		}
		info, err := os.Stat(c.files()[0])
		if err != nil {
			t.Fatal(err)
		}
		return info.ModTime()
	}
	if first, second := compiledAt(), compiledAt(); !first.Equal(second) {
		t.Errorf("it was compiled at %v and again at %v", first, second)
	}
}
