package guard

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Nothing in this file opens a socket: the addresses are only judged.

func TestLocalHosts(t *testing.T) {
	const local = `
		0.0.0.0 0.255.255.255 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.255
		169.254.0.0 169.254.255.255 172.16.0.0 172.31.255.255 192.0.0.0 192.0.0.255 192.0.2.1 192.88.99.1
		192.168.0.0 192.168.255.255 198.18.0.0 198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 239.255.255.255
		240.0.0.1 255.255.255.255
		:: ::1 100::1 2001::1 2001:2::1 2001:10::1 2001:db8::1 3fff::1 5f00::1 fc00::1 fdff::1 fe80::1 fec0::1
		ff02::1 ff0e::1
		::ffff:127.0.0.1 ::ffff:10.0.0.1 ::127.0.0.1 ::ffff:0:a00:1 64:ff9b::7f00:1 64:ff9b::a9fe:1
		64:ff9b:1::808:808 2002:7f00:1:: 2002:c0a8:101::1
		localhost a.localhost printer printer.local a.internal a.home.arpa 127.1 2130706433 0x7f.0x1 0177.0.0.1`
	const public = `
		1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255
		172.15.255.255 172.32.0.0
		192.0.1.0 192.167.255.255 198.17.255.255 198.20.0.0 223.255.255.255
		2001:200::1 2600::1 ::ffff:1.0.0.1 64:ff9b::100:1 2002:100:1::1 example.org 9front.example local.example
		abc.onion`
	for want, hosts := range map[bool]string{true: local, false: public} {
		for host := range strings.FieldsSeq(hosts) {
			if isLocalHost(host) != want {
				t.Errorf("%s: local should be %t", host, want)
			}
		}
	}
}

// scripted answers each lookup with the next list of addresses, and records what it is asked to dial.
type scripted struct {
	answers []string
	dialed  []string
}

func (s *scripted) LookupNetIP(context.Context, string, string) (addresses []netip.Addr, _ error) {
	for address := range strings.FieldsSeq(s.answers[0]) {
		addresses = append(addresses, netip.MustParseAddr(address))
	}
	s.answers = s.answers[1:]
	return addresses, nil
}

func (s *scripted) DialContext(_ context.Context, _, address string) (net.Conn, error) {
	s.dialed = append(s.dialed, address)
	return nil, errors.ErrUnsupported
}

func TestRebinding(t *testing.T) {
	network := &scripted{answers: []string{"2600::1 ::ffff:1.0.0.1", "127.0.0.1", "1.0.0.1 10.0.0.1", ""}}
	guard, to := Guard{Network: Network{network, network}}, uri.Endpoint{Host: "rebind.example", Port: 70}

	routes, err := guard.Routes(t.Context(), to)
	for _, route := range routes {
		_, _ = route.Dial(t.Context())
	}
	if want := []string{"1.0.0.1:70", "[2600::1]:70"}; err != nil || !slices.Equal(network.dialed, want) {
		t.Errorf("dialed %v, %v; want the checked addresses %v", network.dialed, err, want)
	}
	for _, want := range []model.Code{model.CodeBlocked, model.CodeBlocked, model.CodeDNSError} {
		routes, err := guard.Routes(t.Context(), to)
		if routes != nil || !fault.Has(err, want) || strings.Contains(err.Error(), ".0.0.") {
			t.Errorf("got %v, %v; want %s and no address", routes, err, want)
		}
	}
}
