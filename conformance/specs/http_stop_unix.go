//go:build unix

package specs

import (
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

// Windows has no signal that asks a server to stop.
func init() {
	extended("http/graceful-stop", docsConfiguration, "On SIGTERM the calls in flight are answered, in both eras, and the server ends with status 0.", func(t *T) {
		listener, hole := listenStreamable(t), gopher.start(t)
		versions, stopping := []string{mcpclient.Legacy, mcpclient.Modern}, make(chan struct{})
		t.Together(append(eachOf(versions, func(version string) {
			hole.On("/"+version, fake.Await(stopping), fake.Delay(200*time.Millisecond), fake.Send("Finished"))
			hole.fetch(t.Dial(listener.Origin+"/mcp", mcpclient.Options{Version: version}), "/"+version).Has(gopher.text("Finished"))
		}), func() {
			awaitRequests(t, hole.Server, len(versions))
			close(stopping)
			listener.Interrupt()
		})...)
		observed(t, "exit status", listener.State().ExitCode(), 0)
	})
}
