package guard

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"strings"

	"golang.org/x/net/proxy"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// ErrProxy marks a failure to reach the proxy itself.
var ErrProxy = errors.New("the proxy cannot be reached")

// socksDialer connects through a SOCKS5 proxy. A refusal is a fault that names the party at fault.
type socksDialer struct{ proxyURL *url.URL }

func newSOCKSDialer(proxyURL string) (Dialer, error) {
	errForm := errors.New("want socks5h://host:port") // the value may hold a password
	parsed, err := url.Parse(proxyURL)
	if err != nil || parsed.Hostname() == "" {
		return nil, errForm
	}
	dialer := socksDialer{proxyURL: parsed}
	if dialer.through(new(toProxy)) == nil {
		return nil, errForm
	}
	return dialer, nil
}

// through returns nil if the URL is not that of a SOCKS5 proxy.
func (d socksDialer) through(link *toProxy) Dialer {
	socks, _ := proxy.FromURL(d.proxyURL, link)
	client, _ := socks.(Dialer)
	return client
}

func (d socksDialer) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	link := new(toProxy)
	conn, err := d.through(link).DialContext(ctx, network, address)
	ranOut := ctx.Err() != nil || errors.Is(err, os.ErrDeadlineExceeded)
	switch {
	case err == nil || errors.Is(err, ErrProxy):
		return conn, err
	case ranOut && link.askedForServer: // a proxy is silent until the server has answered
		return nil, err
	case ranOut:
		return nil, proxyFault("accepted the connection, and then did not answer in time")
	}
	return nil, explainRefusal(address, errors.Unwrap(err))
}

// explainRefusal goes by the wording of x/net's errors, which have no types. The tests would notice a change.
func explainRefusal(address string, cause error) error {
	reason := cause.Error()
	_, isBroken := errors.AsType[*net.OpError](cause)
	switch {
	case isBroken, errors.Is(cause, io.EOF), errors.Is(cause, io.ErrUnexpectedEOF):
		return proxyFault("closed the connection without an answer")
	case strings.Contains(reason, "username/password"):
		return proxyFault("refused the user name or password")
	case strings.Contains(reason, "authentication method"):
		return proxyFault("wants a user name and password, or a kind of login that we lack")
	case strings.HasSuffix(reason, "not allowed by ruleset"):
		return proxyFault("has a rule against connecting to " + address)
	case strings.HasSuffix(reason, "not supported"):
		return proxyFault("does not support this kind of connection or address")
	}
	reply, isReply := strings.CutPrefix(reason, "unknown error ")
	if !isReply {
		return proxyFault("does not speak SOCKS5")
	}
	var code byte
	if _, err := fmt.Sscanf(reply, "unknown code: %d", &code); err == nil {
		return explainTorReply(address, code)
	}
	return fault.New(model.CodeFetchError, "The SOCKS proxy could not connect to %s: %s.", address, reply).
		Then("Check the name. If it is right, the server may be down; try again later.")
}

// explainTorReply words the replies that Tor adds to SOCKS5 for onion services.
func explainTorReply(address string, code byte) error {
	const offline = "The service may be offline. Try again later."
	const needsKey = "Only a Tor that has the service's key in its ClientOnionAuthDir can open it."
	torFault := func(problem, step string) error {
		return fault.New(model.CodeFetchError, "Tor could not connect to %s: %s.", address, problem).Then(step)
	}
	switch code {
	case 0xf0:
		return torFault("the onion service's descriptor was not found", offline)
	case 0xf1:
		return torFault("the onion service's descriptor is invalid", "Only the service's operator can mend that.")
	case 0xf2:
		return torFault("the introduction to the onion service failed", offline)
	case 0xf3:
		return torFault("the rendezvous with the onion service failed", offline)
	case 0xf4:
		return torFault("the onion service requires client authorization", needsKey)
	case 0xf5:
		return torFault("the onion service refused Tor's client authorization", needsKey)
	case 0xf6:
		return torFault("that is not a valid onion address", "Check the spelling.")
	case 0xf7:
		return torFault("the introduction to the onion service timed out", offline)
	}
	return proxyFault(fmt.Sprintf("refused to connect to %s, with the undefined reply 0x%02X", address, code))
}

func proxyFault(problem string) error {
	return fault.New(model.CodeFetchError, "The SOCKS proxy %s.", problem).WithHint(fault.CheckProxy)
}

// toProxy is one connection to the proxy itself. It notes how far the handshake has come.
type toProxy struct {
	net.Conn
	greeted        bool
	askedForServer bool
}

func (p *toProxy) Dial(network, address string) (net.Conn, error) {
	return p.DialContext(context.Background(), network, address)
}

func (p *toProxy) DialContext(ctx context.Context, network, address string) (_ net.Conn, err error) {
	p.Conn, err = direct.DialContext(ctx, network, address)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrProxy, err)
	}
	return p, nil
}

// Write sees the greeting, any login, and the request. The first and the last start with the version.
func (p *toProxy) Write(message []byte) (int, error) {
	const socksVersion = "\x05"
	if p.greeted && bytes.HasPrefix(message, []byte(socksVersion)) {
		p.askedForServer = true
	}
	p.greeted = true
	return p.Conn.Write(message)
}
