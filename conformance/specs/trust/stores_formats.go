package trust

import (
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// When a pin from pinOf was first and last seen.
const (
	pinFirstSeen = "2020-09-13T12:26:40+00:00"
	pinLastSeen  = "2023-11-14T22:13:20+00:00"
)

// pinFor pins the certificate that capsule presents now.
func pinFor(capsule *Site) StoredPin {
	return PinOf(capsule.Host, capsule.Port, capsule.Certificate())
}
