package gemini

import (
	"strconv"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// header is the first line of a reply, before it is trusted.
type header struct {
	status model.Status
	meta   string
}

// family returns the status that stands for any other of the same ten.
func (h header) family() model.Status { return h.status / 10 * 10 }

func receiver(sent uri.URL) pipeline.Receiver {
	return proto.HeaderReceiver(func(line string) (pipeline.Head, error) {
		h, err := parseHeader(line)
		if err != nil {
			return pipeline.Head{}, err
		}
		return h.head(sent), nil
	})
}

// parseHeader accepts what real capsules send: a tab for the space, and a 2x without a type.
func parseHeader(line string) (header, error) {
	line = strings.TrimPrefix(line, "\ufeff")
	digits := line
	if blank := strings.IndexAny(line, " \t"); blank >= 0 {
		digits = line[:blank]
	}
	number, err := strconv.ParseUint(digits, 10, 8)
	if err != nil || len(digits) != 2 {
		return header{}, pipeline.Malformed("it does not start with a two-digit status")
	}

	rest := line[len(digits):]
	h := header{status: model.Status(number), meta: strings.Trim(rest, " \t")}
	isRedirect := h.family() == model.StatusTemporaryRedirect
	switch {
	case h.status < 10 || h.status > 69:
		return h, pipeline.Malformed("Gemini has no status " + digits)
	case rest == "" && (isRedirect || h.family() == model.StatusInput):
		return h, pipeline.Malformed("status " + digits + " needs a prompt or a target")
	case len(h.meta) > proto.MaxMeta && (isRedirect || h.family() == model.StatusSuccess):
		return h, pipeline.Malformed("its media type or target is longer than 1024 bytes")
	}
	return h, nil
}

func (h header) head(sent uri.URL) pipeline.Head {
	head := pipeline.Head{Status: int(h.status), Meta: proto.SafeMeta(h.meta, sent)}
	switch h.family() {
	case model.StatusSuccess:
		head.Meta = text.SanitizeField(h.meta) // no result shows it
		head.Media = text.ParseMedia(h.meta)
	case model.StatusInput:
		head.Outcome = pipeline.Prompt
		head.Sensitive = h.status == model.StatusSensitiveInput
	case model.StatusTemporaryRedirect:
		return proto.Redirect(head.Status, h.meta, sent)
	case model.StatusCertificateRequired:
		head.Outcome = pipeline.NeedsIdentity
		head.Hint = h.identityHint()
	default:
		head.Outcome = pipeline.Refusal
		head.Fault = h.fault(head.Meta)
		head.SlowDown = h.status == model.StatusSlowDown
		head.Pause = pause(h.meta)
	}
	return head
}

// pause reads the seconds that an older specification put after status 44. Zero means that there were none.
func pause(meta string) time.Duration {
	seconds, err := strconv.ParseFloat(meta, 64)
	isPositive := err == nil && seconds > 0 // NaN is not
	if !isPositive {
		return 0
	}
	return time.Duration(min(seconds, time.Hour.Seconds()) * float64(time.Second))
}
