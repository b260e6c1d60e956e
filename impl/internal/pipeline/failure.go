package pipeline

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"os"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline/guard"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const serverMayBeDown = "The server may be down. Try again later, or try another page."

// explain turns the failure of an exchange into a fault. Its message never holds a resolved address.
func (t *trip) explain(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case fault.Is(err):
		return fault.From(err)
	case errors.Is(err, guard.ErrProxy):
		return fetchError("The SOCKS proxy cannot be reached: %s.", cause(err)).WithHint(fault.CheckProxy)
	case isTimeout(err):
		return fetchError("%s did not answer within the timeout of %g s.", t.to, t.settings.TimeoutSeconds).
			Then(serverMayBeDown)
	case errors.Is(err, errTooLarge):
		return t.explainIncomplete(err).Fault
	case certificateFlaw(err) != "":
		const unreadable = "%s speaks TLS, but gopher-mcp cannot read its certificate: %s."
		return fault.New(model.CodeTLSError, unreadable, t.to, certificateFlaw(err)).
			Then("Other clients may accept it. For this one, the server's operator would have to replace it.")
	case isTLSFailure(err):
		return fault.New(model.CodeTLSError, "TLS with %s failed: %s.", t.to, cause(err)).
			Then("Check that the URL has the right scheme and port. If so, the fault is the server's.")
	}
	return fetchError("The connection to %s failed: %s.", t.to, cause(err)).Then(serverMayBeDown)
}

// explainIncomplete is for a body that started to arrive and did not end.
func (t *trip) explainIncomplete(err error) *Incomplete {
	switch {
	case errors.Is(err, errTooLarge):
		reason := fetchError("The reply is larger than the size cap of %d bytes.", t.settings.MaxResponseSize)
		return &Incomplete{model.CutoffSizeCap, reason.WithHint(fault.ReadOrSaveAll)}
	case isTimeout(err):
		reason := fetchError("The reply from %s had not ended at the timeout of %g s.", t.to, t.settings.TimeoutSeconds)
		return &Incomplete{model.CutoffDeadline, reason.WithHint(fault.ReadWhatCame)}
	}
	reason := fetchError("The reply from %s was cut short: %s.", t.to, cause(err))
	return &Incomplete{model.CutoffConnectionLost, reason.WithHint(fault.RetryOrReadWhatCame)}
}

func fetchError(format string, args ...any) *fault.Fault {
	return fault.New(model.CodeFetchError, format, args...)
}

func isTimeout(err error) bool {
	return errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, context.DeadlineExceeded)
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

// cause returns the innermost reason, which names no address and quotes no server.
func cause(err error) string {
	if system, ok := errors.AsType[*os.SyscallError](err); ok {
		return system.Err.Error()
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return "the server does not speak TLS"
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "the server closed the connection"
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "its name could not be looked up"
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	const maxReason = 120
	reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "tls: "), ":")
	return text.Abridge(text.SanitizeField(reason), maxReason)
}
