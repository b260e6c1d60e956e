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
	case isTLSFailure(err):
		return explainTLS(t.to, err)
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
