package doc

import "strings"

// The marks of gemtext, in which every Document is written.
const (
	// Fence opens and closes a preformatted block.
	Fence = "```"
	// LinkMarker starts a link line.
	LinkMarker = "=>"
	// PromptMarker starts a link that expects input. It comes from Spartan.
	PromptMarker = "=:"
	// Blanks is all of gemtext's white space.
	Blanks = " \t"
)

// ParseLink splits a line that starts with marker into its URL and label.
func ParseLink(line, marker string) (url, label string, ok bool) {
	rest, ok := strings.CutPrefix(line, marker)
	if !ok {
		return "", "", false
	}
	rest = strings.Trim(rest, Blanks)
	end := strings.IndexAny(rest, Blanks)
	if end < 0 {
		return rest, "", rest != ""
	}
	return rest[:end], strings.TrimLeft(rest[end:], Blanks), true
}

// ParseHeading returns a line's level and words. The level is 0 if it is not a heading.
func ParseHeading(line string) (level int, words string) {
	for level < min(3, len(line)) && line[level] == '#' {
		level++
	}
	return level, strings.Trim(line[level:], Blanks)
}

// Inert indents a line of prose that gemtext would take for a link or a fence.
func Inert(line string) string {
	if strings.HasPrefix(line, LinkMarker) || strings.HasPrefix(line, Fence) {
		return " " + line
	}
	return line
}
