package specs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/harness"
)

// exactly expects this JSON: no member more and none less.
type exactly = json.RawMessage

const instantLayout = "2006-01-02T15:04:05+00:00"

var (
	// words expects a message without caring how it is worded.
	words = harness.That("some text", func(text string) bool { return strings.TrimSpace(text) != "" })

	// present expects a member, whatever it holds.
	present = gomega.Not(gomega.BeNil())

	// justNow is loose, so that a slow machine passes and a wrong zone or unit does not.
	justNow = harness.That("the present, written like "+instantLayout, func(text string) bool {
		at, err := time.Parse(instantLayout, text)
		return err == nil && len(text) == len(instantLayout) && time.Since(at).Abs() < 10*time.Minute
	})

	// uncached is the cache fields of a result that was just downloaded.
	uncached = Fields{"cached": false, "cached_at": nil, "cache_age_seconds": nil}
)

func instant(at time.Time) string {
	return at.UTC().Format(instantLayout)
}

func matching(expression string) harness.Predicate {
	return harness.That("text matching "+expression, regexp.MustCompile(expression).MatchString)
}

func containing(part string) harness.Predicate {
	return harness.That(fmt.Sprintf("text containing %q", part), func(text string) bool { return strings.Contains(text, part) })
}

func lacking(part string) harness.Predicate {
	return harness.That(fmt.Sprintf("text without %q", part), func(text string) bool { return !strings.Contains(text, part) })
}

func between(low, high float64) harness.Predicate {
	return harness.That(fmt.Sprintf("a number from %v to %v", low, high), func(n float64) bool { return low <= n && n <= high })
}

func ofLength(length int) harness.Predicate {
	return harness.That(fmt.Sprintf("an array of %d", length), func(array []any) bool { return len(array) == length })
}

// observed asserts on something that the spec saw for itself, and names it in a failure.
func observed(t *T, name string, actual, expected any) {
	t.Value(actual).Named(name).Has(Fields{"": expected})
}

// tookAtLeast has no upper bound, so a busy machine cannot break it.
func tookAtLeast(t *T, least time.Duration, action func()) {
	start := time.Now()
	action()
	observed(t, "seconds taken", time.Since(start).Seconds(),
		harness.That(fmt.Sprint("at least ", least.Seconds()), func(seconds float64) bool { return seconds >= least.Seconds() }))
}

// including expects an array with text among its members.
func including(text string) harness.Predicate {
	return harness.That("an array that includes "+text, func(array []any) bool { return slices.Contains(array, any(text)) })
}

// inAnyOrder expects an array of exactly these strings.
func inAnyOrder(texts ...string) harness.Predicate {
	return harness.That("in any order: "+strings.Join(texts, " "), func(array []any) bool {
		actual := make([]string, len(array))
		for i, member := range array {
			actual[i], _ = member.(string)
		}
		return slices.Equal(slices.Sorted(slices.Values(actual)), slices.Sorted(slices.Values(texts)))
	})
}

// pageOf expects a page with text, which may gain a last line end.
func pageOf(text string) Fields {
	return Fields{"kind": "page", "text": OneOf{text, text + "\n"}}
}

func warningOf(code string) Fields {
	return Fields{"warnings": []string{code}}
}

// fits asserts the size of a result's compact JSON.
func fits(t *T, result Result, limit int) Result {
	var compact bytes.Buffer
	gomega.Expect(json.Compact(&compact, result.Reply.Structured)).To(gomega.Succeed())
	observed(t, "bytes of JSON", compact.Len(), between(1, float64(limit)))
	return result
}
