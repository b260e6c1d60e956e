package specs

import (
	"encoding/json"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gcustom"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// exactly expects this JSON: no member more and none less.
type exactly = json.RawMessage

const instantLayout = "2006-01-02T15:04:05+00:00"

var (
	// words expects a message without caring how it is worded.
	words = MatchRegexp(`\S`)

	// present expects a member, whatever it holds.
	present = Not(BeNil())

	// justNow is loose, so that a slow machine passes and a wrong zone or unit does not.
	justNow = gcustom.MakeMatcher(func(text string) (bool, error) {
		at, err := time.Parse(instantLayout, text)
		return err == nil && len(text) == len(instantLayout) && time.Since(at).Abs() < 10*time.Minute, nil
	}).WithMessage("be the present, written like " + instantLayout)

	// uncached is the cache fields of a result that was just downloaded.
	uncached = Fields{"cached": false, "cached_at": nil, "cache_age_seconds": nil}
)

func instant(at time.Time) string {
	return at.UTC().Format(instantLayout)
}

// tookAtLeast has no upper bound, so a busy machine cannot break it.
func tookAtLeast(least time.Duration, action func()) {
	GinkgoHelper()
	start := time.Now()
	action()
	Expect(time.Since(start)).To(BeNumerically(">=", least), "time taken")
}

// pageOf expects a page with text, which may gain a last line end.
func pageOf(text string) Fields {
	return Fields{"kind": "page", "text": OneOf{text, text + "\n"}}
}

func warningOf(code string) Fields {
	return Fields{"warnings": []string{code}}
}
