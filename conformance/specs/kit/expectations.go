package kit

import (
	"encoding/json"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gcustom"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// Exactly expects this JSON: no member more and none less.
type Exactly = json.RawMessage

const instantLayout = "2006-01-02T15:04:05+00:00"

var (
	// Words expects a message without caring how it is worded.
	Words = MatchRegexp(`\S`)

	// Present expects a member, whatever it holds.
	Present = Not(BeNil())

	// JustNow is loose, so that a slow machine passes and a wrong zone or unit does not.
	JustNow = gcustom.MakeMatcher(func(value any) (bool, error) {
		text, _ := value.(string)
		at, err := time.Parse(instantLayout, text)
		return err == nil && len(text) == len(instantLayout) && time.Since(at).Abs() < 10*time.Minute, nil
	}).WithMessage("be the present, written like " + instantLayout)

	// Uncached is the cache fields of a result that was just downloaded.
	Uncached = Fields{"cached": false, "cached_at": nil, "cache_age_seconds": nil}
)

func Instant(at time.Time) string {
	return at.UTC().Format(instantLayout)
}

// TookAtLeast has no upper bound, so a busy machine cannot break it.
func TookAtLeast(least time.Duration, action func()) {
	GinkgoHelper()
	start := time.Now()
	action()
	Expect(time.Since(start)).To(BeNumerically(">=", least), "time taken")
}

// PageOf expects a page with text, which may gain a last line end.
func PageOf(text string) Fields {
	return Fields{"kind": "page", "text": OneOf{text, text + "\n"}}
}

func WarningOf(code string) Fields {
	return Fields{"warnings": []string{code}}
}
