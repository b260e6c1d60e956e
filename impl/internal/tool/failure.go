package tool

import (
	"errors"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// requestError is an error, and what is known of the request that met it.
type requestError struct {
	error
	info model.RequestInfo
	word fault.Wording
}

func (e requestError) Unwrap() error { return e.error }

// Failed adds to err what its result should say of the request.
func (c Call) Failed(err error, info model.RequestInfo) error { return requestError{err, info, c.Word} }

// FailedAt is Failed for a request of which only the URL is known. The URL must hold no secret.
func (c Call) FailedAt(url string, err error) error { return c.Failed(err, c.InfoAt(url)) }

// InfoAt describes a request of which only the URL is known.
func (c Call) InfoAt(url string) model.RequestInfo {
	return model.RequestInfo{URL: new(c.Budget.Quote(url)), Timestamp: Now()}
}

// ErrorResult is the one place where an error becomes a result.
func (c Call) ErrorResult(err error) *model.ErrorResult {
	failed, isOfRequest := errors.AsType[requestError](err)
	if !isOfRequest {
		failed = requestError{err, model.RequestInfo{Timestamp: Now()}, c.Word}
	}
	result := &model.ErrorResult{Error: fault.From(err).Detail(failed.word), RequestInfo: failed.info}
	if meta := result.Error.Meta; meta != nil {
		result.Error.Meta = new(c.Budget.Quote(*meta))
	}
	return result
}

// Now is the timestamp of a result.
func Now() model.Instant { return model.InstantOf(time.Now()) }
