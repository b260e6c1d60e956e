package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

var healthyErrands = []errand{
	{"menu", 14, fetchMenu},
	{"text", 10, fetchText},
	{"gemtext", 14, fetchGemtext},
	{"Gopher batch", 3, batch[model.GopherText](fake.Gopher)},
	{"Gemini batch", 3, batch[model.GeminiGemtext](fake.Gemini)},
	{"read", 24, read},
	{"find", 6, find},
	{"redirect", 3, followRedirect},
	{"HTML", 2, readHTML},
	{"image", 2, readImage},
	{"missing page", 3, fetchMissing},
	{"search", 2, search},
	{"map", 1, mapSite},
	{"feed", 3, mergeFeeds},
	{"pin", 1, changePin},
	{"identity", 1, changeIdentity},
}

// busyErrands add the heavy work, which is left out of a round's quiet end so that the sample does not hold it.
var busyErrands = slices.Concat(healthyErrands, []errand{
	{"large reply", 1, findInLarge},
	{"save", 1, saveAndForget},
})

// url is new half of the time, and otherwise one of a few that are likely to be cached.
func (c caller) url(protocol fake.Protocol, itemType, behaviour string) string {
	return c.healthy[protocol].url(itemType, behaviour, pick(c, c.number, -c.number%8))
}

func fetchMenu(c caller) error {
	arguments := pick(c,
		call.Arguments{URL: c.url(fake.Gopher, "1", "menu"), Offset: c.random.IntN(20)},
		call.Arguments{URL: c.url(fake.Gopher, "7", "menu"), Search: marker})
	return expect(c, "gopher_fetch", arguments, func(menu model.GopherMenu) bool { return len(menu.Items) > 0 })
}

func fetchText(c caller) error {
	arguments := call.Arguments{URL: c.url(fake.Gopher, "0", "page"), Refresh: pick(c, true, false)}
	return expect(c, "gopher_fetch", arguments, func(text model.GopherText) bool { return strings.Contains(text.Text, marker) })
}

func fetchGemtext(c caller) error {
	arguments := call.Arguments{URL: c.url(fake.Gemini, "", "page"), Input: pick(c, "", "", "an answer")}
	return expect(c, "gemini_fetch", arguments, func(page model.GeminiGemtext) bool {
		return slices.ContainsFunc(page.Document.Lines, func(line model.GemtextLine) bool { return line.Content == marker })
	})
}

func batch[Result any](protocol fake.Protocol) func(caller) error {
	return func(c caller) error {
		urls := []string{c.url(protocol, "0", "page"), c.url(protocol, "0", "page"), c.url(protocol, "0", "page")}
		return expect(c, string(protocol)+"_batch_fetch", call.Arguments{URLs: urls},
			func(results struct{ Result []Result }) bool { return len(results.Result) == len(urls) })
	}
}

func (c caller) readMarked(url string) error {
	return expect(c, "smolnet_read", call.Arguments{URL: url}, func(page model.Page) bool {
		return strings.Contains(call.Value(page.Text), marker) && page.Incomplete == ""
	})
}

func read(c caller) error {
	return c.readMarked(c.url(pick(c, protocols...), "0", "page"))
}

func followRedirect(c caller) error {
	return c.readMarked(c.url(fake.Gemini, "", "moved"))
}

func readHTML(c caller) error {
	return c.readMarked(c.url(fake.Gemini, "", "html"))
}

func find(c caller) error {
	arguments := call.Arguments{URL: c.url(pick(c, protocols...), "0", "page"), Find: marker}
	return expect(c, "smolnet_read", arguments, func(page model.Page) bool { return len(page.Matches) == 1 })
}

func findInLarge(c caller) error {
	arguments := call.Arguments{URL: c.url(pick(c, protocols...), "0", "large"), Find: marker}
	return expect(c, "smolnet_read", arguments, func(page model.Page) bool { return len(page.Matches) == 1 })
}

