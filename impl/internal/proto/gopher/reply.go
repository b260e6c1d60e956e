package gopher

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// A reply is held back this far to see whether it is a refusal, and further only if it has shown an error line.
const (
	usualRefusal = 64 << 10
	maxRefusal   = 16 << 20
)

// receiver makes up the head that Gopher does not send, from how the reply starts.
func receiver(asked gophermap.ItemType) pipeline.Receiver {
	return func(conn *pipeline.Conn) (pipeline.Head, io.Reader, error) {
		media := asked.Media()
		start, whole, body := pipeline.LookAhead(newBodyReader(conn, media), usualRefusal)
		if !whole && showsErrorLine(start) {
			start, whole, body = pipeline.LookAhead(body, maxRefusal)
		}
		if !whole && len(start) == 0 {
			_, err := body.Read(make([]byte, 1)) // the failure that ended the look-ahead
			return pipeline.Head{}, nil, err
		}
		if whole {
			if words, refused := refusal(start, media.Type == gophermap.MediaType); refused {
				return pipeline.Refused(refusalFault(words)), nil, nil
			}
		}
		return pipeline.Head{Media: media.Refine(start)}, body, nil
	}
}

func showsErrorLine(start []byte) bool {
	if bytes.HasPrefix(start, []byte(gophermap.Info)) {
		return bytes.Contains(start, []byte("\n"+gophermap.Error))
	}
	return bytes.HasPrefix(start, []byte(gophermap.Error))
}

func refusalFault(words string) *fault.Fault {
	reason := fault.New(model.CodeServerError, "The server refused the request.")
	reason.Meta = new(text.Abridge(words, proto.MaxMeta))
	return reason.Then("The item may have moved. Look for it in the menu above it.")
}

// gophernicusError matches how that server refuses a request for text or HTML.
var gophernicusError = sync.OnceValue(func() *regexp.Regexp {
	const htmlStart = `(?s:<!DOCTYPE HTML.{0,300}<TITLE>)?`
	const message = `Error: [^\r\n<]{0,200}?(?:File or directory not found|Access denied)![^\r\n<]*`
	return regexp.MustCompile(`^` + htmlStart + `(` + message + `)`)
})

// refusal recognizes an error menu, or an error from gophernicus, and returns what it says.
func refusal(reply []byte, menuWasAsked bool) (words string, refused bool) {
	if isGophernicusErrorPicture(reply) {
		return "", true
	}
	const maxErrorPage = 1024 // a post may start with the same words
	if len(reply) <= maxErrorPage {
		if found := gophernicusError().FindSubmatch(reply); found != nil {
			message := strings.TrimSuffix(string(found[1]), " (null)")
			return text.SanitizeField(text.Charset{}.Decode(message).Text), true
		}
	}
	return gophermap.ErrorWords(string(reply), menuWasAsked)
}

// isGophernicusErrorPicture recognizes the GIF that gophernicus sends in place of an image that it refuses.
func isGophernicusErrorPicture(reply []byte) bool {
	const size, hash = 560, "d4658c2233b15bf92e555b495b65af18de96cb12b6f7cee3cb8ba09fa1c30519"
	return len(reply) == size && fmt.Sprintf("%x", sha256.Sum256(reply)) == hash
}
