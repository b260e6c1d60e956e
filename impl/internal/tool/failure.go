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
}

func (e requestError) Unwrap() error { return e.error }

// Failed adds to err what its result should say of the request.
func Failed(err error, info model.RequestInfo) error { return requestError{err, info} }

// FailedAt is Failed for a request of which only the URL is known. The URL must hold no secret.
func (c Call) FailedAt(url string, err error) error { return Failed(err, c.InfoAt(url)) }

// InfoAt describes a request of which only the URL is known.
func (c Call) InfoAt(url string) model.RequestInfo {
	return model.RequestInfo{URL: new(c.Budget.Quote(url)), Timestamp: Now()}
}

// ErrorResult is the one place where an error becomes a result.
func (c Call) ErrorResult(err error) *model.ErrorResult {
	result := &model.ErrorResult{Error: fault.From(err).Detail(c.Word)}
	if meta := result.Error.Meta; meta != nil {
		result.Error.Meta = new(c.Budget.Quote(*meta))
	}
	result.RequestInfo.Timestamp = Now()
	if failed, ok := errors.AsType[requestError](err); ok {
		result.RequestInfo = failed.info
	}
	return result
}

// Now is the timestamp of a result.
func Now() model.Instant { return model.InstantOf(time.Now()) }
