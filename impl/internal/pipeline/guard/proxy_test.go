package guard

import (
	"context"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// scriptedProxy answers each message of one client with the next of replies, and then hangs up.
// An empty reply waits for the client to leave.
func scriptedProxy(t *testing.T, replies []string) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		for _, reply := range replies {
			_, _ = conn.Read(make([]byte, 512))
			_, _ = io.WriteString(conn, reply)
			if reply == "" {
				_, _ = io.Copy(io.Discard, conn)
			}
		}
	}()
	return listener.Addr().String()
}

func TestAProxysRefusalNamesThePartyAndTheCause(t *testing.T) {
	replying := func(code string) []string { return []string{"\x05\x00", "\x05" + code + "\x00\x01"} }
	for _, c := range []struct {
		replies     []string
		want        string
		blamesProxy bool
	}{
		{[]string{"\x05\x02", "\x01\x01"}, "refused the user name or password", true},
		{[]string{"\x05\xff"}, "wants a user name and password", true},
		{[]string{"HTTP/1.0 400 Bad Request\r\n"}, "does not speak SOCKS5", true},
		{[]string{"\x05\x00"}, "closed the connection", true},
		{replying("\x02"), "rule against connecting to hole.example:70", true},
		{replying("\x08"), "does not support", true},
		{replying("\x42"), "reply 0x42", true},
		{replying("\x04"), "could not connect to hole.example:70: host unreachable.", false},
		{replying("\x05"), "could not connect to hole.example:70: connection refused.", false},
		{replying("\xf0"), "descriptor was not found", false},
		{replying("\xf4"), "requires client authorization", false},
		{replying("\xf6"), "not a valid onion address", false},
	} {
		network, err := NewNetwork("socks5h://me:hunter2@" + scriptedProxy(t, c.replies))
		if err != nil {
			t.Fatal(err)
		}
		_, err = network.Dialer.DialContext(t.Context(), "tcp", "hole.example:70")
		if !fault.Is(err) || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gives %v, want %q", c.replies, err, c.want)
			continue
		}
		if blamesProxy := fault.From(err).Hint == fault.CheckProxy; blamesProxy != c.blamesProxy {
			t.Errorf("%q: blames the proxy is %t", c.replies, blamesProxy)
		}
	}
}

func TestASilentProxyIsBlamedUntilItHasBeenAskedForTheServer(t *testing.T) {
	for name, c := range map[string]struct {
		replies     []string
		blamesProxy bool
	}{
		"the greeting": {[]string{""}, true},
		"the login":    {[]string{"\x05\x02", ""}, true},
		"the request":  {[]string{"\x05\x02", "\x01\x00", ""}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			network, err := NewNetwork("socks5h://me:hunter2@" + scriptedProxy(t, c.replies))
			if err != nil {
				t.Fatal(err)
			}
			ctx, stop := context.WithTimeout(t.Context(), time.Second)
			defer stop()
			_, err = network.Dialer.DialContext(ctx, "tcp", "hole.example:70")
			if err == nil || fault.Is(err) != c.blamesProxy {
				t.Errorf("got %v", err)
			}
		})
	}
}
