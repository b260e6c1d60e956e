// Package harness connects Ginkgo specs to the target, the server under test. It starts fakes and
// targets, calls tools, and writes what happens to the GinkgoWriter. Whatever a spec starts ends with it.
package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/shape"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// Config is what the specs run against.
type Config struct {
	Target target.Target
	// Timeout bounds each wait for the target.
	Timeout time.Duration
}

// DefaultTimeout is above the time that the target is given for a fetch.
const DefaultTimeout = Slowdown * 20 * time.Second

// suite is the state that the specs of one process share.
var suite struct {
	Config
	// root holds every home.
	root    string
	tools   []mcpclient.Tool
	schemas []shape.Schemas
	// missingTools are published, but not listed by the target.
	missingTools []string

	mu     sync.Mutex
	shared sharedSessions
	// usedAddresses keeps a fake from inheriting an earlier one's pin or cached pages.
	usedAddresses map[string]bool
	// hangs counts the latest specs that timed out without one result.
	hangs int
}

// maxHangs is how many specs in a row may hang before the run is given up.
const maxHangs = 5

var errHang = errors.New("no answer")

// Prepare adds the set-up that every spec needs. Call it once, just before RunSpecs.
func Prepare() {
	gomega.RegisterFailHandler(ginkgo.Fail)
	ginkgo.BeforeEach(beginSpec)
}

// MeetTarget is the body of BeforeSuite. It proves that there is something to test, learns the
// schemas that the target advertises, and returns its name and version.
func MeetTarget(ctx context.Context, config Config) string {
	enter(ctx)
	suite.Config = config
	suite.shared = sharedSessions{}
	suite.usedAddresses = map[string]bool{}
	gomega.SetDefaultEventuallyTimeout(config.Timeout)
	gomega.EnforceDefaultTimeoutsWhenUsingContexts() // or a target that never does a thing would hang the run

	root, err := os.MkdirTemp("", "gopher-mcp-conformance-")
	must(err)
	suite.root = root
	ginkgo.DeferCleanup(func() {
		suite.shared.closeAll()
		os.RemoveAll(root)
	})

	client := Shared().Raw()
	ctx, cancel := patience()
	defer cancel()
	suite.tools, err = client.Tools(ctx)
	if err != nil {
		ginkgo.Fail(fmt.Sprintf("tools/list: %v%s", err, client.LastWords()))
	}
	published, err := shape.Published()
	must(err)
	for _, tool := range published {
		if !slices.ContainsFunc(suite.tools, func(listed mcpclient.Tool) bool { return listed.Name == tool.Name }) {
			suite.missingTools = append(suite.missingTools, tool.Name)
		}
	}
	suite.schemas = []shape.Schemas{shape.Of("published", published), shape.Of("advertised", suite.tools)}
	return client.Server.Info.Name + " " + client.Server.Info.Version
}

// AdvertisedTools is what the target's tools/list holds.
func AdvertisedTools() []mcpclient.Tool {
	return suite.tools
}

// patience bounds one wait for the target.
func patience() (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(NodeContext(), suite.Timeout, fmt.Errorf("%w within %s", errHang, suite.Timeout))
}

func newHome() (target.Home, error) {
	dir, err := os.MkdirTemp(suite.root, "home-")
	return target.Home(dir), err
}
