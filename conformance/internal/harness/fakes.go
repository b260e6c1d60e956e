package harness

import (
	"fmt"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/port"
)

// StartHole starts a fake Gopher server.
func StartHole() *fake.Server {
	return StartFake(fake.Config{Protocol: fake.Gopher})
}

// StartCapsule starts a fake Gemini server.
func StartCapsule() *fake.Server {
	return StartFake(fake.Config{Protocol: fake.Gemini})
}

// StartFake starts a fake from the first of configs whose address this machine can bind.
// Unless the port is fixed, it is one that no earlier fake had.
func StartFake(configs ...fake.Config) *fake.Server {
	var err error
	for _, config := range configs {
		var server *fake.Server
		server, err = startUnused(config)
		if err == nil {
			ginkgo.DeferCleanup(func() {
				noteExchanges(server)
				server.Close()
			})
			return server
		}
	}
	if config := configs[0]; config.Host != "" || config.Port != 0 {
		// The lack is this machine's, as with ::1 in many containers, and says nothing of the target.
		ginkgo.Skip(fmt.Sprintf("needs an address that this machine cannot bind (%v)", err))
	}
	must(err)
	return nil
}

func startUnused(config fake.Config) (*fake.Server, error) {
	for {
		server, err := fake.Start(config)
		if err != nil {
			return nil, err
		}
		if claim(server.Address()) || config.Port != 0 {
			return server, nil
		}
		server.Close()
	}
}

// SparePort is a [port.Spare], which no earlier fake had.
func SparePort() int {
	spare, err := port.Spare()
	must(err)
	return spare
}

// claim marks an address as used, and reports whether it was new.
func claim(address string) bool {
	suite.mu.Lock()
	defer suite.mu.Unlock()
	used := suite.usedAddresses[address]
	suite.usedAddresses[address] = true
	return !used
}

// Settle waits until a fake's connections have ended, after which its records are final.
func Settle(server interface{ Open() int }) {
	ginkgo.GinkgoHelper()
	gomega.Eventually(NodeContext(), server.Open).WithTimeout(suite.Timeout).Should(gomega.BeZero(), "open connections")
}

// maxNotedExchanges keeps the end of a fake's record, where the failure is.
const maxNotedExchanges = 30

func noteExchanges(server *fake.Server) {
	exchanges := server.Exchanges()
	if len(exchanges) == 0 {
		note("%s had no connection", server.URL(""))
	}
	for _, exchange := range exchanges[max(0, len(exchanges)-maxNotedExchanges):] {
		identity := ""
		if exchange.ClientCertificate != nil {
			identity = " with client certificate " + fake.Fingerprint(exchange.ClientCertificate)
		}
		note("%s received %q%s and sent %q; %s", server.URL(""), exchange.Raw, identity, exchange.Reply, exchange.Ending())
	}
}
