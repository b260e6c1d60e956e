package match_test

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

func resultOf(structured, text string) Result {
	reply := &mcpclient.ToolResult{Structured: json.RawMessage(structured), Content: []mcpclient.Content{{Text: text}}}
	return Result{Value: JSON(reply.Structured), Reply: reply}
}

// recorded stands in for a fake that was asked for these paths.
type recorded []string

func (r recorded) Requests() []string { return r }
func (r recorded) Paths() []string    { return r }
func (r recorded) Connections() int   { return len(r) }

func TestMatchers(t *testing.T) {
	menu := resultOf(`{"next": null, "items": [{"n":1},{"n":2}]}`, `say "hi"`)
	failure := resultOf(`{"kind":"error","error":{"code":"BLOCKED"}}`, "")
	for _, c := range []struct {
		name         string
		actual       any
		holds, fails types.GomegaMatcher
	}{
		{"null is not absent", menu, Have(Fields{"next": nil}), Have(Fields{"next": Absent})},
		{"absent is not null", menu, Have(Fields{"x": Absent}), Have(Fields{"x": nil})},
		{"a star maps", menu, Have(Fields{"items.*.n": []int{1, 2}}), Have(Fields{"items.*.n": []int{2, 1}})},
		{"every set counts", menu, Have(Fields{}, Fields{"next": nil}), Have(Fields{}, Fields{"next": 1})},
		{"one of", menu, Have(Fields{"x": OneOf{1, Absent}}), Have(Fields{"x": OneOf{1, nil}})},
		{"a matcher needs a member", menu, Have(Fields{"items": Not(BeNil())}), Have(Fields{"x": Not(BeNil())})},
		{"a matcher needs its type", menu, Have(Fields{"items": HaveLen(2)}), Have(Fields{"next": Not(HaveLen(2))})},
		{"between", 2, BeBetween(2, 2), BeBetween(3, 4)},
		{"a code", failure, FailWith("DNS_ERROR", "BLOCKED"), FailWith("DNS_ERROR")},
		{"the text block reveals", menu, Reveal(`"hi"`), Reveal("bye")},
		{"the structure reveals", failure, Reveal("BLOCKED"), Reveal("bye")},
		{"compact bytes", menu, FitIn(39), FitIn(38)},
		{"requests", recorded{"a", "b"}, HaveReceived("a", "b"), HaveReceived("b", "a")},
		{"paths", recorded{"a"}, HaveBeenAskedFor("a"), BeUntouched()},
		{"untouched", recorded{}, BeUntouched(), HaveBeenAskedFor("a")},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(c.actual).To(c.holds)
			g.Expect(c.actual).NotTo(c.fails)
		})
	}
}

func TestAFailureNamesEveryFieldThatDiffers(t *testing.T) {
	actual := JSON(json.RawMessage(`{"info":{"a":1,"b":"text","c":true}}`)).At("info")
	message := Have(Fields{"a": 2, "b": HavePrefix("x"), "c": true, "d": OneOf{nil, "y"}}).FailureMessage(actual)
	NewWithT(t).Expect(message).To(Equal(`info.a
  expected 2
  actual   1
info.b
  Expected
      <string>: text
  to have prefix
      <string>: x
info.d
  expected null or "y"
  actual   (absent)`))
}
