//go:build unix

package server

import (
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// Windows has no signal that asks a server to stop.
var _ = Describe("Stopping an HTTP server", Extended, Source(DocsConfiguration), func() {
	It("On SIGTERM the calls in flight are answered, in both eras, and the server ends with status 0.",
		ID("http/graceful-stop"), func() {
			listener := listenStreamable()
			hole := Gopher.Start()
			versions := []string{mcpclient.Legacy, mcpclient.Modern}
			stopping := make(chan struct{})
			Together(append(EachOf(versions, func(version string) {
				hole.On("/"+version, fake.Await(stopping), fake.Delay(200*time.Millisecond), fake.Send("Finished"))
				result := hole.Fetch(Dial(listener.Origin+"/mcp", mcpclient.Options{Version: version}), "/"+version)
				Expect(result).To(Have(Gopher.Text("Finished")))
			}), func() {
				AwaitRequests(hole.Server, len(versions))
				close(stopping)
				listener.Interrupt()
			})...)
			Expect(listener.State().ExitCode()).To(Equal(0), "exit status")
		})

	It("SIGTERM after SIGINT, as some hosts send them, does not cut the stop short.", ID("http/two-signals"), func() {
		listener := listenStreamable()
		hole := Gopher.Start()
		signalled := make(chan struct{})
		hole.On("/a", fake.Await(signalled), fake.Delay(200*time.Millisecond), fake.Send("Finished"))
		Together(func() {
			result := hole.Fetch(Dial(listener.Origin+"/mcp", mcpclient.Options{Version: mcpclient.Modern}), "/a")
			Expect(result).To(Have(Gopher.Text("Finished")))
		}, func() {
			AwaitRequests(hole.Server, 1)
			Expect(syscall.Kill(listener.PID(), syscall.SIGINT)).To(Succeed())
			time.Sleep(100 * time.Millisecond) // as long as Claude Code waits
			close(signalled)
			listener.Interrupt()
		})
	})
})
