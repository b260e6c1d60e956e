package pipeline

import (
	"errors"
	"net"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// explainTLS sends nobody to check the port of a server that has shown that it speaks TLS.
func explainTLS(server uri.Endpoint, err error) error {
	if flaw := certificateFlaw(err); flaw != "" {
		const unreadable = "%s speaks TLS, but gopher-mcp cannot read its certificate: %s."
		return fault.New(model.CodeTLSError, unreadable, server, flaw).
			Then("Other clients may accept it. For this one, the server's operator would have to replace it.")
	}
	reason := cause(err)
	alert, ok := errors.AsType[*net.OpError](err)
	if !ok || alert.Op != "remote error" {
		return fault.New(model.CodeTLSError, "TLS with %s failed: %s.", server, reason).
			Then("Check that the URL has the right scheme and port. If so, the fault is the server's.")
	}
	refusal := fault.New(model.CodeTLSError, "%s speaks TLS, but refused the connection: %s.", server, reason)
	if reason == "handshake failure" { // the alert for having nothing in common
		return refusal.Then("Its certificate may have a kind of key that gopher-mcp lacks, such as RSA-PSS or Ed448, " +
			"or it may offer only old ciphers, or demand an identity. Other clients may be able to connect.")
	}
	return refusal.Then("The scheme and port are right. Trying again will probably not help.")
}

func isTLSFailure(err error) bool {
	if _, ok := errors.AsType[handshakeError](err); ok {
		return true
	}
	// TLS 1.3 refuses a client after the handshake, with an alert that crypto/tls calls a "remote error".
	alert, ok := errors.AsType[*net.OpError](err)
	return ok && strings.HasSuffix(alert.Op, " error")
}

// certificateFlaw says why crypto/tls could not use a server's certificate, or returns "".
// Those errors have no types, and can quote the certificate.
func certificateFlaw(err error) string {
	message := err.Error()
	switch {
	case strings.Contains(message, "unsupported type of public key"):
		return "its key is not plain RSA, ECDSA or Ed25519"
	case strings.Contains(message, "RSA key larger than"):
		return "its RSA key has more than 8192 bits"
	case strings.Contains(message, "-bit keys are insecure"):
		return "its RSA key has fewer than 1024 bits"
	case strings.Contains(message, "SAN dNSName is malformed"):
		return "it has a host name that is not ASCII"
	}
	_, flaw, isUnparsable := strings.Cut(message, "failed to parse certificate from server: ")
	if !isUnparsable {
		return ""
	}
	flaw = strings.TrimPrefix(flaw, "x509: ")
	if quote := strings.IndexAny(flaw, `:"`); quote >= 0 {
		flaw = flaw[:quote]
	}
	return strings.TrimSpace(flaw)
}
