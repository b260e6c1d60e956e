package lower

import (
	"go/token"
	"slices"
	"strings"
	"unicode"

	"github.com/gophermcp/gopher-mcp/gen/internal/load"
)

var initialisms = []string{"AI", "CA", "DNS", "HTTP", "ID", "JSON", "MCP", "MIME", "TLS", "TOFU", "TTL", "URL"}

// supportNames are declared by the code that accompanies the types.
var supportNames = []string{
	"Instant", "InstantOf", "Nullable", "NullableOf", "KindError", "Value", "AppendString", "TestExamples",
	"Defaults", "Load",
	"Handler", "Binding", "Register",
}

// goName turns next_url, NEXT_URL or nextUrl into NextURL.
func goName(wire string) string {
	var name strings.Builder
	for _, word := range words(wire) {
		upper := strings.ToUpper(word)
		switch plural := strings.TrimSuffix(upper, "S"); {
		case slices.Contains(initialisms, upper):
			name.WriteString(upper)
		case slices.Contains(initialisms, plural):
			name.WriteString(plural + "s")
		default:
			letters := []rune(strings.ToLower(word))
			name.WriteString(string(unicode.ToUpper(letters[0])) + string(letters[1:]))
		}
	}
	return name.String()
}

func words(wire string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range wire {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isGoName(name string) bool { return token.IsIdentifier(name) && token.IsExported(name) }

// claim reserves a package-level Go name.
func (l *lowerer) claim(name string, at *load.Node) {
	switch owner := l.names[name]; {
	case !isGoName(name):
		l.fail(at, "%q must be an exported Go name", name)
	case slices.Contains(supportNames, name):
		l.fail(at, "the name %s is reserved", name)
	case owner != nil:
		l.fail(at, "the name %s is taken by %s#%s", name, owner.File, owner.Pointer)
	}
	l.names[name] = at
}
