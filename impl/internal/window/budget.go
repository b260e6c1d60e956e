// Package window cuts results to the size that a host will pass on to a model.
package window

import (
	"encoding/json"
	"io"
	"math"
	"time"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// Budget is the most bytes in a result's compact JSON. Zero is no limit.
type Budget int

// Room is the bytes of a budget that are still free.
type Room int

const (
	unlimited Room = math.MaxInt
	// reserve covers what is known only once a window is cut: next_offset and a warning.
	reserve = 64
)

// Beside returns the room that a result leaves for its content.
func (b Budget) Beside(result any) Room {
	if b == 0 {
		return unlimited
	}
	return Room(int(b) - Size(result) - reserve)
}

// Take sets aside room for values, each with its comma, and reports whether all of them fit.
func (r *Room) Take(values ...any) bool {
	if *r == unlimited {
		return true
	}
	need := Room(0)
	for _, value := range values {
		need += Room(Size(value) + len(","))
	}
	if need > *r {
		return false
	}
	*r -= need
	return true
}

// Fit returns the longest start of sanitized text that fits in r as a JSON string and has at most
// maxChars characters, where zero is no limit. It keeps one character, so that a window makes progress.
func (r Room) Fit(text string, maxChars int) string {
	if (maxChars == 0 || len(text) <= maxChars) && len(text) <= int(r/2) {
		return text
	}
	chars := 0
	for at, char := range text {
		r -= Room(utf8.RuneLen(char))
		if char == '"' || char == '\\' || char < ' ' {
			r--
		}
		if at > 0 && (r < 0 || chars == maxChars) {
			return text[:at]
		}
		chars++
	}
	return text
}

// Echo sanitizes a value that a result repeats, and shortens one that would crowd out the content.
func (b Budget) Echo(text string) string {
	const least, most = 160, 10_000
	room := Room(most)
	if b > 0 {
		room = min(max(Room(b/4), least), most)
	}
	text = content.SanitizeField(content.Prefix(text, 2*most))
	if fitting := room.Fit(text, 0); fitting != text {
		return fitting + "…"
	}
	return text
}

// Failure returns err as the error result, with any of a server's words shortened as Echo does.
func (b Budget) Failure(err error, info model.RequestInfo) *model.ErrorResult {
	result := &model.ErrorResult{Error: fault.From(err).ErrorDetail, RequestInfo: info}
	if meta := result.Error.Meta; meta != nil {
		result.Error.Meta = new(b.Echo(*meta))
	}
	return result
}

// FailureAt is Failure for a request of which only the URL is known.
func (b Budget) FailureAt(url string, err error) *model.ErrorResult {
	return b.Failure(err, model.RequestInfo{URL: new(b.Echo(url)), Timestamp: model.InstantOf(time.Now())})
}

// Fill returns the first of items that fit, and at least one. The list is never nil.
func Fill[T any](room Room, items []T) []T {
	count := 0
	for count < len(items) && (room.Take(&items[count]) || count == 0) {
		count++
	}
	return append([]T{}, items[:count]...)
}

// Encode writes value and a newline as results are written: compact, and with => left readable.
func Encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Size returns the bytes in value's compact JSON.
func Size(value any) int {
	var size counter
	_ = Encode(&size, value) // the error recurs, and is reported, when the result is sent
	return int(size) - len("\n")
}

type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}
