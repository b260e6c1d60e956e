package gemini

import (
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const maxMeta = 1024

// header is the first line of a reply, before it is trusted.
type header struct {
	status model.Status
	meta   string
}

// family returns the status that stands for any other of the same ten.
func (h header) family() model.Status { return h.status / 10 * 10 }

// parseHeader accepts what real capsules send: a tab for the space, and a 2x without a type.
func parseHeader(line string) (header, error) {
	line = strings.TrimPrefix(line, "\ufeff")
	digits, rest := line[:min(2, len(line))], line[min(2, len(line)):]
	number, err := strconv.ParseUint(digits, 10, 8)
	h := header{model.Status(number), strings.Trim(rest, " \t")}
	switch {
	case err != nil || len(digits) < 2 || rest != "" && rest[0] != ' ' && rest[0] != '\t':
		return h, pipeline.Malformed("it does not start with a two-digit status")
	case h.status < 10 || h.status > 69:
		return h, pipeline.Malformed("Gemini has no status " + digits)
	case rest == "" && (h.family() == model.StatusInput || h.family() == model.StatusTemporaryRedirect):
		return h, pipeline.Malformed("status " + digits + " needs a prompt or a target")
	case len(h.meta) > maxMeta && (h.family() == model.StatusSuccess || h.family() == model.StatusTemporaryRedirect):
		return h, pipeline.Malformed("its media type or target is longer than 1024 bytes")
	}
	return h, nil
}

func receive(conn *pipeline.Conn, u uri.URL) (pipeline.Head, io.Reader, error) {
	line, err := conn.Header()
	if err != nil {
		return pipeline.Head{}, nil, err
	}
	h, err := parseHeader(line)
	if err != nil {
		return pipeline.Head{}, nil, err
	}
	head := pipeline.Head{Status: int(h.status), Meta: resource.Words(h.meta, u)}
	switch h.family() {
	case model.StatusSuccess:
		head.Media = content.ParseMedia(h.meta)
		return pipeline.Accepted(head, conn)
	case model.StatusInput:
		head.Outcome, head.Sensitive = pipeline.Prompt, h.status == model.StatusSensitiveInput
	case model.StatusTemporaryRedirect:
		head = resource.Redirect(head, h.meta, u)
	case model.StatusCertificateRequired:
		head.Outcome, head.Advice = pipeline.NeedsIdentity, explain(h).step
	default:
		head.Outcome, head.Fault = pipeline.Refusal, failure(h, head.Meta)
		head.SlowDown, head.Pause = h.status == model.StatusSlowDown, pause(h.meta)
	}
	return head, nil, nil
}

// pause reads the seconds that an older specification put after status 44. Zero means that there were none.
func pause(meta string) time.Duration {
	seconds, err := strconv.ParseFloat(meta, 64)
	if err != nil || !(seconds > 0) { // this also refuses NaN
		return 0
	}
	return time.Duration(min(seconds, time.Hour.Seconds()) * float64(time.Second))
}

func failure(h header, words string) *fault.Fault {
	explanation := explain(h)
	return resource.Failure(int(h.status), h.family() == model.StatusTemporaryFailure, explanation.message, words).Then(explanation.step)
}

type explanation struct{ message, step string }

func explain(h header) explanation {
	if known, ok := explanations[h.status]; ok {
		return known
	}
	return explanations[h.family()]
}

var explanations = map[model.Status]explanation{
	model.StatusTemporaryFailure:    {"The capsule failed for now", "Try again later."},
	model.StatusServerUnavailable:   {"The capsule is overloaded or under maintenance", "Try again in a few minutes."},
	model.StatusCGIError:            {"A program on the capsule failed", "Try once more later; other pages may work."},
	model.StatusProxyError:          {"The capsule could not reach the server behind it", "Try again later, or go to that server directly."},
	model.StatusSlowDown:            {"The capsule asks for fewer requests", "Send it nothing until retry_after_seconds have passed."},
	model.StatusPermanentFailure:    {"The capsule refused the request", ""},
	model.StatusNotFound:            {"The capsule has no such page", ""},
	model.StatusGone:                {"The page is gone for good", ""},
	model.StatusProxyRequestRefused: {"The server does not serve this host and port", ""},
	model.StatusBadRequest:          {"The capsule could not understand the request", ""},

	model.StatusCertificateRequired:      {step: "Ask the user whether to make an identity for this capsule. If they agree, create it with gemini_client_cert_update and fetch again."},
	model.StatusCertificateNotAuthorized: {step: "The identity that was sent is not allowed here. A new one will not help; tell the user."},
	model.StatusCertificateNotValid:      {step: "The capsule finds the identity invalid. Check with gemini_client_cert_list whether it has expired, and ask the user before replacing it."},
}
