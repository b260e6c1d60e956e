package kit

import (
	"fmt"
	"strings"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// DocsLogs is the page with the forms of log, and the rules for finding and checking one.
const DocsLogs = "docs/reference/following.md"

// ReadFeeds calls smolnet_feed.
func ReadFeeds(session *Session, urls []string, args ...Args) Result {
	return session.Call("smolnet_feed", append(args, Args{"urls": urls})...)
}

// FeedReply reads the one feed of a new capsule that answers with reply.
func FeedReply(reply string, args ...Args) Result {
	capsule := Gemini.Start()
	capsule.Serve("/log/feed", reply)
	return ReadFeeds(Client, []string{capsule.URL("/log/feed")}, args...)
}

const (
	AtomHeader = "20 application/atom+xml\r\n"
	AtomStart  = `<feed xmlns="http://www.w3.org/2005/Atom"><title>Log</title><updated>2030-01-01T00:00:00Z</updated>`
)

func AtomOf(entries ...string) string {
	return AtomHeader + AtomStart + strings.Join(entries, "") + "</feed>"
}

func AtomEntry(date, title, link string) string {
	return fmt.Sprintf(`<entry><updated>%s</updated><title>%s</title><link href="%s"/></entry>`, date, title, link)
}

func Titled(titles ...string) Fields {
	return Fields{"kind": "feed", "entries.*.title": append([]string{}, titles...)}
}

// PublishGemtext serves lines of gemtext.
func (s *Site) PublishGemtext(path, lines string) { s.Serve(path, GemtextHeader+lines) }

// FeedAt reads the feed of one listing.
func (s *Site) FeedAt(path string, args ...Args) Result {
	return ReadFeeds(Client, []string{s.ListingURL(path)}, args...)
}
