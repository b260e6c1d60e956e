package library_test

import (
	"runtime"
	"sync"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestALibraryOpensAndAnswersWhileAnotherProgramPreparesAWrite(t *testing.T) {
	first := open(t, plainPath(t), gigabyte)
	first.saved("/")
	other := assert.Must(rawFile(t, first.path).Conn(t.Context()))
	defer other.Close()
	assert.Must(other.ExecContext(t.Context(), `BEGIN IMMEDIATE`))
	assert.Items(t, open(t, first.path, gigabyte).directories(), "/")
}

func TestCallsThatOverlapShareOneLibraryInMemory(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	s.commit(site, linking("/"))
	var calls sync.WaitGroup
	for range 4 {
		calls.Go(func() {
			if err := s.EachLead(t.Context(), site, library.AllLeads, 0, func(library.Lead) { runtime.Gosched() }); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
}
