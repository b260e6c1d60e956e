package cli

import (
	"context"
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	. "github.com/onsi/gomega"
)

func TestWithoutFlagsTheServerIsOnStdioAndHTTPWouldBeOnLoopback(t *testing.T) {
	g := NewWithT(t)
	var cli commands
	g.Expect(kong.Must(cli.grammarFor(nil)).Parse(nil)).To(HaveField("Command()", "serve"))
	g.Expect(cli.Serve).To(Equal(serveCommand{Transport: "stdio", Host: "127.0.0.1", Port: 8000}))
}

func TestHelpAndCompletionKnowEveryCommand(t *testing.T) {
	g := NewWithT(t)
	cli := new(commands)
	g.Expect(cli.grammarFor([]string{"--help"})).To(BeAssignableToTypeOf(cli))
	t.Setenv("COMP_LINE", "gopher-mcp li")
	g.Expect(cli.grammarFor(nil)).To(BeAssignableToTypeOf(cli))
}

func TestTheLogSaysWhereClientsConnect(t *testing.T) {
	u := newUser(t)
	signalled, signal := context.WithCancel(t.Context())
	signal()
	for transport, path := range map[string]string{"streamable-http": "/mcp", "sse": "/sse"} {
		served := u.capture(func() int { return Run(signalled, argumentsOf("--port 0 --transport "+transport), "1.2.3") })
		u.Expect(served).To(endWith(0, "", MatchRegexp(`"url":"http://127\.0\.0\.1:[1-9]\d*%s","version":"1\.2\.3"`, path)))
	}
}

func TestAnAddressThatIsTakenGivesStatus1(t *testing.T) {
	for _, host := range []string{"127.0.0.1", "[::1]"} {
		t.Run(host, func(t *testing.T) {
			u := newUser(t)
			taken, err := net.Listen("tcp", host+":0")
			if err != nil {
				t.Skip(err)
			}
			defer taken.Close()
			line := fmt.Sprint("serve --transport sse --host ", host, " --port ", taken.Addr().(*net.TCPAddr).Port)
			u.Expect(u.run(line)).To(endWith(1, "", ContainSubstring(taken.Addr().String())))
		})
	}
}

func TestTheServerHasTheVersionAndTheFormOfResultsThatItWasGiven(t *testing.T) {
	u := newUser(t)
	u.publish("/", "Green tea.\n")
	for line, isStructured := range map[string]bool{"serve": true, "--text-results": false} {
		u.types(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},` +
			`"clientInfo":{"name":"test","version":"1"}}}` + "\n" +
			`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"smolnet_read","arguments":{"url":"$SITE/"}}}` + "\n")
		replies := u.does(line)
		u.Expect(replies).To(And(ContainSubstring(`"version":"1.2.3"`), ContainSubstring("Green tea.")))
		u.Expect(strings.Contains(replies, "structuredContent")).To(Equal(isStructured), line)
	}
}
