package fetch

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fanout"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const maxBatch = 50

var (
	errBatchTooLong = fault.Invalid("A batch holds at most %d URLs.", maxBatch)
	errNoRoom       = fault.Invalid("No room is left in this batch's result. Fetch this URL alone.")
)

// finished is a download of either protocol.
type finished[R any] interface {
	result(tool.Call) (R, error)
	heldBytes() int
	release()
}

// batch fetches several URLs of one protocol, whose results are the union R.
type batch[R any] struct {
	call      tool.Call
	held      *semaphore.Weighted // the bytes for finished replies, over all batches
	download  func(url string, share *pipeline.Share) finished[R]
	asResult  func(*model.ErrorResult) R
	unmarshal func([]byte) (R, error)
}

// cutter returns one URL's result, cut to a budget.
type cutter[R any] func(budget.Budget) R

// run returns one result for each URL, in order and within one budget.
func (b batch[R]) run(urls []string) ([]R, error) {
	if len(urls) > maxBatch {
		return b.refuseAll(urls), nil
	}
	// The budget can be divided only when every reply is in. One that there is no
	// memory to hold until then is cut to an equal part at once, and let go.
	var heldBytes atomic.Int64
	defer func() { b.held.Release(heldBytes.Load()) }()
	connections := new(pipeline.Share)
	cutters, err := fanout.Each(urls, b.call.Progress, func(url string) cutter[R] {
		download := b.download(url, connections)
		defer download.release()
		cut := b.cutterOf(download)
		if bytes := int64(download.heldBytes()); b.held.TryAcquire(bytes) {
			heldBytes.Add(bytes)
			return cut
		}
		copied := b.detach(cut(b.call.Budget.EqualPart(len(urls))))
		return func(budget.Budget) R { return copied }
	})
	if err != nil {
		return nil, err
	}
	return b.divide(urls, cutters), nil
}

func (b batch[R]) cutterOf(download finished[R]) cutter[R] {
	return func(part budget.Budget) R {
		call := b.call
		call.Budget = part
		result, err := download.result(call)
		if err != nil {
			return b.asResult(call.ErrorResult(err))
		}
		return result
	}
}

// detach returns a copy that shares no memory with the reply.
func (b batch[R]) detach(result R) R {
	encoded, _ := json.Marshal(result) // results always encode, and decode again
	copied, _ := b.unmarshal(encoded)
	return copied
}

// divide hands out the budget, and what small results leave goes to the others.
// A result that cannot be cut to its part is replaced by an error, if that is smaller.
func (b batch[R]) divide(urls []string, cutters []cutter[R]) []R {
	results := make([]R, len(cutters))
	for i, cut := range cutters {
		results[i] = cut(b.call.Budget)
	}
	if b.call.Budget == 0 {
		return results
	}
	sizes := make([]int, len(results))
	smallestFirst := make([]int, len(results))
	for i, result := range results {
		sizes[i] = budget.Size(result)
		smallestFirst[i] = i
	}
	slices.SortStableFunc(smallestFirst, func(i, j int) int { return cmp.Compare(sizes[i], sizes[j]) })

	left := b.call.Budget.ForList(len(results))
	for done, i := range smallestFirst {
		part := max(left/(len(results)-done), 1)
		if sizes[i] > part {
			results[i], sizes[i] = b.cutToPart(urls[i], cutters[i], budget.Budget(part))
		}
		left -= sizes[i]
	}
	return results
}

func (b batch[R]) cutToPart(url string, cut cutter[R], part budget.Budget) (result R, size int) {
	result = cut(part)
	size = budget.Size(result)
	if size <= int(part) {
		return result, size
	}
	refusal := b.refuse(errNoRoom, url, part)
	if refusalSize := budget.Size(refusal); refusalSize < size {
		return refusal, refusalSize
	}
	return result, size
}

// refuseAll returns an error for each URL, as many as fit and at least one.
func (b batch[R]) refuseAll(urls []string) (results []R) {
	room := b.call.Budget.RoomAfter(nil)
	for _, url := range urls {
		refusal := b.refuse(errBatchTooLong, url, b.call.Budget)
		if !room.Take(refusal) && results != nil {
			break
		}
		results = append(results, refusal)
	}
	return results
}

func (b batch[R]) refuse(err error, url string, part budget.Budget) R {
	info := model.RequestInfo{URL: new(part.Quote(uri.Public(url)))}
	return b.asResult(b.call.ErrorResult(b.call.Failed(err, info)))
}
