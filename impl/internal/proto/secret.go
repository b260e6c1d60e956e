package proto

import (
	"html"
	"strconv"
	"strings"
)

const (
	// A secret this long is found inside a word too. A shorter one would match by chance.
	distinctive = 6
	// A server that shortens what it quotes still gives away this much.
	tellingStart = 12
	concealed    = "…"
)

// conceal replaces a query wherever a server quotes it, whatever its escapes, case and spacing.
func conceal(quoted, query string) string {
	secret := lettersOf(strings.TrimPrefix(query, "?"))
	if len(secret) == 0 {
		return quoted
	}
	letters := lettersOf(quoted)
	var clean strings.Builder
	copied := 0
	for i := 0; i < len(letters); i++ {
		length := matchAt(letters, i, secret)
		if length == 0 {
			continue
		}
		clean.WriteString(quoted[copied:letters[i].start])
		clean.WriteString(concealed)
		i += length - 1
		copied = letters[i].end
	}
	clean.WriteString(quoted[copied:])
	return strings.ToValidUTF8(clean.String(), "")
}

// matchAt returns how many letters, from the one at start on, give the secret away.
func matchAt(letters []letter, start int, secret []letter) (length int) {
	for length < len(secret) && start+length < len(letters) && letters[start+length].value == secret[length].value {
		length++
	}
	switch {
	case length >= tellingStart:
		return length
	case length < len(secret):
		return 0
	case length < distinctive && (isJoined(letters, start) || isJoined(letters, start+length)):
		return 0
	}
	return length
}

// letter is one byte of a text as it is meant, and the bytes that spell it.
type letter struct {
	value      byte
	start, end int
}

// isJoined reports whether the letter at i and the one before it are in the same word.
func isJoined(letters []letter, i int) bool {
	if i == 0 || i == len(letters) {
		return false
	}
	before, after := letters[i-1], letters[i]
	return before.end == after.start && isInWord(before.value) && isInWord(after.value)
}

func isInWord(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c >= 0x80 }

// lettersOf undoes escapes and capitals, and leaves out what quoting adds or changes: spaces, + and \.
func lettersOf(written string) (letters []letter) {
	for start := 0; start < len(written); {
		meant, size := unescapeFirst(written[start:])
		for _, c := range []byte(meant) {
			if 'A' <= c && c <= 'Z' {
				c += 'a' - 'A'
			}
			if c > ' ' && c != '+' && c != '\\' {
				letters = append(letters, letter{value: c, start: start, end: start + size})
			}
		}
		start += size
	}
	return letters
}

// unescapeFirst reads one byte, one HTML entity, or one percent escape, which may itself be escaped.
func unescapeFirst(written string) (meant string, size int) {
	const longestEscape = 10
	written = written[:min(len(written), longestEscape)]
	switch written[0] {
	case '%':
		meant, size = "%", 1
		for meant == "%" && size+2 <= len(written) {
			value, err := strconv.ParseUint(written[size:size+2], 16, 8)
			if err != nil {
				break
			}
			meant = string([]byte{byte(value)})
			size += 2
		}
		return meant, size
	case '&':
		entity := written[:strings.IndexByte(written, ';')+1]
		if meant = html.UnescapeString(entity); meant != entity && !strings.Contains(meant[1:], ";") {
			return meant, len(entity)
		}
	}
	return written[:1], 1
}
