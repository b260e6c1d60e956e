package html

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// formula is how an element of MathML is written on one line.
type formula struct {
	opening, closing string
	// between stands before its second part, and beforeLater before any later one.
	between, beforeLater string
	// groups is set if a part of more than one term needs brackets.
	groups bool
	parts  int // so far
}

func formulaOf(tag *token) formula {
	switch tag.name {
	case "mfrac":
		if strings.TrimRight(tag.attribute("linethickness"), "ptxem") == "0" { // a binomial, or two conditions
			return formula{between: " atop "}
		}
		return formula{between: "/", groups: true}
	case "msup", "mover":
		return formula{between: "^", groups: true}
	case "msub", "munder":
		return formula{between: "_", groups: true}
	case "msubsup", "munderover":
		return formula{between: "_", beforeLater: "^", groups: true}
	case "msqrt":
		return formula{opening: "√(", closing: ")"}
	case "mroot":
		return formula{between: "^(1/", closing: ")", groups: true}
	case "mfenced":
		separator := strings.TrimSpace(tag.attributeOr("separators", ","))
		_, size := utf8.DecodeRuneInString(separator)
		return formula{
			opening: tag.attributeOr("open", "("),
			between: separator[:size],
			closing: tag.attributeOr("close", ")"),
		}
	case "mtable":
		return formula{between: "; "}
	case "mtr", "mlabeledtr":
		return formula{between: ", "}
	case "mmultiscripts", "maction", "apply":
		return formula{between: " "}
	case "mspace":
		return formula{opening: " "}
	}
	return formula{}
}

func (r *reader) openFormula(tag *token) formula {
	if r.innermost().place == inFormula {
		parent := &r.innermost().formula
		parent.parts++
		if parent.parts == 2 {
			r.block.write(parent.between)
		} else if parent.parts > 2 {
			r.block.write(cmp.Or(parent.beforeLater, parent.between))
		}
	}
	if tag.name == "mfrac" { // one and a half is not eleven halves
		r.block.keepApart()
	}
	return formulaOf(tag)
}

func (r *reader) closeFormula(s span) {
	r.block.write(s.formula.closing)
	parent := r.innermost().formula
	if parent.groups {
		isBase := parent.parts == 1 && parent.between != "/"
		r.block.rewrite(s.start, func(_ rune, part string) string {
			if isOneTerm(part) || isBase && isName(part) {
				return part
			}
			return "(" + part + ")"
		})
	}
	if s.formula.between != "" {
		r.block.keepApart()
	}
}

// writeSymbols writes the text of an element of MathML. White space between elements means nothing there.
func (r *reader) writeSymbols(written string) {
	symbols := text.Sanitize(written) // its invisible operators would hide the character before them
	if r.innermost().name == "mtext" {
		r.block.keepApart()
		r.block.write(symbols)
		r.block.keepApart()
		return
	}
	symbols = strings.Trim(symbols, spaces)
	first, size := utf8.DecodeRuneInString(symbols)
	isWord := size < len(symbols) && isName(symbols)
	if isWord || unicode.IsDigit(first) {
		r.block.keepApart()
	}
	r.block.write(symbols)
	if isWord {
		r.block.keepApart()
	}
}

func isName(part string) bool { return strings.TrimFunc(part, unicode.IsLetter) == "" }

// isOneTerm is true of a symbol, a number, and whatever is in one pair of brackets.
func isOneTerm(part string) bool {
	if utf8.RuneCountInString(part) == 1 || isNumber(part) {
		return true
	}
	depth := 0
	for at, r := range part {
		switch r {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth == 0 {
			return at == len(part)-1
		}
	}
	return false
}
