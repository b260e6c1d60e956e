package kit

import (
	"slices"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
)

// Meet holds back the reply to each of paths until all have been requested.
// It proves that requests overlap, without a clock.
func (s *Site) Meet(paths ...string) {
	everyone := make(chan struct{})
	release := sync.OnceFunc(func() { close(everyone) })
	s.Otherwise(func(request fake.Request) fake.Script {
		if !slices.ContainsFunc(paths, func(path string) bool { return !slices.Contains(s.Paths(), path) }) {
			release()
		}
		return fake.Script{fake.Await(everyone), fake.Send(s.Header + request.Path)}
	})
}

// Slow delays every unscripted reply, so that requests which may overlap do.
func (s *Site) Slow() {
	s.Otherwise(func(request fake.Request) fake.Script {
		return fake.Script{fake.Delay(50 * time.Millisecond), fake.Send(s.Header + request.Path)}
	})
}

// HeldBack makes every unscripted path wait for the returned function.
func (s *Site) HeldBack() (release func()) {
	gate := make(chan struct{})
	s.Otherwise(func(request fake.Request) fake.Script {
		return fake.Script{fake.Await(gate), fake.Send(s.Header + request.Path)}
	})
	return sync.OnceFunc(func() { close(gate) })
}

// AwaitRequests waits until server has had count requests.
func AwaitRequests(server *fake.Server, count int) {
	GinkgoHelper()
	Eventually(NodeContext(), server.Requests).Should(HaveLen(count))
}

// EachOf makes an action of each item, for [Together].
func EachOf(items []string, action func(item string)) []func() {
	actions := make([]func(), len(items))
	for i, item := range items {
		actions[i] = func() { action(item) }
	}
	return actions
}
