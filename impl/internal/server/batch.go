package server

import (
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

const maxBatch = 50

var (
	errBatchTooLong = fault.Invalid("A batch holds at most %d URLs.", maxBatch)
	errNoShare      = fault.Invalid("No room is left in this batch's result. Fetch this URL alone.")
)

// batch returns one result for each URL, in order and within one budget.
func batch[R any](urls []string, budget window.Budget, progress fanout.Progress, fetch func(url string) window.Cutter[R], failed func(*model.ErrorResult) R) ([]R, error) {
	refuse := func(err error, url string, share window.Budget) *model.ErrorResult {
		return share.Failure(err, model.RequestInfo{URL: new(share.Echo(uri.Public(url)))})
	}
	if len(urls) > maxBatch {
		var results []R
		room := budget.Beside(nil)
		for _, url := range urls {
			failure := refuse(errBatchTooLong, url, budget)
			if !room.Take(failure) && results != nil {
				break
			}
			results = append(results, failed(failure))
		}
		return results, nil
	}
	cutters, err := fanout.Each(urls, progress, fetch)
	if err != nil {
		return nil, err
	}
	return window.Share(budget, cutters, func(i int, share window.Budget) R { return failed(refuse(errNoShare, urls[i], share)) }), nil
}
