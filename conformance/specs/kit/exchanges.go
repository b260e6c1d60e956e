package kit

import (
	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// LastExchange is the zero Exchange if nothing connected.
func LastExchange(server *fake.Server) fake.Exchange {
	exchanges := append([]fake.Exchange{{}}, server.Exchanges()...)
	return exchanges[len(exchanges)-1]
}
