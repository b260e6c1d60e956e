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
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const serverMayBeDown = "The server may be down. Try again later, or try another page."

// isVerdict reports whether err is a decision of ours, which another address would not change.
func isVerdict(err error) bool {
	_, ok := errors.AsType[*fault.Fault](err)
	return ok
}

func isTimeout(err error) bool {
	return errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, context.DeadlineExceeded)
}

// explain turns the failure of an exchange into a fault. Its message never holds a resolved address.
func (v *visit) explain(ctx context.Context, err error) error {
	_, inHandshake := errors.AsType[handshakeError](err)
	alert, _ := errors.AsType[*net.OpError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isVerdict(err):
		return fault.From(err)
	case errors.Is(err, guard.ErrProxy):
		return fault.New(model.CodeFetchError, "The SOCKS proxy cannot be reached: %s.", cause(err)).Then("Ask the user to check the proxy.")
	case isTimeout(err):
		return fault.New(model.CodeFetchError, "%s did not answer within the timeout of %g s.", v.to, v.settings.TimeoutSeconds).Then(serverMayBeDown)
	case errors.Is(err, errTooLarge):
		tooLarge, _ := v.cutShort(err)
		return tooLarge
	case inHandshake, alert != nil && strings.HasSuffix(alert.Op, " error"): // TLS 1.3 refuses a client after the handshake
		return fault.New(model.CodeTLSError, "TLS with %s failed: %s.", v.to, cause(err)).
			Then("Check that the URL has the right scheme and port. If so, the fault is the server's.")
	}
	return fault.New(model.CodeFetchError, "The connection to %s failed: %s.", v.to, cause(err)).Then(serverMayBeDown)
}

// cutShort explains a body that started to arrive and did not end.
func (v *visit) cutShort(err error) (*fault.Fault, model.Cutoff) {
	const readWhatCame = "If it is text, smolnet_read returns it as far as it came."
	switch {
	case errors.Is(err, errTooLarge):
		return fault.New(model.CodeFetchError, "The reply is larger than the size cap of %d bytes.", v.settings.MaxResponseSize).
			Then(readWhatCame + " The user can save all of it with: gopher-mcp get URL -o FILE"), model.CutoffSizeCap
	case isTimeout(err):
		return fault.New(model.CodeFetchError, "The reply from %s had not ended at the timeout of %g s.", v.to, v.settings.TimeoutSeconds).
			Then(readWhatCame), model.CutoffDeadline
	}
	return fault.New(model.CodeFetchError, "The reply from %s was cut short: %s.", v.to, cause(err)).
		Then("Try again. " + readWhatCame), model.CutoffConnectionLost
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
	reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "tls: "), ":")
	return content.Abridge(content.SanitizeField(reason), 120)
}
