package kit

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

const (
	WindowChars = target.WindowChars
	WindowItems = target.WindowItems
	Megabyte    = 1 << 20

	GemtextHeader = "20 text/gemini\r\n"
	PlainHeader   = "20 text/plain\r\n"

	PNGFile = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x06\x00\x00\x00"
	// Secret stands for a password. It needs no escaping, so it looks the same wherever it leaks.
	Secret = "correct-horse-battery"
)

var (
	Refresh = Args{"refresh": true}

	// Unresolvable is too long to fit in a DNS query, so its lookup fails without one being sent.
	Unresolvable = strings.Repeat(strings.Repeat("x", 60)+".", 5) + "invalid"
)

// UniqueHost names a host for the store tools, which never contact it.
func UniqueHost() string {
	return strings.ToLower(rand.Text()) + ".invalid"
}

// AimedAt puts server's address into a table's text, which was written before the server started.
func AimedAt(server *fake.Server, text string) string {
	return strings.ReplaceAll(text, "{address}", server.Address())
}

// ArgsAimedAt is [AimedAt] for every name and value in args.
func ArgsAimedAt(server *fake.Server, args Args) Args {
	GinkgoHelper()
	var aimed Args
	Expect(json.Unmarshal([]byte(AimedAt(server, string(Encode(args)))), &aimed)).To(Succeed())
	return aimed
}

// PaddedTo puts as many x between start and end as make size bytes.
func PaddedTo(size int, start, end string) string {
	return start + strings.Repeat("x", size-len(start)-len(end)) + end
}

// MenuOf is a Gopher menu with its terminator.
func MenuOf(lines ...string) string {
	return strings.Join(append(lines, "."), "\r\n") + "\r\n"
}

// ItemOn is a menu line that points at hole. The title begins with the item type.
func ItemOn(hole *fake.Server, title, selector string) string {
	return fmt.Sprintf("%s\t%s\t%s\t%d", title, selector, hole.Host, hole.Port)
}

// Numbered fills format with each number from first up to, and without, end.
func Numbered(format string, first, end int) []string {
	var texts []string
	for i := first; i < end; i++ {
		texts = append(texts, fmt.Sprintf(format, i))
	}
	return texts
}

// GopherReply fetches an item of one type from a new hole that answers with reply.
func GopherReply(itemType, reply string, args ...Args) Result {
	GinkgoHelper()
	hole := StartHole()
	hole.Serve("/item", reply)
	result := Client.Gopher(hole.URL("/"+itemType+"/item"), args...)
	Expect(hole).To(HaveBeenAskedFor("/item"))
	return result
}

// GeminiReply fetches a page from a new capsule that answers with reply.
func GeminiReply(reply string, args ...Args) Result {
	GinkgoHelper()
	capsule := StartCapsule()
	capsule.Serve("/page", reply)
	result := Client.Gemini(capsule.URL("/page"), args...)
	Expect(capsule).To(HaveBeenAskedFor("/page"))
	return result
}

// GemtextLines is the parsed lines of a gemtext body.
func GemtextLines(body string) Value {
	GinkgoHelper()
	result := GeminiReply(GemtextHeader + body)
	Expect(result).To(Have(Fields{"kind": "gemtext"}))
	return result.At("document.lines")
}

// FillerLines is hard-wrapped prose of about size bytes, which matches no phrase that a spec looks for.
func FillerLines(size int) string {
	const line = "The quiet harbour fills with small boats as the tide turns at dusk.\n"
	return strings.Repeat(line, size/len(line))
}
