package robustness

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/usage"
)

func peakMegabytes(t *testing.T, s server) int {
	t.Helper()
	used, err := usage.Of(s.Process.PID())
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return used.Peak / 1e6
}

func TestNoShapeOfPageMultipliesItsMemory(t *testing.T) {
	t.Parallel()
	// Relative links grow by the length of the page's own URL.
	directory := strings.Repeat("d", 900)
	for _, shape := range []struct {
		name, line string
		protocol   fake.Protocol
	}{
		{"empty lines", "\n", fake.Gemini}, {"headings", "#a\n", fake.Gemini}, {"relative links", "=>a\n", fake.Gemini},
		{"dated links", "=>a 2024-01-02\n", fake.Gemini}, {"info lines", "i\n", fake.Gopher}, {"items", "0\t\th\t7\n", fake.Gopher},
	} {
		t.Run(shape.name, func(t *testing.T) {
			s := start(t, newHome(t))
			for _, r := range routesWhere(func(r route) bool { return r.protocol == shape.protocol }) {
				site := r.site(t, func(string) fake.Script {
					return promptly(r.header() + strings.Repeat(shape.line, 1e6/len(shape.line)))
				})
				s.call(r.to(site, directory))
				NewWithT(t).Expect(site.Connections()).NotTo(BeZero())
				NewWithT(t).Expect(peakMegabytes(t, s)).To(BeNumerically("<", 200), "megabytes after %s", r)
			}
		})
	}
}

func TestTwoHundredMenusOfAMegabyteTakeUnder200MB(t *testing.T) {
	t.Parallel()
	const pages, callers = 200, 2
	// Each of these keeps a page in another form.
	for _, r := range []route{{"gopher_fetch", fake.Gopher}, {"gemini_fetch", fake.Gemini}, {"smolnet_read", fake.Gopher}} {
		t.Run(r.String(), func(t *testing.T) {
			site := r.site(t, func(listing string) fake.Script {
				line := strings.TrimPrefix(listing, r.header())
				return promptly(r.header() + strings.Repeat(line, 1e6/len(line)))
			})
			s := start(t, newHome(t))
			var calls sync.WaitGroup
			for caller := range callers {
				calls.Go(func() {
					for page := range pages / callers {
						s.succeeds(r.to(site, fmt.Sprint(caller, "-", page)))
					}
				})
			}
			calls.Wait()
			g, peak := NewWithT(t), peakMegabytes(t, s)
			t.Logf("peak: %d MB", peak)
			g.Expect(peak).To(BeNumerically("<", 200))

			last := r.to(site, "last")
			s.succeeds(last)
			s.succeeds(last)
			g.Expect(site.Connections()).To(Equal(pages+1), "such a page must be cached")
		})
	}
}
