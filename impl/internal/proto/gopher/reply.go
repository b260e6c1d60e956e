package gopher

import (
	"bytes"
	"cmp"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const (
	// A reply is held back this far, and further only if it has shown an error line by then.
	usualRefusal = 64 << 10
	maxRefusal   = 16 << 20
	maxErrorPage = 1024
	maxMeta      = 1024
)

// receive makes up the head that Gopher does not send, from how the reply starts.
func receive(conn *pipeline.Conn, asked ItemType) (pipeline.Head, io.Reader, error) {
	media := asked.media()
	start, whole, body := pipeline.LookAhead(&terminated{conn: conn, media: media, line: atStart}, usualRefusal)
	if !whole && (bytes.HasPrefix(start, []byte(Error)) || bytes.Contains(start, []byte("\n"+Error)) && start[0] == Info[0]) {
		start, whole, body = pipeline.LookAhead(body, maxRefusal)
	}
	if len(start) == 0 && !whole {
		_, err := body.Read(make([]byte, 1)) // the failure that ended the look-ahead
		return pipeline.Head{}, nil, err
	}
	if whole {
		if words, refused := refusal(start); refused {
			reason := fault.New(model.CodeServerError, "The server refused the request; its words are in meta.").
				Then("The item may have moved. Look for it in the menu above it.")
			reason.Meta = new(content.Abridge(words, maxMeta))
			return pipeline.Refused(reason), nil, nil
		}
	}
	return pipeline.Head{Media: media.Refine(start)}, body, nil
}

// gophernicusError matches how that server refuses a request for text or HTML.
var gophernicusError = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?s:<!DOCTYPE HTML.{0,300}<TITLE>)?(Error: [^\r\n<]{0,200}?(?:File or directory not found|Access denied)![^\r\n<]*)`)
})

// refusal recognizes a reply that is an error line among nothing but info lines, or an error from gophernicus.
func refusal(reply []byte) (words string, refused bool) {
	if len(reply) == 0 || strings.IndexByte("3iE<\r\n\x1b\xef", reply[0]) < 0 { // most replies are spared the copy
		return "", false
	}
	text := string(reply)
	if len(text) <= maxErrorPage { // a post may start with the same words
		if found := gophernicusError().FindStringSubmatch(text); found != nil {
			return field(strings.TrimSuffix(found[1], " (null)"), content.Charset{}), true
		}
	}
	var errorWords, infoWords []string
	for _, line := range menuLines(text) {
		if line = uncoloured(line); strings.Count(line, "\t") < 3 || !ItemType(line[:1]).isOneOf("3i") {
			return "", false
		}
		title, _, _ := strings.Cut(line[1:], "\t")
		if ItemType(line[:1]) == Error {
			errorWords = append(errorWords, title)
		} else {
			infoWords = append(infoWords, title)
		}
	}
	if errorWords == nil {
		return "", false
	}
	return cmp.Or(sentence(errorWords), sentence(infoWords)), true
}

// sentence joins raw titles into text that is safe to show.
func sentence(titles []string) string {
	clean := make([]string, len(titles))
	for i, title := range titles {
		clean[i] = field(title, content.Charset{})
	}
	return strings.TrimSpace(strings.Join(clean, " "))
}
