//go:build interop && linux

package interop

import (
	"testing"
	"testing/fstest"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

func startGophernicus(t *testing.T, content fstest.MapFS, flags ...string) site {
	// The flags that start with n turn off the check for root, shared memory, syslog, home directories and virtual hosts.
	inetd(t, "127.0.0.1:70", "gophernicus", append(flags, "-h", "127.0.0.1", "-r", publish(t, content), "-nr", "-nm", "-ns", "-nu", "-nv")...)
	return site{origin: "gopher://127.0.0.1", gopher: true, missing: model.CodeServerError}
}

func TestGophernicus(t *testing.T) {
	// Without -no it would turn Latin-1 into UTF-8 by itself.
	s := startGophernicus(t, hole(), "-no")
	checkGopherFetch(t, s)
	checkSmolnetTools(t, s)
	checkPhlog(t, s)

	check(t, "a missing image is a refusal, not its placeholder", func(h host) {
		failure := ask[model.ErrorResult](h, "smolnet_read", call.Arguments{URL: s.url("g", "/missing.gif")})
		h.Expect(failure.Error.Code).To(Equal(model.CodeServerError))
	})

	check(t, "search through a type 7 item", func(h host) {
		lookup := s.url("7", "/cgi-bin/lookup")
		menu := ask[model.GopherMenu](h, "gopher_fetch", call.Arguments{URL: lookup, Search: "broad bean"})
		h.Expect(menu.Items).To(ContainElement(HaveField("Title", "Found: broad bean")))

		ask[model.Prompt](h, "smolnet_read", call.Arguments{URL: lookup})
		page := ask[model.Page](h, "smolnet_read", call.Arguments{URL: lookup, Input: "sweet pea"})
		h.Expect(page.Text).To(HaveValue(ContainSubstring("Found: sweet pea")))
	})
}

// Its answer for a missing robots.txt is prose, not an error line.
func TestGophernicusWithoutRobots(t *testing.T) {
	content := hole()
	delete(content, "robots.txt")
	s := startGophernicus(t, content)

	h := newHost(t)
	h.Expect(h.read(s.url("0", "/private/diary.txt")).Text).To(HaveValue(ContainSubstring("hidden here")))
}
