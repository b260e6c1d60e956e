package html

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// noteMarks holds the marks whose notes are still to come, by the IDs of those. Many a note has no number of its own.
type noteMarks map[string]string

func (n noteMarks) add(id, mark string) {
	const most, longest = 1000, 100
	if len(n) < most && len(id)+len(mark) <= longest {
		n[strings.Clone(id)] = mark
	}
}

// reach is called at an element that links can lead to.
func (r *reader) reach(id string, opened span) {
	r.block.outline.reach(id, r.block.hasProse())
	if mark, ok := r.notes[id]; ok {
		delete(r.notes, id)
		if opened.effect == note && r.block.marker == "" {
			r.block.marker = "[" + labelOf(mark) + "] "
		}
	}
}

// bracketMark writes the mark of a note as [1]. A mere link is one if it is a number that is raised or joins a word.
func (r *reader) bracketMark(s span, before rune, words string) string {
	mark := strings.Trim(words, "^[]()")
	isRaised := r.innermost().effect == raised || strings.HasPrefix(words, "^")
	isMark := s.effect == noteMark || isNumber(mark) && (isRaised || endsWord(before))
	if !isMark || mark == "" {
		return words
	}
	r.notes.add(s.target, mark)
	return "[" + mark + "]"
}

func endsWord(r rune) bool { return text.IsAlphanumeric(r) || strings.ContainsRune(`.,;:!?”’"`, r) }
