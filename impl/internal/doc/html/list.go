package html

import (
	"strconv"
	"strings"
)

// maxNesting is how many lists, or tables, inside one another are told apart.
const maxNesting = 16

// stack holds the open elements of one kind. Those past maxNesting share the last place.
type stack[T any] struct {
	open  [maxNesting + 1]T // the first stands for none
	depth int
}

func (s *stack[T]) top() *T { return &s.open[min(s.depth, maxNesting)] }

func (s *stack[T]) push(element T) {
	s.depth++
	*s.top() = element
}

func (s *stack[T]) pop() { s.depth = max(s.depth-1, 0) }

// list numbers the items of an ol element. The zero list has bullets.
type list struct {
	numbered bool
	next     int
	step     int
	style    string // the type attribute
}

func orderedList(tag *token) list {
	start, hasStart := tag.number("start")
	_, reversed := tag.lookUpAttribute("reversed")
	if reversed && !hasStart {
		return list{} // its first number depends on items that are still to come
	}
	l := list{numbered: true, next: 1, step: 1, style: tag.attribute("type")}
	if hasStart {
		l.next = start
	}
	if reversed {
		l.step = -1
	}
	return l
}

// marker returns what stands before the next item.
func (l *list) marker(item *token) string {
	if !l.numbered {
		return "* "
	}
	if value, ok := item.number("value"); ok {
		l.next = value
	}
	number := l.next
	l.next += l.step
	return spell(number, l.style) + ". "
}

func spell(number int, style string) string {
	const largestRoman = 3999
	switch {
	case number < 1:
	case style == "a":
		return inLetters(number)
	case style == "A":
		return strings.ToUpper(inLetters(number))
	case style == "i" && number <= largestRoman:
		return inRoman(number)
	case style == "I" && number <= largestRoman:
		return strings.ToUpper(inRoman(number))
	}
	return strconv.Itoa(number)
}

func inLetters(number int) string {
	if number == 0 {
		return ""
	}
	return inLetters((number-1)/26) + string(rune('a'+(number-1)%26))
}

func inRoman(number int) string {
	values := [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
	signs := [...]string{"m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"}
	var roman strings.Builder
	for i, value := range values {
		for ; number >= value; number -= value {
			roman.WriteString(signs[i])
		}
	}
	return roman.String()
}
