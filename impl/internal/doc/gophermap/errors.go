package gophermap

import (
	"cmp"
	"strings"
)

// ErrorWords recognizes a menu that is an error line among nothing but info lines, and returns what it says.
func ErrorWords(menu string) (words string, isError bool) {
	var errorTitles, infoTitles []string
	for _, line := range Lines(menu) {
		line = uncoloured(line)
		if !hasAllFields(line) {
			return "", false
		}
		title, _, _ := strings.Cut(line[1:], "\t")
		switch ItemType(line[:1]) {
		case Error:
			errorTitles = append(errorTitles, title)
		case Info:
			infoTitles = append(infoTitles, title)
		default:
			return "", false
		}
	}
	if errorTitles == nil {
		return "", false
	}
	return cmp.Or(sentence(errorTitles), sentence(infoTitles)), true
}

// sentence joins raw titles into text that is safe to show.
func sentence(titles []string) string {
	var parser Parser
	for i, title := range titles {
		titles[i] = parser.field(title)
	}
	return strings.TrimSpace(strings.Join(titles, " "))
}
