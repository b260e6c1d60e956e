package gophermap

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// ErrorWords recognizes a reply that is an error line among nothing but info lines, and returns what it says.
// Unless the reply is known to be a menu, a table whose rows happen to start with 3 or i is not taken for one.
func ErrorWords(reply string, isMenu bool) (words string, isError bool) {
	var errorWords, infoWords sentence
	for _, line := range Lines(reply) {
		line = uncoloured(line)
		if !hasAllFields(line) || !isMenu && isTableRow(line) {
			return "", false
		}
		title, _, _ := strings.Cut(line[1:], "\t")
		switch ItemType(line[:1]) {
		case Error:
			isError = true
			errorWords.add(title)
		case Info:
			infoWords.add(title)
		default:
			return "", false
		}
	}
	if !isError {
		return "", false
	}
	return cmp.Or(errorWords.finish(), infoWords.finish()), true
}

// isTableRow reports whether a line has fields that no server would send in an error menu.
func isTableRow(line string) bool {
	var fields [4]string // not a slice from Split, since a reply may have millions of lines
	for i := range fields {
		fields[i], line, _ = strings.Cut(line, "\t")
	}
	display := strings.TrimSpace(fields[0])
	host := strings.TrimSpace(fields[2])
	port := strings.ToLower(strings.TrimSpace(fields[3]))

	isPort := isNumber(port) || slices.Contains([]string{"", "port", "err"}, port) // geomyidae has such placeholders
	startsWithNumber := len(display) > 1 && display[0] == Error[0] && !strings.ContainsFunc(display, unicode.IsLetter)
	return !isPort || startsWithNumber || isNumber(host) && host != "0"
}

func isNumber(field string) bool { return field != "" && strings.Trim(field, "0123456789") == "" }

// sentence joins the first raw titles into text that is safe to show.
type sentence struct{ strings.Builder }

func (s *sentence) add(title string) {
	const enough = 4 << 10
	if s.Len() < enough {
		var parser Parser
		s.WriteString(parser.field(title) + " ")
	}
}

func (s *sentence) finish() string { return strings.TrimSpace(s.String()) }
