package robustness

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
)

const (
	handshake = `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`
	maxLine = 4 << 20
)

type reply struct {
	ID     string
	Error  struct{ Code int }
	Result *struct{ StructuredContent result }
}

// pingOf is a request that is padded to at least size bytes.
func pingOf(id string, size int) string {
	request := fmt.Sprintf(`{"jsonrpc":"2.0","id":%q,"method":"ping"`, id)
	return request + strings.Repeat(" ", max(0, size-len(request)-1)) + "}"
}

// pipe gives the server the handshake and input, which then ends, and returns the replies to input.
func pipe(t *testing.T, input string) []reply {
	t.Helper()
	g := NewWithT(t)
	var stdout strings.Builder
	cmd := command(t, newHome(t))
	cmd.Stdin, cmd.Stdout = strings.NewReader(handshake+input), &stdout
	running, err := process.Start(cmd)
	g.Expect(err).NotTo(HaveOccurred())
	defer running.Kill()
	g.Eventually(running.Done()).Should(BeClosed())
	g.Expect(running.State().ExitCode()).To(BeZero(), running.Stderr())
	var replies []reply
	for line := range strings.Lines(stdout.String()) {
		var r reply
		g.Expect(json.Unmarshal([]byte(line), &r)).To(Succeed())
		if r.ID != "hello" {
			replies = append(replies, r)
		}
	}
	return replies
}

func answered(id string) OmegaMatcher {
	return And(HaveField("ID", id), HaveField("Result", Not(BeNil())))
}

func TestABadLineGetsAnErrorAndTheServerGoesOn(t *testing.T) {
	const parseError, invalidRequest, noSuchMethod, invalidParams = -32700, -32600, -32601, -32602
	unreadable := []int{parseError, invalidRequest}
	for _, bad := range []struct {
		name, line string
		codes      []int
	}{
		{"not JSON", "hello", []int{parseError}},
		{"cut short", `{"jsonrpc":"2.0","id":"x","method":`, []int{parseError}},
		{"not UTF-8", "\xff\xfe\x00", []int{parseError}},
		{"nested without end", strings.Repeat(`{"a":`, 200000), unreadable},
		{"not JSON-RPC", `{"hello":1}`, unreadable},
		{"a number", "7", unreadable},
		{"null", "null", unreadable},
		{"an empty batch", "[]", unreadable},
		{"an object for an ID", `{"jsonrpc":"2.0","id":{},"method":"ping"}`, unreadable},
		{"just oversized", pingOf("x", maxLine+2), unreadable},
		{"far oversized", pingOf("x", 5*maxLine), unreadable},
		{"an unknown method", `{"jsonrpc":"2.0","id":"x","method":"nonsense"}`, []int{noSuchMethod}},
		{"an unknown tool", `{"jsonrpc":"2.0","id":"x","method":"tools/call","params":{"name":"nonsense"}}`, []int{invalidParams}},
		{"null parameters", `{"jsonrpc":"2.0","id":"x","method":"tools/call","params":null}`, []int{invalidRequest, invalidParams}},
	} {
		t.Run(bad.name, func(t *testing.T) {
			NewWithT(t).Expect(pipe(t, bad.line+"\n"+pingOf("after", 0)+"\n")).To(ConsistOf(HaveField("Error.Code", BeElementOf(bad.codes)), answered("after")))
		})
	}
}

func TestUntidyLinesAreServed(t *testing.T) {
	input := "\n  \r\n" + pingOf("spaces", 0) + " \r\n" + pingOf("largest", maxLine-1) + "\n" + pingOf("no line end", 0)
	NewWithT(t).Expect(pipe(t, input)).To(ConsistOf(answered("spaces"), answered("largest"), answered("no line end")))
}

func TestEndOfInputLetsCallsInFlightAnswer(t *testing.T) {
	g := NewWithT(t)
	var input strings.Builder
	for _, r := range everyRoute {
		site := r.site(t, func(listing string) fake.Script {
			return fake.Script{fake.Delay(200 * time.Millisecond), fake.Send(listing)}
		})
		params, err := json.Marshal(r.to(site, "a"))
		g.Expect(err).NotTo(HaveOccurred())
		fmt.Fprintf(&input, `{"jsonrpc":"2.0","id":%q,"method":"tools/call","params":%s}`+"\n", r, params)
	}
	replies := pipe(t, input.String())
	g.Expect(replies).To(HaveLen(len(everyRoute)))
	for _, r := range replies {
		g.Expect(r.Result != nil && r.Result.StructuredContent.whole()).To(BeTrue(), "%s: %+v", r.ID, r.Result)
	}
}
