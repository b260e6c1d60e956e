// Package parcel takes a result that is already JSON past the SDK.
//
// The SDK scans such JSON again each time that it wraps it, which for a page is most of the call.
// So it gets only a ticket to wrap, and the transport puts the result in the ticket's place as it writes.
package parcel

import (
	"bytes"
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A transport writes an answer at once or, if the client has gone, never.
const keptAfterCall = 5 * time.Second

// ticket stands in for a result. The SDK may add _meta to it.
type ticket struct {
	mcp.ResultBase
	Code string `json:"parcel"` // random, so that no session can claim another's result
}

const ticketStart = `"parcel":"`

// waiting maps a ticket's code to its *parcel.
var waiting sync.Map

type parcel struct {
	members    []byte
	stopExpiry func() bool
}

// Hold returns the ticket for the members of a result, which are JSON without the braces around them.
// A result that is not claimed is dropped soon after the call's ctx has ended.
func Hold(ctx context.Context, members []byte) mcp.Result {
	code := rand.Text()
	expire := func() {
		time.AfterFunc(keptAfterCall, func() { waiting.Delete(code) })
	}
	waiting.Store(code, &parcel{members: members, stopExpiry: context.AfterFunc(ctx, expire)})
	return &ticket{Code: code}
}

// Claim returns an encoded message in parts, with its result in place of its ticket, if it has one.
func Claim(message []byte) [][]byte {
	before, rest, _ := bytes.Cut(message, []byte(ticketStart))
	code, after, _ := bytes.Cut(rest, []byte(`"`))
	held, found := waiting.LoadAndDelete(string(code))
	if !found {
		return [][]byte{message}
	}
	claimed := held.(*parcel)
	claimed.stopExpiry()
	return [][]byte{before, claimed.members, after}
}
