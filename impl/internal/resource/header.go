package resource

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// These serve the protocols whose replies start with a status line. Each takes the URL that was sent.

const maxWords = 1024

// Words returns what a server said in its header, sanitized, short, and without the query if it quotes the request.
func Words(meta string, sent uri.URL) string {
	const mark = " [truncated]"
	meta = content.SanitizeField(meta)
	if len(sent.Query) > len("?") {
		meta = strings.NewReplacer(sent.Query, "?…", uri.Unescape(sent.Query), "?…").Replace(meta)
	}
	if len(meta) > maxWords {
		return content.Prefix(meta, maxWords-len(mark)) + mark
	}
	return meta
}

// Failure returns the fault for a status that means one.
func Failure(status int, temporary bool, message, words string) *fault.Fault {
	code := model.CodePermanentError
	if temporary {
		code = model.CodeTemporaryError
	}
	failure := fault.New(code, "%s (status %d).", message, status)
	failure.Meta, failure.Status, failure.Temporary = &words, status, &temporary
	return failure
}

// Redirect completes the head of a redirect to target, or refuses one that leads nowhere.
func Redirect(head pipeline.Head, target string, sent uri.URL) pipeline.Head {
	page := uri.Split(sent.Root + sent.Path)
	head.Outcome, head.Target = pipeline.Redirect, page.Resolve(target)
	to, problem := uri.Split(head.Target), ""
	to.Fragment = ""
	switch _, err := to.Hostname(); {
	case target == "":
		problem = "names no target"
	case len(target) > maxWords || target != content.SanitizeField(target) || err != nil && to.Authority != "":
		problem = "names a target that is not a URL"
	case to.String() == page.String()+sent.Query:
		problem = "leads back to the same URL"
	default:
		return head
	}
	invalid := fault.New(model.CodeInvalidRedirect, "The server's redirect %s.", problem)
	invalid.Status = head.Status
	return pipeline.Refused(invalid)
}
