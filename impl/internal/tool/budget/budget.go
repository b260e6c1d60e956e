// Package budget cuts results to the size that a host will pass on to a model.
package budget

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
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

// ForEveryHost returns the budget of a result that is sent in so many forms, and that no host cuts.
func ForEveryHost(forms int) Budget {
	const (
		mostBytes = 19_000 // Copilot moves more than about 20,000 to a file
		spare     = 400    // a text block is terser than its JSON, but for a few sentences of ours
	)
	return Budget((mostBytes - spare) / forms)
}

// FirstLines returns as many lines of a text as a result may have.
func (b Budget) FirstLines(all string) string {
	const most = 1_900 // opencode cuts at 2,000, and a text block adds some of ours
	if b == 0 {
		return all
	}
	lines, end := 0, 0
	for line := range strings.Lines(all) {
		if lines == most {
			break
		}
		lines++
		end += len(line)
	}
	return all[:end]
}

// Less returns the budget that is left beside value.
func (b Budget) Less(value any) Budget {
	if b == 0 {
		return 0
	}
	return max(b-Budget(Size(value)), 1)
}

// RoomAfter returns the room that a result, still without its content, leaves for it.
func (b Budget) RoomAfter(result any) Room {
	if b == 0 {
		return unlimited
	}
	return Room(int(b) - Size(result) - reserve)
}

// Quote sanitizes a value that a result repeats, and shortens one that would crowd out the content.
func (b Budget) Quote(value string) string {
	const least, most = 160, 10_000
	room := Room(most)
	if b > 0 {
		room = min(max(Room(b/4), least), most)
	}
	value = text.SanitizeField(text.Prefix(value, 2*most))
	if fitting := room.Fit(value, 0); fitting != value {
		return fitting + "…"
	}
	return value
}

// ForList returns the part of the budget that the n results of a batch have between them.
func (b Budget) ForList(n int) int { return int(b) - len(`{"result":[]}`) - n }

// EqualPart returns the budget of each of n results, if all get the same.
func (b Budget) EqualPart(n int) Budget {
	if b == 0 {
		return 0
	}
	return Budget(max(b.ForList(n)/n, 1))
}

// Take sets aside room for values, each with its comma, and reports whether all of them fit.
func (r *Room) Take(values ...any) bool {
	if *r == unlimited {
		return true
	}
	needed := Room(0)
	for _, value := range values {
		needed += Room(Size(value) + len(","))
	}
	if needed > *r {
		return false
	}
	*r -= needed
	return true
}

// Less returns the room that is left beside value.
func (r Room) Less(value any) Room { return r - Room(Size(value)) }

// Fit returns the longest start of sanitized text that fits in r as a JSON string and has at most
// maxChars characters, where zero is no limit. It keeps one character, so that a window makes progress.
func (r Room) Fit(all string, maxChars int) string {
	fitsIfAllEscaped := len(all) <= int(r/2)
	if fitsIfAllEscaped && (maxChars == 0 || len(all) <= maxChars) {
		return all
	}
	chars := 0
	for at, char := range all {
		r -= Room(utf8.RuneLen(char))
		if char == '"' || char == '\\' || char < ' ' {
			r--
		}
		if at > 0 && (r < 0 || chars == maxChars) {
			return all[:at]
		}
		chars++
	}
	return all
}

// Fill returns the first of items that fit, and at least one. The list is never nil.
func Fill[T any](room Room, items []T) []T {
	count := 0
	for count < len(items) && (room.Take(&items[count]) || count == 0) {
		count++
	}
	return append([]T{}, items[:count]...)
}
