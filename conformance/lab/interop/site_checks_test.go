//go:build interop && linux

package interop

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// site is one server as one protocol sees it.
type site struct {
	origin string
	// gopher is set where a URL's path starts with an item type.
	gopher bool
	// missing is the code for a page that does not exist.
	missing model.Code
}

func (s site) url(itemType, path string) string {
	if s.gopher {
		return s.origin + "/" + itemType + path
	}
	return s.origin + path
}

// checkSmolnetTools holds what must be true of the common files on every server and protocol.
func checkSmolnetTools(t *testing.T, s site) {
	check(t, "read the front page", func(h host) {
		h.Expect(h.read(s.url("1", "/")).Text).To(HaveValue(And(
			ContainSubstring("The seed library\n"),
			ContainSubstring("=> "+s.url("0", "/about.txt")+" About\n"),
		)))
	})

	check(t, "read a text", func(h host) {
		h.Expect(h.read(s.url("0", "/about.txt")).Text).To(HaveValue(Equal(about)))
	})

	check(t, "read Latin-1", func(h host) {
		h.Expect(h.read(s.url("0", "/latin1.txt")).Text).To(HaveValue(Equal(latin1)))
	})

	check(t, "find a wrapped phrase at the end of a long text", func(h host) {
		page := ask[model.Page](h, "smolnet_read", call.Arguments{URL: s.url("0", "/almanac.txt"), Find: "purple sprouting"})
		h.Expect(page.Matches).To(ConsistOf(HaveField("Text", ContainSubstring("broccoli"))))
		h.Expect(page.TotalChars).To(Equal(len(almanac)))
		h.Expect(page.Incomplete).To(BeEmpty())
	})

	check(t, "read an image", func(h host) {
		image := ask[model.Image](h, "smolnet_read", call.Arguments{URL: s.url("I", "/picture.png")})
		h.Expect(image).To(And(HaveField("Width", 24), HaveField("Height", 16), HaveField("Size", len(picture))))
	})

	check(t, "read a missing page", func(h host) {
		h.Expect(h.failure("smolnet_read", s.url("0", "/absent.txt")).Code).To(Equal(s.missing))
	})

	check(t, "read what robots.txt forbids", func(h host) {
		h.Expect(h.failure("smolnet_read", s.url("0", "/private/diary.txt")).Code).To(Equal(model.CodeBlockedByRobots))
	})

	check(t, "search", func(h host) {
		search := ask[model.Search](h, "smolnet_search", call.Arguments{URL: s.url("1", "/"), Query: "runner beans"})
		h.Expect(search.Hits).To(ConsistOf(
			HaveField("URL", s.url("0", "/about.txt")),
			HaveField("URL", ContainSubstring("log/sowing.")),
		))
		h.Expect(search.NotRead).To(ContainElement(
			model.Gap{Reason: model.ReasonRobots, Count: 1, Examples: []string{s.url("0", "/private/diary.txt")}}))
		h.Expect(search.NotRead).NotTo(ContainElement(HaveField("Reason", model.ReasonError)))
	})

	check(t, "follow a generated listing to names with a space and an accent", func(h host) {
		// Each server spells such a name in its own way.
		for query, ending := range map[string]string{"pods split": "pods.txt", "spinach bolts": "pinard.txt"} {
			search := ask[model.Search](h, "smolnet_search", call.Arguments{URL: s.url("1", "/notes/"), Query: query})
			h.Expect(search.Hits).To(ConsistOf(HaveField("URL", HaveSuffix(ending))))
		}
	})
}

func checkPhlog(t *testing.T, s site) {
	check(t, "feed from a phlog", func(h host) {
		h.Expect(h.feed(s.url("1", "/phlog"))).To(HaveExactElements(
			"2026-04-12 Late frost "+s.url("0", "/phlog/frost.txt"),
			"2026-03-01 First sowing "+s.url("0", "/phlog/sowing.txt"),
		))
	})
}
