package cli

import (
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

// failure tells a person why a command has no content to print: what happened, and then what to do.
// What a server wrote is always quoted, so that it cannot pass for our words.
type failure []string

func (f *failure) say(format string, args ...any) {
	if line := strings.TrimSpace(fmt.Sprintf(format, args...)); line != "" {
		*f = append(*f, line)
	}
}

func (f *failure) quote(label, words string) {
	if words != "" {
		f.say("%s: %q", label, words)
	}
}

// failureOf returns nil for a result that is content.
func failureOf(result model.ReadResult) (f failure) {
	switch r := result.(type) {
	case *model.Page, *model.Image, *model.File:
		return nil
	case *model.ErrorResult:
		f.describeError(r)
	case *model.Prompt:
		f.say("%s asks for input.", r.URL)
		f.quote("It asks", r.Prompt)
		if r.Sensitive != nil && *r.Sensitive {
			f.say("The answer is a secret. Mind that a command stays in your shell's history.")
		}
		f.say("%s", word(fault.AnswerPrompt))
		f.say("%s", r.TOFUWarning)
	case *model.Redirect:
		f.say("A redirect from %s was not followed.", r.URL)
		f.quote("It leads to", r.NewURL)
		f.say("%s", r.Note)
		f.say("%s", r.TOFUWarning)
	case *model.Challenge:
		f.say("%s needs an identity that it accepts (status %d).", r.URL, r.Status)
		f.quote("The server says", r.Message)
		f.say("%s", r.NextStep)
		f.say("%s", r.TOFUWarning)
	}
	return f
}

func (f *failure) describeError(result *model.ErrorResult) {
	detail := result.Error
	f.say("%s [%s]", detail.Message, detail.Code)
	if url := result.RequestInfo.URL; url != nil && *url != "" && detail.Code != model.CodeUserDeclined {
		f.say("The URL was %s", *url)
	}
	if detail.Meta != nil {
		f.quote("The server says", *detail.Meta)
	}
	if detail.MIMEType != "" {
		f.say("Its media type is %s.", detail.MIMEType)
	}
	if detail.PresentedFingerprint != "" {
		f.say("The new certificate is %s.", detail.PresentedFingerprint)
	}
	if expired := detail.PinExpired; expired != nil && *expired {
		f.say("The pinned one has expired, so a change is to be expected.")
	} else if expired != nil {
		f.say("The pinned one is not known to have expired.")
	}
	if detail.RetryAfterSeconds != nil {
		f.say("The wait is %g s.", *detail.RetryAfterSeconds)
	}
	f.say("%s", nextStep(detail))
	f.say("%s", result.RequestInfo.TOFUWarning.Get())
}

// nextStep names the server whose certificate changed. The message starts with it; after a redirect, the URL may not.
func nextStep(detail model.ErrorDetail) string {
	if detail.Code != model.CodeCertificateChanged {
		return detail.NextStep
	}
	server, _, _ := strings.Cut(detail.Message, " ")
	return strings.Replace(detail.NextStep, "HOST", tool.ShellWord(server), 1)
}