// saveAndForget saves a site that the server has not seen, and asks it a question.
func saveAndForget(c caller) error {
	url := c.healthy[fake.Gemini].url("", "site", c.number) + "/"
	update := func(action string) error {
		return expect(c, "smolnet_library_update", call.Arguments{Action: action, URL: url},
			func(update model.LibraryUpdate) bool { return string(update.Action) == action })
	}
	if err := update("save"); err != nil {
		return err
	}
	const patience, pause = 100, 200 * time.Millisecond
	found := false
	for try := 0; try < patience && !found; try++ {
		if try > 0 {
			time.Sleep(pause)
		}
		err := expect(c, "smolnet_search", call.Arguments{URL: url, Query: marker}, func(search model.Search) bool {
			found = len(search.Hits) > 0
			return true
		})
		if err != nil {
			return err
		}
	}
	if !found {
		return fmt.Errorf("the saved site %s has no hit", url)
	}
	return update("forget")
}

func readImage(c caller) error {
	arguments := call.Arguments{URL: c.url(pick(c, fake.Gemini, fake.Gopher), "I", "photo")}
	return expect(c, "smolnet_read", arguments, func(image model.Image) bool { return image.Width > 0 })
}

func fetchMissing(c caller) error {
	return expect(c, "gemini_fetch", call.Arguments{URL: c.url(fake.Gemini, "", "missing")}, hasCode(model.CodePermanentError))
}

// search abandons half of its cursors, which the server must not keep for ever.
func search(c caller) error {
	arguments := call.Arguments{URL: pick(c, c.logs...), Query: marker, MaxPages: 2, Refresh: true}
	hits := 0
	err := expect(c, "smolnet_search", arguments, func(first model.Search) bool {
		arguments.Cursor = first.Cursor
		hits = len(first.Hits)
		return first.Cursor != "" || hits == 1 // other callers may have read the rest meanwhile
	})
	if err != nil || arguments.Cursor == "" || pick(c, true, false) {
		return err
	}
	arguments.MaxPages = logPosts
	return expect(c, "smolnet_search", arguments, func(rest model.Search) bool { return hits+len(rest.Hits) == 1 })
}

func mapSite(c caller) error {
	arguments := call.Arguments{URL: pick(c, c.logs...)}
	return expect(c, "smolnet_search", arguments, func(site model.SiteMap) bool { return len(site.Pages) == logPosts+1 })
}

func mergeFeeds(c caller) error {
	return expect(c, "smolnet_feed", call.Arguments{URLs: c.feeds}, func(feed model.Feed) bool {
		return len(feed.Entries) >= 2*logPosts && len(feed.Problems) == 0
	})
}

// newHost is only stored, never contacted.
func (c caller) newHost() string {
	return fmt.Sprintf("capsule-%d.example", c.number)
}

func (c caller) updatePin(action, host string, port int) error {
	arguments := call.Arguments{Action: action, Host: host, Port: port, Fingerprint: fake.Fingerprint(nil)}
	return expect(c, "gemini_trust_update", arguments, func(update model.TrustUpdate) bool { return update.Changed })
}

func changePin(c caller) error {
	if err := c.updatePin("pin", c.newHost(), 1965); err != nil {
		return err
	}
	err := expect(c, "gemini_trust_list", call.Arguments{Host: c.newHost()}, func(list model.TrustList) bool { return len(list.Entries) == 1 })
	if err != nil {
		return err
	}
	return c.updatePin("remove", c.newHost(), 1965)
}

func changeIdentity(c caller) error {
	const update = "gemini_client_cert_update"
	changed := func(update model.IdentityUpdate) bool { return update.Changed }
	arguments := call.Arguments{Action: "create", URL: "gemini://" + c.newHost() + "/"}
	if err := expect(c, update, arguments, changed); err != nil {
		return err
	}
	err := expect(c, "gemini_client_cert_list", call.Arguments{Host: c.newHost()}, func(list model.IdentityList) bool {
		for _, entry := range list.Entries {
			arguments.Action, arguments.Fingerprint = "remove", entry.Fingerprint
		}
		return len(list.Entries) == 1
	})
	if err != nil {
		return err
	}
	return expect(c, update, arguments, changed)
}
