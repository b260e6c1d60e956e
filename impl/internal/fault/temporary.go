package fault

import (
	"context"
	"errors"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

// IsTemporary reports whether a request that failed may succeed later, with nothing changed by the user or the author.
// A refusal is not temporary, and neither is a changed certificate. Gopher has only one way to refuse.
func IsTemporary(err error) bool {
	return IsUnreachable(err) || errors.Is(err, context.DeadlineExceeded) || Has(err,
		model.CodeTemporaryError, model.CodeSlowDown, model.CodeRobotsUnavailable,
		model.CodeTLSError, model.CodeProtocolError, model.CodeInvalidStatus,
	)
}

// IsUnreachable reports whether an error says that a server gave no answer.
func IsUnreachable(err error) bool { return Has(err, model.CodeDNSError, model.CodeFetchError) }
