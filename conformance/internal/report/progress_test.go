package report

import (
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

func TestProgressRedrawsOneLineOnATerminal(t *testing.T) {
	var out strings.Builder
	progress := &Progress{out: &out, isTerminal: true, total: 3}
	progress.Add(verdict.Outcome{Status: verdict.Passed})
	progress.Add(verdict.Outcome{Status: verdict.Failed})
	progress.Clear()
	NewWithT(t).Expect(strings.Split(out.String(), eraseLine)).
		To(HaveExactElements("", "1 of 3 specs, 0 failed", "2 of 3 specs, 1 failed", ""))
}

func TestProgressAddsALineToALogOnlyNowAndThen(t *testing.T) {
	var out strings.Builder
	progress := &Progress{out: &out, shown: time.Now().Add(time.Hour), total: 3}
	progress.Add(verdict.Outcome{Status: verdict.Failed})
	progress.shown = time.Now().Add(-logInterval)
	progress.Add(verdict.Outcome{Status: verdict.Passed})
	progress.Clear()
	NewWithT(t).Expect(out.String()).To(Equal("2 of 3 specs, 1 failed\n"))
}
