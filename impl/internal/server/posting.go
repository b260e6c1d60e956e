package server

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/gen/runtime/mcptool"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

const (
	rememberKey = "remember"
	postForm    = `{"type":"object","required":["confirm"],"properties":{` +
		`"confirm":{"type":"boolean","default":true,"title":"Send","description":"Send this as you."},` +
		`"remember":{"type":"boolean","default":false,"title":"Allow for an hour",` +
		`"description":"Do not ask again for this identity for an hour."}}}`
	allowanceTime = time.Hour
)

var errPostAmongMany = fault.Invalid("This URL has a query and lies in an identity's scope, so nothing was sent.").
	Then("Fetch it alone, so that the user can be asked to confirm.")

// allowances are the identities under which the user lets a model post, and until when.
type allowances struct {
	mu    sync.Mutex
	until map[identity.Entry]time.Time
}

func (a *allowances) grant(to identity.Entry) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.until == nil {
		a.until = map[identity.Entry]time.Time{}
	}
	a.until[to] = time.Now().Add(allowanceTime)
}

func (a *allowances) cover(entry identity.Entry) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return time.Now().Before(a.until[entry])
}

// approvePost is a tool.Approve. Hosts run the tools that read without asking, so we ask, if the host lets us.
func (s *Server) approvePost(ctx context.Context, request *mcptool.Call, post tool.Posting) error {
	if !canAsk(request.ClientCapabilities()) || s.allowances.cover(post.Identity) {
		return nil
	}
	if post.AmongMany {
		return errPostAmongMany
	}
	answer, err := s.consent.obtain(ctx, request, postQuestion(post), postForm)
	if err != nil {
		return err
	}
	if isTicked(answer, rememberKey) {
		s.allowances.grant(post.Identity)
	}
	return nil
}

// postQuestion quotes the input last and with its escapes, so that it cannot hide words or pass for ours.
func postQuestion(post tool.Posting) string {
	question := fmt.Sprintf("Send input under your identity for %s? It may post or change something as you.\nTo: %s\n",
		post.Identity.URL(), post.URL)
	if post.Sensitive {
		return question + "The input answers a sensitive prompt, so it is not shown."
	}
	return question + "Input: " + strconv.Quote(post.Input)
}
