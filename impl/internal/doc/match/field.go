package match

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// field is a part of a query between spaces or in quotes. It has at least one word.
type field struct {
	text     string
	words    []string
	compound string // all its words as one, if they are tied together

	quoted, prefix, excluded bool
	stop                     bool // it counts for nothing
	orPrevious               bool // an OR stands between it and the field before
}

func splitFields(query string) (fields []field) {
	operator := ""
	for rest := trimSeparators(query); rest != ""; rest = trimSeparators(rest) {
		var f field
		f, rest = cutField(rest)
		if isOperator(f) && len(fields) > 0 && trimSeparators(rest) != "" {
			operator = f.text
			continue
		}
		f.excluded = f.excluded || operator == "NOT"
		for _, part := range f.readWords() {
			part.orPrevious = operator == "OR" && !part.excluded && !fields[len(fields)-1].excluded
			fields = append(fields, part)
			operator = ""
		}
	}
	return fields
}

func isOperator(f field) bool {
	return !f.quoted && !f.excluded && (f.text == "OR" || f.text == "AND" || f.text == "NOT")
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("()—;，、。；？！", r)
}

func trimSeparators(text string) string { return strings.TrimLeftFunc(text, isSeparator) }

func isQuote(r rune) bool { return r == '"' || plainForm(r) == `"` }

// cutField takes the first field off a query. A quote that is not closed, or is inside a word, is text.
func cutField(query string) (f field, rest string) {
	if after, ok := strings.CutPrefix(query, "-"); ok {
		next, _ := utf8.DecodeRuneInString(after)
		if unicode.IsLetter(next) || isQuote(next) {
			f.excluded = true
			query = after
		}
	}
	if first, size := utf8.DecodeRuneInString(query); isQuote(first) {
		inside := query[size:]
		if end := strings.IndexFunc(inside, isQuote); end >= 0 {
			_, size = utf8.DecodeRuneInString(inside[end:])
			f.quoted = true
			f.text = inside[:end]
			rest, f.prefix = strings.CutPrefix(inside[end+size:], "*")
			f.prefix = f.prefix || strings.HasSuffix(f.text, "*")
			return f, rest
		}
	}
	end := strings.IndexFunc(query, isSeparator)
	if end < 0 {
		end = len(query)
	}
	f.text = query[:end]
	f.prefix = strings.HasSuffix(strings.TrimRight(f.text, ",.?!"), "*") && !strings.HasPrefix(f.text, "*")
	return f, query[end:]
}

// readWords fills in the words. Outside quotes, the field falls apart where a comma
// or a change between scripts with and without spaces shows that one word has ended.
func (f field) readWords() (parts []field) {
	whole := withoutScheme(f.text)
	var start, end int
	for word := range Words(whole) {
		if word.Compound {
			if word.Start == start && !f.quoted {
				parts[len(parts)-1].compound = string(word.Folded)
			}
			continue
		}
		if len(parts) == 0 || !f.quoted && startsAnotherWord(whole, start, end, word) {
			parts = append(parts, field{quoted: f.quoted, excluded: f.excluded})
			start = word.Start
		}
		end = word.End
		part := &parts[len(parts)-1]
		part.words = append(part.words, string(word.Folded))
		part.text = whole[start:end]
		part.compound = ""
	}
	if f.prefix && len(parts) > 0 {
		parts[len(parts)-1].prefix = true
		parts[len(parts)-1].text += "*"
	}
	return parts
}

// startsAnotherWord reports whether next is apart from the words that lie between start and end.
func startsAnotherWord(text string, start, end int, next Word) bool {
	nextClass := classAt(text, next.Start)
	if (classAt(text, start) == unspaced) != (nextClass == unspaced) {
		return true
	}
	return nextClass != digit && strings.Contains(text[end:next.Start], ",")
}

// isStopWord spares a word in capitals, such as IT or WHO, unless the whole query is in capitals.
func (f field) isStopWord(shouted bool) bool {
	if f.quoted || f.prefix {
		return false
	}
	isAcronym := len(f.text) > 1 && !strings.ContainsFunc(f.text, unicode.IsLower)
	if isAcronym && !shouted {
		return false
	}
	if len(f.words) == 2 && strings.ContainsAny(f.text, "'’") { // a contraction
		return f.words[1] == "t" || IsStopWord(f.words[0]) && len(f.words[1]) <= 2
	}
	return len(f.words) == 1 && IsStopWord(f.words[0])
}
