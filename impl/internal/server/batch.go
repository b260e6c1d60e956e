package server

import (
	"encoding/json"
	"sync/atomic"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

const (
	maxBatch = 50
	// The budget can be divided only when every reply is in. Those that arrive
	// beyond this much are cut to an equal share at once, so that they can be let go.
	maxHeld = 32 << 20
)

var (
	errBatchTooLong = fault.Invalid("A batch holds at most %d URLs.", maxBatch)
	errNoShare      = fault.Invalid("No room is left in this batch's result. Fetch this URL alone.")
)

// batch returns one result for each URL, in order and within one budget. R is a union that has the error result.
func batch[R any](urls []string, budget window.Budget, progress fanout.Progress, fetch func(url string) window.Download[R], decode func([]byte) (R, error)) ([]R, error) {
	refuse := func(err error, url string, share window.Budget) R {
		return any(share.Failure(err, model.RequestInfo{URL: new(share.Echo(uri.Public(url)))})).(R)
	}
	if len(urls) > maxBatch {
		var results []R
		room := budget.Beside(nil)
		for _, url := range urls {
			failure := refuse(errBatchTooLong, url, budget)
			if !room.Take(failure) && results != nil {
				break
			}
			results = append(results, failure)
		}
		return results, nil
	}

	var held atomic.Int64
	downloads, err := fanout.Each(urls, progress, func(url string) window.Download[R] {
		download := fetch(url)
		if held.Add(int64(download.Bytes)) <= maxHeld {
			return download
		}
		held.Add(-int64(download.Bytes))
		encoded, _ := json.Marshal(download.Cut(budget.Each(len(urls)))) // a copy that shares no memory with the reply
		copied, _ := decode(encoded)
		return window.Download[R]{Cut: func(window.Budget) R { return copied }}
	})
	if err != nil {
		return nil, err
	}
	return window.Share(budget, downloads, func(i int, share window.Budget) R { return refuse(errNoShare, urls[i], share) }), nil
}
