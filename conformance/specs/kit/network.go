package kit

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// A cutShort is one way for a body to end early, under [impatient].
type cutShort struct {
	cause string
	steps []fake.Step
}

var (
	// The deadline also bounds the fetches that must succeed, which a busy machine slows down.
	Impatient = target.Merge(SmallReplies, Both("TIMEOUT_SECONDS", "2"))
	cutsShort = []cutShort{
		{"deadline", []fake.Step{fake.HoldOpen()}},
		{"size_cap", []fake.Step{fake.Send(FillerLines(4096))}},
		{"connection_lost", []fake.Step{fake.Delay(200 * time.Millisecond), fake.Reset()}},
	}
)

// BreaksOff serves the start of a text at /cause, for each cause. It runs check on them all at once.
func (s *Site) BreaksOff(check func(path, cause string)) {
	var causes []string
	for _, cut := range cutsShort {
		s.On(s.WirePath("/"+cut.cause), append([]fake.Step{fake.Send(s.Header + "The start\n")}, cut.steps...)...)
		causes = append(causes, cut.cause)
	}
	Together(EachOf(causes, func(cause string) { check("/"+cause, cause) })...)
}

// ThroughProxy starts a target whose proxy leads every destination to upstream.
// Specs give it .onion names, which RFC 7686 keeps out of the DNS.
func ThroughProxy(upstream *fake.Server, settings ...Settings) (*Session, *fake.Proxy) {
	GinkgoHelper()
	proxy, err := fake.StartProxy(upstream)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(proxy.Close)
	return StartTarget(append(settings, Settings{"GOPHER_MCP_PROXY": proxy.URL()})...), proxy
}
