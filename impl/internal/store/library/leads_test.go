package library_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func (s shelf) settle(site library.Site, leads ...library.Lead) {
	s.t.Helper()
	s.commit(site, library.Batch{Settled: leads})
}

func (s shelf) lead(site library.Site, path string) library.Lead {
	return assert.Must(s.Lead(s.t.Context(), site, server+path))
}

func TestALeadHasItsLastOutcomeAndItsShortestWay(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	want := library.Lead{
		ID: 1, URL: server + "/a", Label: "Tea pots", Depth: 3, Redirects: 2,
		Unread: model.ReasonError, Failures: 1, Checked: time.Unix(1000, 1),
	}
	s.settle(site, library.Lead{URL: want.URL, Label: "Tea\npots", Depth: 4, Redirects: 2}, want)
	assert.DeepEqual(t, s.lead(site, "/a"), want)

	want.Depth, want.Attached = 1, true
	want.Unread, want.Failures = "", 0
	want.MovedTo, want.Checked = server+"/b", time.Unix(2000, 2)
	s.settle(site, want)
	assert.DeepEqual(t, s.lead(site, "/a"), want)

	later := want
	later.Depth, later.Attached = 5, false
	s.settle(site, later)
	assert.DeepEqual(t, assert.Must(s.LeadByID(t.Context(), site, 1)), want)

	other := s.site("/other/")
	assert.DeepEqual(t, s.lead(other, "/a"), library.Lead{})
	assert.DeepEqual(t, assert.Must(s.LeadByID(t.Context(), other, 1)), library.Lead{})
	assert.DeepEqual(t, assert.Must(s.LeadByID(t.Context(), site, 2)), library.Lead{})
}

func TestALeadDescribesTheCurrentCopyOfItsPage(t *testing.T) {
	s := inMemory(t)
	site := s.saved("/")
	s.putOn(1, site, "/a", "# Jam\n")
	batch := batchOf(t, "/a", "# Tea\n")
	batch.Pages[0].Read = march(2)
	batch.Pages[0].Cutoff = model.CutoffDeadline
	batch.Failed = []string{server + "/a"}
	s.commit(site, batch)

	assert.Items(t, s.leads(site, library.AllLeads), "/a")
	assert.DeepEqual(t, s.lead(site, "/a").Copy, library.Page{
		Title: "Tea", Media: "text/gemini", Cutoff: model.CutoffDeadline, Read: march(2), GoneSince: s.page("/a").GoneSince,
	})
}

func TestTheSetsOfLeads(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	below := []library.Lead{waiting("/new", "", 1)}
	s.settle(site,
		library.Lead{URL: server + "/index", Checked: march(1), Links: below},
		library.Lead{URL: server + "/post", Checked: march(1)},
		library.Lead{URL: server + "/prompt", Checked: march(1), Unread: "prompt"},
		library.Lead{URL: server + "/again", Checked: march(1), Unread: library.Waiting, Links: below},
		library.Lead{URL: server + "/picture", Unread: model.ReasonBinary},
	)
	assert.Items(t, s.leads(site, library.WaitingLeads), "/new", "/again")
	assert.Items(t, s.leads(site, library.Prompts), "/prompt")
	assert.Items(t, s.leads(site, library.CheckedLeads), "/index", "/post", "/prompt")
	assert.Items(t, s.leads(site, library.Indexes), "/index")
	assert.DeepEqual(t, s.lead(site, "/picture").Checked, time.Time{})

	var later []string
	assert.NoError(t, s.EachLead(t.Context(), site, library.AllLeads, s.lead(site, "/prompt").ID, func(lead library.Lead) {
		later = append(later, lead.URL)
	}))
	assert.Items(t, later, server+"/again", server+"/picture")
}

