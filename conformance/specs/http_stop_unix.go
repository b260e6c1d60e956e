//go:build unix

package specs

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

// Windows has no signal that asks a server to stop.
var _ = Describe("Stopping an HTTP server", extended, Source(docsConfiguration), func() {
	It("On SIGTERM the calls in flight are answered, in both eras, and the server ends with status 0.",
		ID("http/graceful-stop"), func() {
			listener := listenStreamable()
			hole := gopher.start()
			versions := []string{mcpclient.Legacy, mcpclient.Modern}
			stopping := make(chan struct{})
			Together(append(eachOf(versions, func(version string) {
				hole.On("/"+version, fake.Await(stopping), fake.Delay(200*time.Millisecond), fake.Send("Finished"))
				result := hole.fetch(Dial(listener.Origin+"/mcp", mcpclient.Options{Version: version}), "/"+version)
				Expect(result).To(Have(gopher.text("Finished")))
			}), func() {
				awaitRequests(hole.Server, len(versions))
				close(stopping)
				listener.Interrupt()
			})...)
			Expect(listener.State().ExitCode()).To(Equal(0), "exit status")
		})
})
