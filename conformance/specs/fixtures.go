package specs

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
	windowChars = target.WindowChars
	windowItems = target.WindowItems
	megabyte    = 1 << 20

	gemtextHeader = "20 text/gemini\r\n"
	plainHeader   = "20 text/plain\r\n"

	pngFile = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x06\x00\x00\x00"
	// secret stands for a password. It needs no escaping, so it looks the same wherever it leaks.
	secret = "correct-horse-battery"
)

var (
	refresh = Args{"refresh": true}

	// unresolvable is too long to fit in a DNS query, so its lookup fails without one being sent.
	unresolvable = strings.Repeat(strings.Repeat("x", 60)+".", 5) + "invalid"
)

// uniqueHost names a host for the store tools, which never contact it.
func uniqueHost() string {
	return strings.ToLower(rand.Text()) + ".invalid"
}

// aimedAt puts server's address into a table's text, which was written before the server started.
func aimedAt(server *fake.Server, text string) string {
	return strings.ReplaceAll(text, "{address}", server.Address())
}

// argsAimedAt is [aimedAt] for every name and value in args.
func argsAimedAt(server *fake.Server, args Args) Args {
	GinkgoHelper()
	var aimed Args
	Expect(json.Unmarshal([]byte(aimedAt(server, string(Encode(args)))), &aimed)).To(Succeed())
	return aimed
}

// paddedTo puts as many x between start and end as make size bytes.
func paddedTo(size int, start, end string) string {
	return start + strings.Repeat("x", size-len(start)-len(end)) + end
}

// menuOf is a Gopher menu with its terminator.
func menuOf(lines ...string) string {
	return strings.Join(append(lines, "."), "\r\n") + "\r\n"
}

// itemOn is a menu line that points at hole. The title begins with the item type.
func itemOn(hole *fake.Server, title, selector string) string {
	return fmt.Sprintf("%s\t%s\t%s\t%d", title, selector, hole.Host, hole.Port)
}

// numbered fills format with each number from first up to, and without, end.
func numbered(format string, first, end int) []string {
	var texts []string
	for i := first; i < end; i++ {
		texts = append(texts, fmt.Sprintf(format, i))
	}
	return texts
}

// gopherReply fetches an item of one type from a new hole that answers with reply.
func gopherReply(itemType, reply string, args ...Args) Result {
	GinkgoHelper()
	hole := StartHole()
	hole.Serve("/item", reply)
	result := client.Gopher(hole.URL("/"+itemType+"/item"), args...)
	Expect(hole).To(HaveBeenAskedFor("/item"))
	return result
}

// geminiReply fetches a page from a new capsule that answers with reply.
func geminiReply(reply string, args ...Args) Result {
	GinkgoHelper()
	capsule := StartCapsule()
	capsule.Serve("/page", reply)
	result := client.Gemini(capsule.URL("/page"), args...)
	Expect(capsule).To(HaveBeenAskedFor("/page"))
	return result
}

// gemtextLines is the parsed lines of a gemtext body.
func gemtextLines(body string) Value {
	GinkgoHelper()
	result := geminiReply(gemtextHeader + body)
	Expect(result).To(Have(Fields{"kind": "gemtext"}))
	return result.At("document.lines")
}

// fillerLines is hard-wrapped prose of about size bytes, which matches no phrase that a spec looks for.
func fillerLines(size int) string {
	const line = "The quiet harbour fills with small boats as the tide turns at dusk.\n"
	return strings.Repeat(line, size/len(line))
}
