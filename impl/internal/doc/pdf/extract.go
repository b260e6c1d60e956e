package pdf

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/child"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	deadline = 30 * time.Second
	maxPages = 10_000
)

var extraction = child.Job[options, contents]{Name: "pdf", Deadline: deadline, Work: extract}

func init() { extraction.ServeIfChild() }

type options struct {
	CacheFolder string // "" for none
	MaxBytes    int    // of text
}

// contents is what PDFium found in a file.
type contents struct {
	Damaged   bool
	Encrypted bool
	Title     string
	// Text has pageBreak after each page.
	Text         string
	DamagedPages []int // counting from 1, in order
	Clipped      bool  // pages remained when a limit was reached
}

// pageBreak is in no sanitized text.
const pageBreak = "\f"

// extract runs in the child process, whose end releases all that it opens.
func extract(file []byte, opts options) (contents, error) {
	engine, err := startCached(opts.CacheFolder)
	if err != nil {
		return contents{}, err
	}
	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &file})
	if errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity) {
		return contents{Encrypted: true}, nil
	}
	if err != nil {
		return contents{Damaged: true}, nil //nolint:nilerr // The fault is the file's, and is the answer.
	}
	return readPages(engine, opened.Document, opts.MaxBytes), nil
}

func readPages(engine pdfium.Pdfium, document references.FPDF_DOCUMENT, maxBytes int) (found contents) {
	counted, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
	if err != nil || counted.PageCount <= 0 {
		return contents{Damaged: true}
	}
	if title, err := engine.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: document, Tag: "Title"}); err == nil {
		found.Title = doc.Label(text.Sanitize(title.Value))
	}
	var all strings.Builder
	found.Clipped = counted.PageCount > maxPages
	for index := range min(counted.PageCount, maxPages) {
		place := requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: index}}
		if read, err := engine.GetPageText(&requests.GetPageText{Page: place}); err == nil {
			all.WriteString(tidy(read.Text))
		} else {
			found.DamagedPages = append(found.DamagedPages, index+1)
		}
		all.WriteString(pageBreak)
		if all.Len() > maxBytes {
			found.Clipped = true
			break
		}
	}
	found.Text = text.Prefix(all.String(), maxBytes)
	return found
}

// startCached keeps the compiled PDFium in folder. A folder that is damaged or cannot be written costs only time.
func startCached(folder string) (pdfium.Pdfium, error) {
	if folder == "" || os.MkdirAll(folder, 0o700) != nil {
		return start(nil)
	}
	turn := flock.New(folder + ".lock") // so that of several servers, one compiles
	_ = turn.Lock()
	defer turn.Close()

	startFromFolder := func() (pdfium.Pdfium, error) {
		cache, err := wazero.NewCompilationCacheWithDir(folder)
		if err != nil {
			return nil, err
		}
		return start(cache)
	}
	engine, err := startFromFolder()
	if err != nil && os.RemoveAll(folder) == nil {
		engine, err = startFromFolder()
	}
	if err != nil {
		return start(nil)
	}
	return engine, nil
}

// start returns a PDFium that has no file system and no output. By default it would get ours.
func start(cache wazero.CompilationCache) (pdfium.Pdfium, error) {
	runtime := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithCompilationCache(cache)
	pool, err := webassembly.Init(webassembly.Config{
		MaxTotal:      1,
		RuntimeConfig: runtime,
		FSConfig:      wazero.NewFSConfig(),
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
	if err != nil {
		return nil, err
	}
	debug.FreeOSMemory() // the compiler's
	return pool.GetInstanceWithContext(context.Background())
}
