package plaintext

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// FeedResult writes a result of smolnet_feed.
func (w Writer) FeedResult(result model.FeedResult) *Form {
	f := new(Form)
	switch r := result.(type) {
	case *model.Feed:
		f.feed(r)
	case *model.ErrorResult:
		return w.ErrorResult(r)
	}
	return f
}

func (f *Form) feed(feed *model.Feed) {
	f.say("entries: %d", len(feed.Entries))
	sayIf(f, "certificate: %s", feed.TOFUWarning)
	sayIf(f, "older entries omitted: %d", feed.Omitted)
	for _, problem := range feed.Problems {
		f.say("problem with %s: %s", problem.URL, strings.TrimSpace(string(problem.Code)+" "+problem.Message))
	}
	var feeds []string
	for _, entry := range feed.Entries {
		if !slices.Contains(feeds, entry.Feed) {
			feeds = append(feeds, entry.Feed)
			f.say("feed [%d]: %s", len(feeds), entry.Feed)
		}
		f.show("=> %s [%d] %s %s", entry.URL, slices.Index(feeds, entry.Feed)+1, entry.Date, entry.Title)
	}
	for _, problem := range feed.Problems {
		if problem.Meta != "" {
			f.show("%s says: %s", problem.URL, problem.Meta)
		}
	}
}
