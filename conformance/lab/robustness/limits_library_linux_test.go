//go:build limits

package robustness

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
)

// fillCache reads more than the cache can keep.
func fillCache(t *testing.T, s server) {
	const pages, pageBytes = 40, 2 << 20
	hole := startHosts(t, fake.Gopher, 1, fake.Script{fake.Send(proseOf(pageBytes)())})[0]
	for page := range pages {
		s.succeeds(toolCall("smolnet_read", call.Arguments{URL: hole.URL(fmt.Sprint("/0/", page))}))
	}
}

func TestLimitsOfFourSavesOfHugePagesBesideAFullCache(t *testing.T) {
	const saves, index = 4, gemtext + "=> a One\n=> b Two\n"
	for name, page := range map[string]func() string{
		"prose":      of(plain, prose),
		"many words": distinct(plain, "w%d "),
		"links":      distinct(gemtext, "=> gemini://elsewhere.example/%d Post\n"),
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			s := start(t, newHome(t), defaultLimits())
			fillCache(t, s)
			for _, capsule := range startHosts(t, fake.Gemini, saves, fake.Script{fake.Send(page())}) {
				capsule.On("/", fake.Send(index))
				s.succeeds(toolCall("smolnet_library_update", call.Arguments{Action: "save", URL: capsule.URL("/")}))
			}
			listing := func() result { return s.call(toolCall("smolnet_library_list", call.Arguments{})) }
			g.Eventually(listing, 5*time.Minute, time.Second).
				Should(HaveField("Sites", HaveEach(HaveField("State", Not(Equal("saving"))))))
			g.Expect(listing().Sites).To(And(HaveLen(saves), HaveEach(HaveField("Pages", 3))))

			peak := peakMegabytes(t, s)
			t.Logf("%d MB, %.1f CPU s", peak, cpuOf(t, s).Seconds())
			g.Expect(peak).To(BeNumerically("<", 200), "megabytes")
		})
	}
}

func TestLimitsOfReadsOfAHugeSavedPage(t *testing.T) {
	const callers = 24
	g := NewWithT(t)
	s := start(t, newHome(t), defaultLimits())
	capsule := startHosts(t, fake.Gemini, 1, fake.Script{fake.Send(fill(plain, prose))})[0]
	url := capsule.URL("/")
	s.succeeds(toolCall("smolnet_library_update", call.Arguments{Action: "save", URL: url}))
	listing := func() result { return s.call(toolCall("smolnet_library_list", call.Arguments{})) }
	g.Eventually(listing, time.Minute, time.Second).Should(HaveField("Sites", ConsistOf(HaveField("Pages", 1))))

	read := toolCall("smolnet_read", call.Arguments{URL: url, Saved: true, Find: "boats dusk"})
	g.Expect(callAll(t.Context(), s, slices.Repeat([]mcpclient.Params{read}, callers))).To(HaveEach(Succeed()))

	peak := peakMegabytes(t, s)
	t.Logf("%d MB, %.1f CPU s", peak, cpuOf(t, s).Seconds())
	g.Expect(peak).To(BeNumerically("<", 200), "megabytes")
}
