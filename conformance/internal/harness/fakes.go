package harness

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/port"
)

// Hole starts a fake Gopher server.
func (t *T) Hole() *fake.Server {
	return t.Fake(fake.Config{Protocol: fake.Gopher})
}

// Capsule starts a fake Gemini server.
func (t *T) Capsule() *fake.Server {
	return t.Fake(fake.Config{Protocol: fake.Gemini})
}

// Fake starts a fake from the first of configs whose address this machine can bind.
// Unless the port is fixed, it is one that no earlier fake had.
func (t *T) Fake(configs ...fake.Config) *fake.Server {
	var err error
	for _, config := range configs {
		var server *fake.Server
		t.locked(func() { server, err = t.startUnused(config) })
		if err == nil {
			t.Cleanup(server.Close)
			return server
		}
	}
	if config := configs[0]; config.Host != "" || config.Port != 0 {
		// The lack is this machine's, as with ::1 in many containers, and says nothing of the target.
		ginkgo.Skip(fmt.Sprintf("needs an address that this machine cannot bind (%v)", err))
	}
	t.must(err)
	return nil
}

func (t *T) startUnused(config fake.Config) (*fake.Server, error) {
	for {
		server, err := fake.Start(config)
		if err != nil {
			return nil, err
		}
		if config.Port != 0 || !t.suite.usedAddresses[server.Address()] {
			t.suite.usedAddresses[server.Address()] = true
			t.fakes = append(t.fakes, server)
			return server, nil
		}
		server.Close()
	}
}

// SparePort is a [port.Spare] that no earlier fake had.
func (t *T) SparePort() int {
	for {
		spare, err := port.Spare()
		t.must(err)
		var used bool
		t.locked(func() { used = t.suite.usedAddresses[fmt.Sprint("127.0.0.1:", spare)] })
		if !used {
			return spare
		}
	}
}

// Received asserts that server got exactly these requests, byte for byte and in order.
// With none, it asserts that no byte of a request came, though a handshake may have.
func (t *T) Received(server *fake.Server, requests ...string) {
	if len(requests) == 0 {
		t.Settle(server)
	}
	same("requests", server.Requests(), requests)
}

// Asked asserts that server got requests for exactly these paths, in order.
func (t *T) Asked(server *fake.Server, paths ...string) {
	same("paths requested", server.Paths(), paths)
}

// Untouched asserts that nothing connected to server.
func (t *T) Untouched(server *fake.Server) {
	if connections := server.Connections(); connections > 0 {
		ginkgo.Fail(difference("connections", "0", strconv.Itoa(connections)))
	}
}

// same compares bytes, which JSON cannot always carry.
func same(name string, actual, expected []string) {
	if !slices.Equal(actual, expected) {
		ginkgo.Fail(difference(name, fmt.Sprintf("%q", expected), fmt.Sprintf("%q", actual)))
	}
}

// Settle waits until server's connections have ended, after which its records are final.
func (t *T) Settle(server *fake.Server) {
	gomega.Eventually(t.ctx, server.Open).WithTimeout(t.suite.Timeout).Should(gomega.BeZero(), "connections left open")
}

func (t *T) noteExchanges(server *fake.Server) {
	exchanges := server.Exchanges()
	if len(exchanges) == 0 {
		t.note("%s had no connection", server.URL(""))
	}
	for _, exchange := range last(exchanges, maxTranscript) {
		identity := ""
		if exchange.ClientCertificate != nil {
			identity = " with client certificate " + fake.Fingerprint(exchange.ClientCertificate)
		}
		t.note("%s received %q%s and sent %q", server.URL(""), exchange.Raw, identity, exchange.Reply)
	}
}
