package gemini

import (
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
)

type explanation struct{ message, nextStep string }

var explanations = map[model.Status]explanation{
	model.StatusTemporaryFailure: {"The capsule failed for now", "Try again later."},
	model.StatusServerUnavailable: {
		"The capsule is overloaded or under maintenance",
		"Try again in a few minutes.",
	},
	model.StatusCGIError: {
		"A program on the capsule failed",
		"Try once more later; other pages may work.",
	},
	model.StatusProxyError: {
		"The capsule could not reach the server behind it",
		"Try again later, or go to that server directly.",
	},
	model.StatusSlowDown: {
		"The capsule asks for fewer requests",
		"Send it nothing until that wait is over.",
	},
	model.StatusPermanentFailure:    {message: "The capsule refused the request"},
	model.StatusNotFound:            {message: "The capsule has no such page"},
	model.StatusGone:                {message: "The page is gone for good"},
	model.StatusProxyRequestRefused: {message: "The server does not serve this host and port"},
	model.StatusBadRequest:          {message: "The capsule could not understand the request"},
}

// fault explains a status from 40 to 59.
func (h header) fault(safeMeta string) *fault.Fault {
	explained, ok := explanations[h.status]
	if !ok {
		explained = explanations[h.family()]
	}
	code := model.CodePermanentError
	if h.family() == model.StatusTemporaryFailure {
		code = model.CodeTemporaryError
	}
	return proto.StatusFault(code, int(h.status), explained.message, safeMeta).Then(explained.nextStep)
}

// identityHint explains a status from 60 to 69.
func (h header) identityHint() fault.Hint {
	switch h.status {
	case model.StatusCertificateNotAuthorized:
		return fault.IdentityNotAllowed
	case model.StatusCertificateNotValid:
		return fault.CheckIdentityExpiry
	default:
		return fault.CreateIdentity
	}
}
