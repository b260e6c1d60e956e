package library_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func waiting(path, label string, depth int) library.Lead {
	return library.Lead{URL: server + path, Label: label, Depth: depth, Unread: library.Waiting}
}

// linking returns the batch for a page with those links.
func linking(path string, links ...library.Lead) library.Batch {
	return library.Batch{Settled: []library.Lead{{URL: server + path, Checked: time.Now(), Links: links}}}
}

func (s shelf) leads(site library.Site, set library.LeadSet) (paths []string) {
	s.t.Helper()
	assert.NoError(s.t, s.EachLead(s.t.Context(), site, set, 0, func(lead library.Lead) {
		paths = append(paths, strings.TrimPrefix(lead.URL, server))
	}))
	return paths
}

func TestAWalkResumesAfterARestart(t *testing.T) {
	first := open(t, newPath(t), gigabyte)
	batch := batchOf(t, "/", "# Home\n")
	batch.Settled[0].Links = []library.Lead{
		waiting("/deep", "", 3),
		waiting("/a", "Coffee", 1),
		waiting("/b", "Tea", 2),
		waiting("/old/c", "", 1),
		waiting("/", "Home", 1),
		{URL: "https://else.example/", Unread: model.ReasonOutside},
	}
	first.commit(first.site("/"), batch)
	assert.NoError(t, first.library.Close())

	s := open(t, first.path, gigabyte)
	site := s.site("/")
	exclude := []string{server + "/old/"}
	assert.Items(t, s.leads(site, library.WaitingLeads), "/deep", "/a", "/b", "/old/c")
	assert.Items(t, s.leads(site, library.Indexes), "/")

	coverage, err := s.Coverage(t.Context(), site, 2, exclude)
	assert.NoError(t, err)
	assert.Items(t, []int{coverage.Pages, int(coverage.Bytes)}, 1, len("# Home\n"))
	assert.Items(t, []string{fmt.Sprint(coverage.Gaps)},
		"[{budget 2 []} {depth 1 ["+server+"/deep]} {outside 1 [https://else.example/]}]")

	home, err := s.Lead(t.Context(), site, server+"/")
	assert.NoError(t, err)
	if home.Copy.Title != "Home" || !home.HasCopy() || home.LeadsOn != 4 {
		t.Errorf("got %+v", home)
	}
}

func TestTheCopyIsTheDocumentThatWasRead(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	body := "# Łódź\n" + filler(20_000) + "```\n# code\n```\n## Two\n=> a A link\n" + strings.Repeat("é", 9000)
	batch := batchOf(t, "/new", body)
	batch.Settled = append(batch.Settled, library.Lead{URL: server + "/old", MovedTo: server + "/new"})
	s.commit(site, batch)

	stored, found, err := s.Copy(t.Context(), server+"/old")
	assert.NoError(t, err)
	want := batch.Pages[0].Document
	if !found || stored.Document.Text.String() != want.Text.String() || stored.Hash != batch.Pages[0].Hash {
		t.Fatalf("got %+v", stored)
	}
	got := stored.Document
	assert.Items(t, slices.Collect(got.Headings(got.Whole())), slices.Collect(want.Headings(want.Whole()))...)
	assert.Items(t, slices.Collect(got.Links(got.Whole())), slices.Collect(want.Links(want.Whole()))...)

	s.commit(site, library.Batch{Gone: []string{server + "/new"}})
	if _, found, err := s.Page(t.Context(), server+"/old"); found || err != nil {
		t.Errorf("a page that is gone: found %t, error %v", found, err)
	}
	assert.Items(t, s.found("lodz"))
}

func TestAChangedPageLosesItsOldWords(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	s.put(site, "/a", "tea")
	s.put(site, "/a", "coffee")
	again := batchOf(t, "/a", "coffee")
	again.Pages[0].Read = time.Now().Add(time.Hour).Truncate(time.Second)
	s.commit(site, again)

	assert.Items(t, s.found("tea"))
	if hits := s.ask("coffee", search.Request{}).Hits; len(hits) != 1 || !hits[0].Read.Equal(again.Pages[0].Read) {
		t.Errorf("got %+v", hits)
	}
}

func TestOneProcessAtATimeSavesASite(t *testing.T) {
	one := open(t, newPath(t), gigabyte)
	other := open(t, one.path, gigabyte)
	site := one.site("/")
	site.State = library.Saving
	assert.NoError(t, one.UpdateSite(t.Context(), site))
	release, err := one.Claim(t.Context(), site)
	assert.NoError(t, err)

	for _, s := range []shelf{one, other} {
		second, err := s.Claim(t.Context(), site)
		assert.NoError(t, err)
		if state := s.site("/").State; second != nil || state != library.Saving {
			t.Errorf("a second claim: %t, in the state %q", second != nil, state)
		}
	}
	releaseAnother := assert.Must(other.Claim(t.Context(), one.site("/another/")))
	if releaseAnother == nil {
		t.Fatal("another site cannot be claimed")
	}
	releaseAnother()
	release()
	assert.Items(t, []library.State{other.site("/").State}, library.Paused)
	if release = assert.Must(other.Claim(t.Context(), site)); release == nil {
		t.Fatal("a claim that was refused once is refused for good")
	}
	release()
}
