package cli

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

func TestAFailureSaysWhatHappenedAndThenWhatToDo(t *testing.T) {
	const url = "gemini://example.org/a"
	origin := model.Origin{URL: url, TOFUWarning: "Now pinned."}
	at := model.RequestInfo{URL: new(url)}
	changed := func(server string, expired bool) *model.ErrorResult {
		return &model.ErrorResult{RequestInfo: at, Error: model.ErrorDetail{
			Code: model.CodeCertificateChanged, Message: server + " has changed.", NextStep: "Remove HOST",
			PresentedFingerprint: "sha256:ab", PinExpired: &expired,
		}}
	}
	for name, c := range map[string]struct {
		result model.ReadResult
		want   failure
	}{
		"a page":   {&model.Page{}, nil},
		"an image": {&model.Image{}, nil},
		"a file":   {&model.File{}, nil},
		"a prompt": {
			&model.Prompt{Origin: origin, Prompt: "Name?", Sensitive: new(false)},
			failure{url + " asks for input.", `It asks: "Name?"`, word(fault.AnswerPrompt), "Now pinned."},
		},
		"a prompt for a secret": {
			&model.Prompt{Origin: model.Origin{URL: url}, Sensitive: new(true)},
			failure{
				url + " asks for input.", "The answer is a secret. Mind that a command stays in your shell's history.",
				word(fault.AnswerPrompt),
			},
		},
		"a redirect": {
			&model.Redirect{Origin: origin, NewURL: "https://example.org/", Note: "Use a browser."},
			failure{
				"A redirect from " + url + " was not followed.", `It leads to: "https://example.org/"`,
				"Use a browser.", "Now pinned.",
			},
		},
		"a demand for an identity, without words": {
			&model.Challenge{Origin: origin, Status: 61, NextStep: "Ask the owner."},
			failure{url + " needs an identity that it accepts (status 61).", "Ask the owner.", "Now pinned."},
		},
		"an error with all that it can have": {
			&model.ErrorResult{
				RequestInfo: model.RequestInfo{URL: new(url), TOFUWarning: model.NullableOf("Now pinned.")},
				Error: model.ErrorDetail{
					Code: model.CodeSlowDown, Message: "Busy.", Meta: new(`Say "please"`), MIMEType: "audio/ogg",
					RetryAfterSeconds: new(1.5), NextStep: "Leave HOST alone.",
				},
			},
			failure{
				"Busy. [SLOW_DOWN]", "The URL was " + url, `The server says: "Say \"please\""`,
				"Its media type is audio/ogg.", "The wait is 1.5 s.", "Leave HOST alone.", "Now pinned.",
			},
		},
		"an empty URL": {
			&model.ErrorResult{
				RequestInfo: model.RequestInfo{URL: new("")},
				Error:       model.ErrorDetail{Code: model.CodeInvalidRequest, Message: "No URL."},
			},
			failure{"No URL. [INVALID_REQUEST]"},
		},
		"a question that was declined": {
			&model.ErrorResult{RequestInfo: at, Error: model.ErrorDetail{Code: model.CodeUserDeclined, Message: "No."}},
			failure{"No. [USER_DECLINED]"},
		},
		"a change after the pin expired": {
			changed("other.example:1965", true),
			failure{
				"other.example:1965 has changed. [CERTIFICATE_CHANGED]", "The URL was " + url,
				"The new certificate is sha256:ab.", "The pinned one has expired, so a change is to be expected.",
				"Remove other.example:1965",
			},
		},
		"an early change, at an address that a shell would expand": {
			changed("[::1]:1965", false),
			failure{
				"[::1]:1965 has changed. [CERTIFICATE_CHANGED]", "The URL was " + url,
				"The new certificate is sha256:ab.", "The pinned one is not known to have expired.",
				"Remove '[::1]:1965'",
			},
		},
	} {
		NewWithT(t).Expect(failureOf(c.result)).To(Equal(c.want), name)
	}
}

func TestNothingThatIsPrintedCanControlTheTerminal(t *testing.T) {
	const clear = "\x1b[2J"
	u := newUser(t)
	s := new(setup)
	printed := u.capture(func() int {
		u.Expect(printPage("page" + clear + "\n")).To(Succeed())
		u.Expect(s.printTable(nil, [][]string{{"a" + clear, "b"}, {"long", "c"}})).To(Succeed())
		return s.exit(s.printFailure(&model.Redirect{Origin: model.Origin{URL: "here" + clear}, Note: "Note" + clear}))
	})
	u.Expect(printed).To(endWith(1, "page\na     b\nlong  c\n", "gopher-mcp: A redirect from here was not followed.\n  Note\n"))
}
