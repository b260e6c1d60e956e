package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// Evidence is what a spec saw of the target's tools. It is the spec's one report entry.
type Evidence struct {
	ToolCalls int
	Shapes    []verdict.Shape
}

// specState is reset for each spec.
type specState struct {
	Evidence
	home target.Home
	hung bool
}

// running is the spec that runs now. Ginkgo runs one at a time in a process, but a spec may use goroutines.
var running struct {
	mu  sync.Mutex
	ctx context.Context
	specState
}

func withRunningSpec(use func()) {
	running.mu.Lock()
	defer running.mu.Unlock()
	use()
}

func beginSpec() {
	if suite.hangs >= maxHangs {
		ginkgo.AbortSuite(fmt.Sprintf("the target left %d specs in a row without an answer", maxHangs))
	}
	withRunningSpec(func() { running.specState = specState{} })
	ginkgo.DeferCleanup(endSpec)
}

func endSpec() {
	suite.shared.release()
	withRunningSpec(func() {
		if running.hung && len(running.Shapes) == 0 {
			suite.hangs++
		} else {
			suite.hangs = 0
		}
		ginkgo.AddReportEntry("evidence", running.Evidence, ginkgo.ReportEntryVisibilityNever)
	})
}

// ShapeFaults lists how the results that the spec has seen depart from their schemas.
func ShapeFaults() []string {
	var faults []string
	withRunningSpec(func() {
		for _, shape := range running.Shapes {
			faults = append(faults, shape.Faults...)
		}
	})
	return faults
}

// NodeContext ends when the running node does, or when the run is interrupted.
func NodeContext() (ctx context.Context) {
	withRunningSpec(func() { ctx = running.ctx })
	return ctx
}

// makeInterruptible gives every node a context, without each spec having to pass one on.
// After an interrupt Ginkgo waits only for nodes that take one, and any other could leave a target running.
func makeInterruptible(nodeType types.NodeType, _ ginkgo.Offset, text string, args []any) (string, []any, []error) {
	if !nodeType.Is(types.NodeTypeIt | types.NodeTypeBeforeEach | types.NodeTypeJustBeforeEach | types.NodeTypeAfterEach) {
		return text, args, nil
	}
	args = slices.Clone(args)
	for i, arg := range args {
		switch body := arg.(type) {
		case func():
			args[i] = under(func(ginkgo.SpecContext) { body() })
		case func(ginkgo.SpecContext):
			args[i] = under(body)
		}
	}
	return text, args, nil
}

func under(body func(ginkgo.SpecContext)) func(ginkgo.SpecContext) {
	return func(ctx ginkgo.SpecContext) {
		enter(ctx)
		body(ctx)
	}
}

func enter(ctx context.Context) {
	withRunningSpec(func() { running.ctx = ctx })
}

// Together runs actions at the same time and waits for them all.
func Together(actions ...func()) {
	var group sync.WaitGroup
	for _, action := range actions {
		group.Go(func() {
			defer ginkgo.GinkgoRecover()
			action()
		})
	}
	group.Wait()
}

// ExpectThat is for a claim that no matcher states well. It completes "expected that", which is what a failure says.
func ExpectThat(holds bool, claim string, args ...any) {
	ginkgo.GinkgoHelper()
	if !holds {
		ginkgo.Fail("expected that " + match.Clip(fmt.Sprintf(claim, args...)))
	}
}

// needCommand reports the spec as not run when the suite cannot start the target itself.
func needCommand() {
	if suite.Target.URL != "" {
		ginkgo.Skip("needs the target as a command, to choose its settings, home or arguments")
	}
}

// must fails the spec on an error.
func must(err error) {
	if err != nil {
		withRunningSpec(func() { running.hung = running.hung || errors.Is(err, errHang) })
		ginkgo.Fail(err.Error(), 1)
	}
}

// mustGet is must for an error that the target may have caused, so it says what was expected instead.
func mustGet(expected string, err error) {
	ginkgo.GinkgoHelper()
	if err != nil {
		must(fmt.Errorf("expected %s, but: %w", expected, err))
	}
}

// note adds a line to the transcript that a failure shows.
func note(format string, args ...any) {
	ginkgo.GinkgoWriter.Println(match.Clip(fmt.Sprintf(format, args...)))
}
