package pdf

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"github.com/klippa-app/go-pdfium"
	"github.com/tetratelabs/wazero"
)

// cache is the folder in which wazero keeps the compiled PDFium. Wazero checks only a part of what it reads from
// there, and runs it even so. A checksum of the whole folder is therefore kept beside it.
type cache string

// userCache returns "" if the user has no cache folder.
func userCache() cache {
	caches := os.Getenv("XDG_CACHE_HOME") // on every system, as XDG_DATA_HOME is
	if !filepath.IsAbs(caches) {
		caches, _ = os.UserCacheDir()
	}
	if caches == "" {
		return ""
	}
	return cache(filepath.Join(caches, "gopher-mcp", "pdfium"))
}

// start compiles PDFium unless the cache has it. A cache that is damaged or cannot be written costs only time.
func (c cache) start(memory *heap) (pdfium.Pdfium, error) {
	if c != "" {
		if engine, err := c.startFromFolder(memory); err == nil {
			return engine, nil
		}
	}
	return start(nil, memory)
}

func (c cache) startFromFolder(memory *heap) (pdfium.Pdfium, error) {
	folder := string(c)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	turn := flock.New(folder + ".lock") // so that of several servers, one compiles
	_ = turn.Lock()
	defer turn.Close()

	if err := c.emptyIfDamaged(); err != nil {
		return nil, err
	}
	before := c.files()
	compiled, err := wazero.NewCompilationCacheWithDir(folder)
	if err != nil {
		return nil, err
	}
	engine, err := start(compiled, memory)
	c.keepIfCompiled(before)
	return engine, err
}

// keepIfCompiled tidies the folder and notes its checksum, unless it has the same files as before.
func (c cache) keepIfCompiled(before []string) {
	if !slices.Equal(c.files(), before) {
		c.removeOld()
		_ = os.WriteFile(c.checksumFile(), []byte(c.checksum()), 0o600) // or else it is compiled again
	}
}

func (c cache) checksumFile() string { return string(c) + ".sum" }

func (c cache) emptyIfDamaged() error {
	if kept, _ := os.ReadFile(c.checksumFile()); string(kept) == c.checksum() {
		return nil
	}
	return os.RemoveAll(string(c))
}

func (c cache) files() (paths []string) {
	_ = filepath.WalkDir(string(c), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func (c cache) checksum() string {
	sum := crc32.NewIEEE()
	for _, path := range c.files() {
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(sum, file) // a failure changes the sum
			file.Close()
		}
	}
	return fmt.Sprintf("%08x\n", sum.Sum32())
}

// removeOld removes what other versions have left. It spares what is new, so that two in use do not take turns.
func (c cache) removeOld() {
	const day = 24 * time.Hour
	for _, path := range c.files() {
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > day {
			_ = os.Remove(path)
			_ = os.Remove(filepath.Dir(path)) // if that was its last file
		}
	}
}
