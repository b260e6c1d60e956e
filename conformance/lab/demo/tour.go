package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// Each method of a tour makes one call, shows the answer and checks it.
type tour struct {
	out           io.Writer
	client        *mcpclient.Client
	hole, capsule *fake.Server
}

func (t tour) listMenu(ctx context.Context) error {
	menu, _, err := ask[model.GopherMenu](ctx, t, "1. Open a Gopher hole.",
		"gopher_fetch", call.Arguments{URL: t.hole.URL("/1/")})
	if err != nil {
		return err
	}
	var links []string
	for _, item := range menu.Items {
		t.show(fmt.Sprintf("%s  %-38s  %s", item.Type, item.Title, item.NextURL))
		links = append(links, item.NextURL)
	}
	return expect("the menu's links", links, "", t.hole.URL("/0/low-tide.txt"), t.hole.URL("/0/crab.txt"))
}

func (t tour) parseGemtext(ctx context.Context) error {
	page, _, err := ask[model.GeminiGemtext](ctx, t, "2. Open a Gemini capsule. Its certificate is pinned on this first visit.",
		"gemini_fetch", call.Arguments{URL: t.capsule.URL("/")})
	if err != nil {
		return err
	}
	var types []string
	for _, line := range page.Document.Lines {
		t.show(fmt.Sprintf("%-11s  %s", line.Type, line.Content))
		types = append(types, string(line.Type))
	}
	pin := page.RequestInfo.CertFingerprint.Get()
	t.show("certificate  " + pin)
	return errors.Join(
		expect("the line types", types, "heading1", "link", "link", "link"),
		expect("the certificate", []string{pin}, "sha256:"+t.capsule.Certificate().Fingerprint()),
	)
}

func (t tour) findPhrase(ctx context.Context) error {
	page, text, err := ask[model.Page](ctx, t, "3. Find one rule in a long text, behind a redirect and across a line break.",
		"smolnet_read", call.Arguments{URL: t.capsule.URL("/manual"), Find: "sound the foghorn"})
	if err != nil {
		return err
	}
	t.show(text)
	if len(page.Matches) != 1 || !strings.Contains(page.Matches[0].Text, "twice a minute") {
		return fmt.Errorf("the passages: got %+v, want only the rule for fog", page.Matches)
	}
	return expect("the final URL", []string{page.URL}, t.capsule.URL("/manual.txt"))
}

func (t tour) searchSite(ctx context.Context) error {
	search, text, err := ask[model.Search](ctx, t, "4. Search the whole capsule. Its robots.txt closes the cellar.",
		"smolnet_search", call.Arguments{URL: t.capsule.URL("/"), Query: "foghorn"})
	if err != nil {
		return err
	}
	t.show(text)
	if slices.Contains(t.capsule.Paths(), "/cellar/") {
		return errors.New("the search asked for a page that robots.txt forbids")
	}
	var hits []string
	for _, hit := range search.Hits {
		hits = append(hits, hit.URL)
	}
	slices.Sort(hits)
	return expect("the hits", hits, t.capsule.URL("/log/fog.gmi"), t.capsule.URL("/manual.txt"))
}

func (t tour) askLibrary(ctx context.Context) error {
	const purpose = "5. Ask a question in plain words. The library has the pages now, so the capsule gets no request."
	requestsBefore := t.capsule.Connections()
	search, text, err := ask[model.Search](ctx, t, purpose,
		"smolnet_search", call.Arguments{Query: "how many cloths to polish the lens?"})
	if err != nil {
		return err
	}
	t.show(text)
	if t.capsule.Connections() != requestsBefore {
		return errors.New("the question made a request")
	}
	if len(search.Hits) == 0 {
		return errors.New("the question found nothing")
	}
	return expect("the best hit", []string{search.Hits[0].URL}, t.capsule.URL("/log/lens.gmi"))
}

func (t tour) mergeLogs(ctx context.Context) error {
	feed, text, err := ask[model.Feed](ctx, t, "6. Merge what is new on both sites.",
		"smolnet_feed", call.Arguments{URLs: []string{t.hole.URL("/1/"), t.capsule.URL("/log/")}, Since: "2026-01-01"})
	if err != nil {
		return err
	}
	t.show(text)
	var titles []string
	for _, entry := range feed.Entries {
		titles = append(titles, entry.Title)
	}
	return expect("the entries", titles, "The lowest tide of the year", "Three days of fog", "A crab moves house")
}
