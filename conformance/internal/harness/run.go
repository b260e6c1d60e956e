// Package harness runs specs against a target under Ginkgo, and gives them their vocabulary:
// [T] starts fakes and targets, [Session] calls tools, and [Value] asserts on the results.
package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/formatter"
	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/shape"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
)

// Spec is a rule and the code that checks it.
type Spec struct {
	verdict.Check
	Body func(*T)
}

// Config is what a run needs besides its specs.
type Config struct {
	Target target.Target
	// Published declares the tools whose schemas every result must fit.
	Published []mcpclient.Tool
	// Timeout bounds each wait for the target.
	Timeout time.Duration
}

// maxHangs is how many specs in a row may time out without one result before the run is given up.
const maxHangs = 5

var errHang = errors.New("no answer")

// suite is the state that the specs of one run share.
type suite struct {
	Config
	root    string
	tools   []mcpclient.Tool
	schemas []shape.Schemas
	shared  sharedSessions
	// usedAddresses keeps a fake from inheriting an earlier one's pin or cached pages.
	usedAddresses map[string]bool
	hangs         int
}

// Run runs specs in order. Ginkgo allows one run in a process.
func Run(config Config, specs []Spec) verdict.Run {
	root, err := os.MkdirTemp("", "gopher-mcp-conformance-")
	if err != nil {
		return verdict.Run{Obstacle: err.Error()}
	}
	defer os.RemoveAll(root)
	s := &suite{Config: config, root: root, shared: sharedSessions{}, usedAddresses: map[string]bool{}}
	defer s.shared.closeAll()

	server, err := s.meetTarget()
	if err != nil {
		return verdict.Run{Obstacle: err.Error()}
	}
	report := s.runSpecs(specs)
	run := verdict.Run{Target: server.Name + " " + server.Version, Outcomes: outcomes(specs, report)}
	switch {
	case s.hangs >= maxHangs:
		run.Obstacle = fmt.Sprintf("the target left %d specs in a row without an answer", maxHangs)
	case len(report.SpecialSuiteFailureReasons) > 0:
		run.Obstacle = report.SpecialSuiteFailureReasons[0]
	}
	return run
}

// meetTarget proves that there is something to test, and learns the schemas that it advertises.
func (s *suite) meetTarget() (mcpclient.Implementation, error) {
	// Ginkgo is not catching signals yet, and dying of one would orphan the target.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := s.patience(ctx)
	defer cancel()
	client, err := s.sharedClient(ctx, target.Settings{})
	if err != nil {
		return mcpclient.Implementation{}, err
	}
	if s.tools, err = client.Tools(ctx); err != nil {
		return mcpclient.Implementation{}, fmt.Errorf("tools/list: %w%s", err, client.LastWords())
	}
	s.schemas = []shape.Schemas{shape.Of("published", s.Published), shape.Of("advertised", s.tools)}
	return client.Server.Info, nil
}

// patience bounds one wait for the target.
func (s *suite) patience(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, s.Timeout, fmt.Errorf("%w within %s", errHang, s.Timeout))
}

func (s *suite) newHome() (target.Home, error) {
	dir, err := os.MkdirTemp(s.root, "home-")
	return target.Home(dir), err
}

func (s *suite) runSpecs(specs []Spec) (report types.Report) {
	// The order matters only to speed: neighbours share a process.
	ginkgo.Describe("conformance", ginkgo.Ordered, ginkgo.ContinueOnFailure, func() {
		for _, spec := range specs {
			ginkgo.It(spec.ID, ginkgo.Label(string(spec.Level)), func(ctx ginkgo.SpecContext) {
				if s.hangs >= maxHangs {
					ginkgo.Skip(abandoned)
				}
				t := &T{ctx: ctx, suite: s}
				t.Session = &Session{t: t}
				defer t.finish()
				spec.Body(t)
			})
		}
	})
	ginkgo.ReportAfterSuite("collect", func(finished ginkgo.Report) { report = finished })

	gomega.RegisterFailHandler(ginkgo.Fail)
	gomega.SetDefaultEventuallyTimeout(s.Timeout)
	// Ginkgo has no switch for its console output, and it knows nothing of known failures.
	formatter.ColorableStdOut = io.Discard
	config, reporter := types.NewDefaultSuiteConfig(), types.NewDefaultReporterConfig()
	config.GracePeriod = 5 * time.Second
	ginkgo.RunSpecs(unjudged{}, "gopher-mcp", config, reporter)
	return report
}

const abandoned = "the run was abandoned"

// unjudged ignores Ginkgo's own verdict.
type unjudged struct{}

func (unjudged) Fail() {}

// outcomes reads Ginkgo's report.
func outcomes(specs []Spec, report types.Report) []verdict.Outcome {
	var all []verdict.Outcome
	for _, ran := range report.SpecReports.WithLeafNodeType(types.NodeTypeIt) {
		var outcome verdict.Outcome
		for _, entry := range ran.ReportEntries {
			outcome, _ = entry.GetRawValue().(verdict.Outcome)
		}
		outcome.Check = specs[slices.IndexFunc(specs, func(s Spec) bool { return s.ID == ran.LeafNodeText })].Check
		outcome.Duration = ran.RunTime
		switch ran.State {
		case types.SpecStatePassed:
			outcome.Status, outcome.Transcript = verdict.Passed, nil
		case types.SpecStateSkipped:
			outcome.Status, outcome.Transcript, outcome.Detail = verdict.NotRun, nil, cmp.Or(ran.Failure.Message, abandoned)
		case types.SpecStateInterrupted:
			outcome.Status, outcome.Transcript, outcome.Detail = verdict.NotRun, nil, abandoned
		case types.SpecStatePanicked:
			outcome.Status, outcome.Detail = verdict.Failed, fmt.Sprintf("the spec panicked at %s: %s", ran.Failure.Location, ran.Failure.ForwardedPanic)
		default:
			outcome.Status, outcome.Detail = verdict.Failed, ran.Failure.Message
		}
		all = append(all, outcome)
	}
	return all
}
