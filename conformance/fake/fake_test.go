//go:debug x509negativeserial=1

package fake_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"go.uber.org/goleak"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

func start(t *testing.T, config fake.Config) *fake.Server {
	t.Helper()
	server, err := fake.Start(config)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(server.Close)
	return server
}

func dial(t *testing.T, server *fake.Server) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", server.Address())
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { conn.Close() })
	return conn
}

func ask(conn net.Conn, request string) (string, error) {
	if _, err := io.WriteString(conn, request); err != nil {
		return "", err
	}
	reply, err := io.ReadAll(conn)
	return string(reply), err
}

func TestRequestsAreRoutedAndRecorded(t *testing.T) {
	for protocol, want := range map[fake.Protocol]fake.Request{
		fake.Gopher:  {Raw: "/a b\tq\r\nsmuggled\r\n", Path: "/a b", Query: "q"},
		fake.Gophers: {Raw: "\r\n"},
		fake.Gemini:  {Raw: "gemini://h:1/a%20b?q?r\r\n", Path: "/a%20b", Query: "q?r"},
		fake.Spartan: {Raw: "h /post 4\r\na\r\nb", Path: "/post", Query: "a\r\nb"},
		fake.Nex:     {Raw: "dir/\n", Path: "dir/"},
	} {
		t.Run(string(protocol), func(t *testing.T) {
			g := NewWithT(t)
			server := start(t, fake.Config{Protocol: protocol})
			server.On(want.Path, fake.Send("a"), fake.Drip("bc", time.Millisecond))
			conn := dial(t, server)
			if server.Certificate() != nil {
				conn = tls.Client(conn, &tls.Config{InsecureSkipVerify: true})
			}
			g.Expect(ask(conn, want.Raw)).To(Equal("abc"))
			g.Expect(server.Exchanges()).To(ConsistOf(And(HaveField("Request", want), HaveField("Reply", "abc"))))
		})
	}
}

func TestOnlyLoopbackIsBound(t *testing.T) {
	_, err := fake.Start(fake.Config{Protocol: fake.Gopher, Host: "0.0.0.0"})
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("not a loopback address")))
}

func TestHandshakeIsRecorded(t *testing.T) {
	g := NewWithT(t)
	server := start(t, fake.Config{Protocol: fake.Gemini, TLS12: true})
	identity := fake.NewCertificate(fake.Template{})
	conn := tls.Client(dial(t, server), &tls.Config{
		InsecureSkipVerify: true, ServerName: "capsule.test", Certificates: []tls.Certificate{*identity.TLS()},
	})
	g.Expect(ask(conn, "gemini://capsule.test/\r\n")).To(HavePrefix("51"))
	g.Expect(server.Exchanges()).To(ConsistOf(And(
		HaveField("ServerName", "capsule.test"),
		HaveField("ClientCertificate", identity.DER),
		HaveField("TLSVersion", uint16(tls.VersionTLS12)),
	)))
}

func TestEndings(t *testing.T) {
	g := NewWithT(t)
	server := start(t, fake.Config{Protocol: fake.Gopher})
	server.On("reset", fake.Reset())
	server.On("hold", fake.HoldOpen())

	_, err := ask(dial(t, server), "reset\r\n")
	g.Expect(err).To(HaveOccurred())

	held := dial(t, server)
	g.Expect(held.SetReadDeadline(time.Now().Add(50 * time.Millisecond))).To(Succeed())
	_, err = ask(held, "hold\r\n")
	g.Expect(err).To(MatchError(os.ErrDeadlineExceeded))
	g.Expect(server.Exchanges()).NotTo(ContainElement(And(HaveField("Path", "hold"), HaveField("HungUp", true))))
	held.Close()
	g.Eventually(server.Exchanges, "10s").Should(ContainElement(And(HaveField("Path", "hold"), HaveField("HungUp", true))))
}

// eofWatcher notes a TCP EOF, which a TLS reader reaches only when no close_notify came first.
type eofWatcher struct {
	net.Conn
	sawEOF bool
}

func (w *eofWatcher) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	w.sawEOF = w.sawEOF || errors.Is(err, io.EOF)
	return n, err
}

func TestCloseNotify(t *testing.T) {
	g := NewWithT(t)
	server := start(t, fake.Config{Protocol: fake.Gophers})
	server.Serve("orderly", "x")
	server.On("abrupt", fake.Send("x"), fake.NoCloseNotify())
	for selector, wantEOF := range map[string]bool{"orderly": false, "abrupt": true} {
		tcp := &eofWatcher{Conn: dial(t, server)}
		g.Expect(ask(tls.Client(tcp, &tls.Config{InsecureSkipVerify: true}), selector+"\r\n")).To(Equal("x"))
		g.Expect(tcp.sawEOF).To(Equal(wantEOF), selector)
	}
}

func TestPeakCountsOverlapOnly(t *testing.T) {
	g := NewWithT(t)
	server := start(t, fake.Config{Protocol: fake.Gopher})
	gate := make(chan struct{})
	server.On("", fake.Await(gate), fake.Send("x"))
	var clients sync.WaitGroup
	for range 3 {
		conn := dial(t, server)
		clients.Go(func() { _, _ = ask(conn, "\r\n") })
	}
	g.Eventually(server.Requests, "10s").Should(HaveLen(3))
	close(gate)
	clients.Wait()

	g.Expect(ask(dial(t, server), "\r\n")).To(Equal("x"))
	g.Expect(server.Connections()).To(Equal(4))
	g.Expect(server.Peak()).To(Equal(3))
	g.Eventually(server.Open, "10s").Should(BeZero())
}

func TestCertificates(t *testing.T) {
	g := NewWithT(t)
	authority := fake.NewCertificate(fake.Template{CommonName: "authority", Authority: true})
	roots := x509.NewCertPool()
	g.Expect(roots.AppendCertsFromPEM(authority.PEM())).To(BeTrue())
	issued := fake.NewCertificate(fake.Template{Hosts: []string{"127.0.0.1"}, Issuer: authority, NegativeSerial: true})
	renewed := fake.NewCertificate(fake.Template{Key: issued.Key})
	g.Expect(renewed.KeyFingerprint()).To(Equal(issued.KeyFingerprint()))
	g.Expect(renewed.Fingerprint()).NotTo(Equal(issued.Fingerprint()))

	server := start(t, fake.Config{Protocol: fake.Gemini, Certificate: issued})
	verifying := &tls.Config{RootCAs: roots, ServerName: "127.0.0.1"}
	conn := tls.Client(dial(t, server), verifying)
	g.Expect(conn.Handshake()).To(Succeed())
	g.Expect(conn.ConnectionState().PeerCertificates[0].SerialNumber.Sign()).To(Equal(-1))

	server.Present(renewed)
	g.Expect(tls.Client(dial(t, server), verifying).Handshake()).NotTo(Succeed())
}
