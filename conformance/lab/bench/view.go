package main

import (
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// view is one window of a fetch tool, whatever its kind.
type view struct {
	url, text string
	links     []string
	// next is the offset that reads on, or zero at the end.
	next int
}

// protocolOf is the prefix of the tools that fetch url.
func protocolOf(url string) string {
	scheme, _, _ := strings.Cut(url, ":")
	return scheme
}

// window has the members of the four kinds that hold text.
type window struct {
	Items      []model.GopherMenuItem `json:"items"`
	Text       string                 `json:"text"`
	Document   model.GemtextDocument  `json:"document"`
	Content    string                 `json:"content"`
	Partial    bool                   `json:"partial_line"`
	NextOffset int                    `json:"next_offset"`
	Error      *model.ErrorDetail     `json:"error"`
}

func (w window) view(url string) view {
	if w.Error != nil {
		check(fmt.Errorf("%s: %s: %s", url, w.Error.Code, w.Error.Message))
	}
	v := view{url: url, next: w.NextOffset}
	var lines []string
	for _, item := range w.Items {
		lines = append(lines, item.Title)
		if item.Type != "i" {
			v.links = append(v.links, item.NextURL)
		}
	}
	for _, line := range w.Document.Lines {
		lines = append(lines, line.Content)
	}
	for _, link := range w.Document.Links {
		v.links = append(v.links, link.URL)
	}
	v.text = w.Text + w.Content + strings.Join(lines, "\n")
	if len(lines) > 0 && !w.Partial {
		v.text += "\n"
	}
	return v
}

func (c *client) fetch(arguments call.Arguments) view {
	return use[window](c, protocolOf(arguments.URL)+"_fetch", arguments).view(arguments.URL)
}

// fetchBatch takes URLs of one protocol.
func (c *client) fetchBatch(urls []string) (views []view) {
	batch := use[struct{ Result []window }](c, protocolOf(urls[0])+"_batch_fetch", call.Arguments{URLs: urls})
	requireCount("results", len(batch.Result), len(urls))
	for i, result := range batch.Result {
		views = append(views, result.view(urls[i]))
	}
	return views
}

// readOn adds later windows to a view, until the text is enough or the page ends.
func (c *client) readOn(v view, enough func(text string) bool) view {
	var text strings.Builder
	text.WriteString(v.text)
	for v.next != 0 && !enough(text.String()) {
		more := c.fetch(call.Arguments{URL: v.url, Offset: v.next})
		require(more.next == 0 || more.next > v.next, "offset %d leads to %d", v.next, more.next)
		text.WriteString(more.text)
		v.links, v.next = append(v.links, more.links...), more.next
	}
	v.text = text.String()
	return v
}

func (c *client) readToEnd(v view) view {
	return c.readOn(v, func(string) bool { return false })
}

func (c *client) read(arguments call.Arguments) model.Page {
	return use[model.Page](c, "smolnet_read", arguments)
}

// holds looks for a phrase as a reader does, across line breaks.
func holds(text, phrase string) bool {
	unwrapped := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return strings.Contains(text, phrase) || strings.Contains(unwrapped(text), unwrapped(phrase))
}

func requirePhrase(text, phrase string) {
	require(holds(text, phrase), "%.80q is not in the result, which has %d bytes and ends %q", phrase, len(text), text[max(0, len(text)-200):])
}
