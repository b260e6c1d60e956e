//go:build limits

package robustness

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/usage"
)

// noise returns a PNG of nearly the largest size that is sent as it is.
func noise(t *testing.T) string {
	picture := image.NewGray(image.Rect(0, 0, 860, 860))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	var file bytes.Buffer
	NewWithT(t).Expect(png.Encode(&file, picture)).To(Succeed())
	return file.String()
}

func TestLimitsOfImagesThatAreNotRead(t *testing.T) {
	g := NewWithT(t)
	const calls = 256
	hole := startFake(t, fake.Gopher)
	hole.Serve("/a", noise(t))
	p := startPiped(t, command(t, newHome(t), defaultLimits()))
	<-p.send(calls, toolCall("smolnet_read", call.Arguments{URL: hole.URL("/I/a")}))
	time.Sleep(3 * time.Second)
	g.Expect(p.countResults(calls)).To(Equal(calls))

	used, err := usage.Of(p.Process.Pid)
	g.Expect(err).NotTo(HaveOccurred())
	t.Logf("%d MB", used.Peak/1e6)
	g.Expect(used.Peak/1e6).To(BeNumerically("<", 200), "megabytes")
}

func TestLimitsOfWaitingBehindAStalledReply(t *testing.T) {
	g := NewWithT(t)
	hole := startFake(t, fake.Gopher)
	answered := make(chan struct{})
	hole.On("/stalled", fake.Send(proseOf(14<<20)()), fake.HoldOpen())
	hole.Serve("/healthy", proseOf(4<<20)())
	s := start(t, newHome(t), defaultLimits())

	var stalled result
	go func() {
		defer close(answered)
		stalled = s.call(toolCall("smolnet_read", call.Arguments{URL: hole.URL("/0/stalled")}))
	}()
	time.Sleep(2 * time.Second) // for the first reply to arrive, as far as it goes
	s.succeeds(toolCall("smolnet_read", call.Arguments{URL: hole.URL("/0/healthy")}))
	g.Eventually(answered, 10*time.Second).Should(BeClosed())
	g.Expect(stalled.text).To(ContainSubstring(`"incomplete":"connection_lost"`))
}

// Requests that stall stop counting against the connections, so more than usual are open, each with its bytes.
func TestLimitsOfManySmallRepliesThatStall(t *testing.T) {
	g := NewWithT(t)
	s := start(t, newHome(t), defaultLimits())
	fillCache(t, s)
	var calls []mcpclient.Params
	for protocol, header := range map[fake.Protocol]string{fake.Gopher: "", fake.Gemini: plain} {
		script := fake.Script{fake.Send(header + proseOf(500_000)()), fake.HoldOpen()}
		for _, site := range startHosts(t, protocol, 24, script) {
			for page := range 5 {
				calls = append(calls, toolCall("smolnet_read", call.Arguments{URL: site.URL(fmt.Sprint("/0/", page))}))
			}
		}
	}
	callAll(t.Context(), s, calls)
	peak := peakMegabytes(t, s)
	t.Logf("%d MB", peak)
	g.Expect(peak).To(BeNumerically("<", 200), "megabytes")
}
