package pdf

import (
	"context"
	"io"
	"runtime/debug"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// start returns a PDFium that has no file system and no output. By default it would get ours.
func start(cache wazero.CompilationCache, memory *heap) (pdfium.Pdfium, error) {
	// Compiling holds about 240 MB, so there is little room for garbage beside it.
	defer debug.SetGCPercent(debug.SetGCPercent(30))

	runtime := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithCompilationCache(cache)
	pool, err := webassembly.Init(webassembly.Config{
		Context:       experimental.WithMemoryAllocator(context.Background(), memory),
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

const (
	// maxHeap leaves the child process room for the file, PDFium's code and the text.
	maxHeap = 240_000_000
	// usualHeap is the size past which the heap is moved for the last time.
	usualHeap = 32_000_000
)

// heap is PDFium's memory. Wazero's own would be copied each time it grew, and so take twice its size.
type heap struct {
	bytes     []byte
	exhausted bool
}

// Allocate is that of experimental.MemoryAllocator.
func (h *heap) Allocate(_, _ uint64) experimental.LinearMemory {
	h.bytes = nil
	return h
}

// Reallocate returns nil to refuse.
func (h *heap) Reallocate(size uint64) []byte {
	if size > maxHeap {
		h.exhausted = true
		return nil
	}
	if size > uint64(cap(h.bytes)) {
		capacity := usualHeap
		if size > usualHeap {
			capacity = maxHeap
		}
		h.bytes = append(make([]byte, 0, capacity), h.bytes...)
	}
	h.bytes = h.bytes[:size]
	return h.bytes
}

// Free leaves the memory to the end of the process.
func (h *heap) Free() {}
