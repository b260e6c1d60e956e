package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match"
)

// field is a part of a query between spaces or in quotes. It has at least one word.
type field struct {
	text  string
	words []string
	alias string // another way to write all its words, as one

	quoted, prefix, excluded bool
	orPrevious               bool // an OR stands between it and the field before
}

func splitFields(query string) (fields []field) {
	operator := ""
	for rest := trimSeparators(query); rest != ""; rest = trimSeparators(rest) {
		var f field
		f, rest = cutField(rest)
		if f.isOperator() && len(fields) > 0 && trimSeparators(rest) != "" {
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

func (f field) isOperator() bool {
	return !f.quoted && !f.excluded && (f.text == "OR" || f.text == "AND" || f.text == "NOT")
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("()—;，、。；？！", r)
}

func trimSeparators(text string) string { return strings.TrimLeftFunc(text, isSeparator) }

func isQuote(r rune) bool { return strings.ContainsRune(`"“”„‟«»「」『』`, r) }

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
	f.text = withoutElision(query[:end])
	f.prefix = strings.HasSuffix(strings.TrimRight(f.text, ",.?!"), "*") && !strings.HasPrefix(f.text, "*")
	return f, query[end:]
}

// readWords fills in the words. Outside quotes, the field falls apart where a comma
// or a change between scripts with and without spaces shows that one word has ended.
func (f field) readWords() (parts []field) {
	whole := match.WithoutScheme(f.text)
	var start, end int
	for word := range match.Words(whole) {
		folded := string(word.Folded)
		if word.IsAlias {
			if word.Start == start {
				parts[len(parts)-1].alias = folded
			}
			continue
		}
		if len(parts) == 0 || !f.quoted && parts[len(parts)-1].endsBefore(whole[end:word.Start], folded) {
			parts = append(parts, field{quoted: f.quoted, excluded: f.excluded})
			start = word.Start
		}
		end = word.End
		part := &parts[len(parts)-1]
		part.words = append(part.words, folded)
		part.text = whole[start:end]
		part.alias = ""
	}
	if f.prefix && len(parts) > 0 {
		parts[len(parts)-1].prefix = true
		parts[len(parts)-1].text += "*"
	}
	return parts
}

// endsBefore reports whether the word that follows a gap belongs to another field.
func (f field) endsBefore(gap, next string) bool {
	if match.IsUnspaced(f.words[0]) != match.IsUnspaced(next) {
		return true
	}
	isNumber := unicode.IsDigit(rune(next[0]))
	return strings.Contains(gap, ",") && !isNumber
}
