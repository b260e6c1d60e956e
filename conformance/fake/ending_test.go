package fake_test

import (
	"crypto/tls"
	"io"
	"net"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func lastEnding(server *fake.Server) func() string {
	return func() string {
		exchanges := append([]fake.Exchange{{}}, server.Exchanges()...)
		return exchanges[len(exchanges)-1].Ending()
	}
}

func TestTheRecordSaysHowTheServerEnded(t *testing.T) {
	server := start(t, fake.Config{Protocol: fake.Gophers})
	for ending, step := range map[string]fake.Step{
		"the server closed":                      fake.Send("x"),
		"the server reset the connection":        fake.Reset(),
		"the server closed without close_notify": fake.NoCloseNotify(),
		"the server closed inside a TLS record":  fake.CutInsideRecord(),
	} {
		server.On("a", step)
		// Some of these endings are errors to the client.
		_, _ = ask(tls.Client(dial(t, server), &tls.Config{InsecureSkipVerify: true}), "a\r\n")
		NewWithT(t).Expect(lastEnding(server)()).To(Equal(ending))
	}
}

func TestTheRecordSaysHowTheClientEnded(t *testing.T) {
	const resetOnClose, orderlyClose = 0, -1
	for ending, linger := range map[string]int{
		"the client closed its side":                              orderlyClose,
		"the client reset the connection, then the server closed": resetOnClose,
	} {
		g := NewWithT(t)
		server := start(t, fake.Config{Protocol: fake.Gopher})
		server.On("a", fake.HoldOpen())
		conn := dial(t, server).(*net.TCPConn)
		g.Expect(io.WriteString(conn, "a\r\n")).To(Equal(3))
		g.Eventually(server.Paths, "10s").Should(HaveLen(1))
		g.Expect(lastEnding(server)()).To(Equal("the connection was still open"))

		g.Expect(conn.SetLinger(linger)).To(Succeed())
		conn.Close()
		g.Eventually(lastEnding(server), "10s").Should(Equal(ending))
	}
}
