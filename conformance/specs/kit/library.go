package kit

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// SaveTime is far more than any of these saves takes.
const SaveTime = Slowdown * 30 * time.Second

// Change calls smolnet_library_update for the listing at /.
func (s *Site) Change(session *Session, action string, args ...Args) Result {
	return session.Call("smolnet_library_update", append(args, Args{"action": action, "url": s.ListingURL("/")})...)
}

// holdBack makes the reply for a path wait for the returned function.
func (s *Site) holdBack(path string) (release func()) {
	gate := make(chan struct{})
	s.On(path, fake.Await(gate), fake.Send(s.Listing("Held back at "+path)))
	return func() { close(gate) }
}

// SaveUpTo starts a save, and returns once it is waiting for the reply for a path.
func (s *Site) SaveUpTo(session *Session, path string) (release func()) {
	GinkgoHelper()
	release = s.holdBack(path)
	Expect(s.Change(session, "save")).To(Have(Fields{"kind": "library_update", "site.state": "saving"}))
	Eventually(NodeContext(), s.Paths).WithTimeout(SaveTime).Should(ContainElement(path))
	return release
}