func TestWhatAnotherLinkDoesToAKnownLead(t *testing.T) {
	type lead = library.Lead
	const waits, outside = library.Waiting, model.ReasonOutside
	checked := time.Unix(1000, 0)
	s := inMemory(t)
	site, other := s.site("/"), s.site("/other/")
	for name, c := range map[string]struct{ known, link, want lead }{
		"shorter-way":     {lead{Depth: 3, Unread: waits}, lead{Depth: 2, Unread: waits}, lead{Depth: 2, Unread: waits}},
		"longer-way":      {lead{Depth: 2}, lead{Depth: 3, Label: "Tea"}, lead{Depth: 2, Label: "Tea"}},
		"second-label":    {lead{Label: "Tea"}, lead{Label: "Jam"}, lead{Label: "Tea"}},
		"label-of-lines":  {lead{}, lead{Label: "Tea\npots"}, lead{Label: "Tea pots"}},
		"passed-over":     {lead{Unread: outside}, lead{Unread: waits, Attached: true}, lead{Unread: waits, Attached: true}},
		"stays-attached":  {lead{Attached: true}, lead{Label: "Tea"}, lead{Label: "Tea", Attached: true}},
		"passed-over-too": {lead{Unread: outside}, lead{Unread: model.ReasonBinary}, lead{Unread: outside}},
		"read":            {lead{}, lead{Unread: waits}, lead{}},
		"failed": {
			lead{Unread: model.ReasonError, Checked: checked},
			lead{Unread: waits},
			lead{Unread: model.ReasonError, Checked: checked},
		},
	} {
		url := server + "/" + name
		c.known.URL, c.link.URL, c.want.URL = url, url, url
		s.settle(other, c.known)
		s.settle(site, c.known, lead{URL: server + "/", Links: []lead{c.link}})
		for site, want := range map[*library.Site]lead{&site: c.want, &other: c.known} {
			got := s.lead(*site, "/"+name)
			want.ID = got.ID
			assert.DeepEqual(t, got, want)
		}
	}
}

func TestAnIndexLeadsOnToThePagesThatAreDeeperOrBelowIt(t *testing.T) {
	s := inMemory(t)
	site, other := s.site("/"), s.site("/log/")
	s.commit(other, linking("/log/"))
	s.commit(site, linking("/", waiting("/log/", "", 1), waiting("/about", "", 1), waiting("/log/a", "", 1)))
	below := waiting("/log/a", "", 2)
	below.IsBelow = true
	s.settle(site, library.Lead{URL: server + "/log/", Depth: 1, Links: []library.Lead{
		below,
		waiting("/log/b", "", 2),
		waiting("/about", "About", 2),
		waiting("/", "", 2),
		{URL: server + "/log/c.png", Depth: 2, Unread: model.ReasonBinary},
	}})
	assert.Items(t, []int{s.lead(site, "/log/").LeadsOn, s.lead(other, "/log/").LeadsOn}, 2, 0)
}

func TestALeadKeepsFourHundredBytesOfLabelsThatDiffer(t *testing.T) {
	s := inMemory(t)
	site := s.site("/")
	const dated = "2026-03-05"
	for path, first := range map[string]int{"/fits": 400 - len(dated), "/full": 401 - len(dated)} {
		s.put(site, path, "tea"+path)
		s.commit(site, linking("/", waiting(path, strings.Repeat("a", first), 1), waiting(path, "a", 1), waiting(path, dated, 1)))
	}
	assert.DeepEqual(t, s.datesOf("tea"), map[string]string{"/fits": dated})
}

func TestASiteKeepsHalfOfItsRoomForTheLinksThatItWillRead(t *testing.T) {
	s := inMemory(t)
	site, other := s.site("/"), s.site("/other/")
	s.commit(other, linking("/other/"))
	s.SetMaxLeads(6)
	has := func(path string) bool { return s.lead(site, path).ID != 0 }
	outside := func(path string) library.Lead { return library.Lead{URL: server + path, Unread: model.ReasonOutside} }
	s.commit(site, linking("/", outside("/w")))

	s.commit(site, linking("/", outside("/x"), outside("/y"), waiting("/a", "", 1)))
	assert.Items(t, []bool{has("/x"), has("/y"), has("/a")}, true, false, true)
	assert.DeepEqual(t, s.lead(site, "/").Unread, "")

	s.commit(site, linking("/", waiting("/b", "", 0), waiting("/b2", "", 0), waiting("/c", "", 1)))
	assert.Items(t, []bool{has("/b2"), has("/c")}, true, false)
	start := s.lead(site, "/")
	assert.Items(t, []model.Reason{start.Unread}, model.ReasonOverflow)
	assert.DeepEqual(t, start.Failures, library.ForGood)

	s.settle(site, library.Lead{URL: server + "/a", Unread: model.ReasonIncomplete, Links: []library.Lead{waiting("/c", "", 1)}})
	assert.DeepEqual(t, s.lead(site, "/a").Unread, model.ReasonIncomplete)
}

func TestALargeSaveRemembersThreeLinksForEachPage(t *testing.T) {
	s := inMemory(t)
	s.SetMaxLeads(1)
	site := s.site("/")
	site.MaxPages = 1
	s.commit(site, linking("/"))
	s.commit(site, linking("/", waiting("/a", "", 1), waiting("/b", "", 1), waiting("/c", "", 1)))
	assert.Items(t, s.leads(site, library.AllLeads), "/", "/a", "/b")
}
