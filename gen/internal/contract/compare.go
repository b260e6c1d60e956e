package contract

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/internal/ir"
)

// The keywords that limit which values are valid.
var (
	lowerBounds = []string{"minimum", "exclusiveMinimum", "minLength", "minItems"}
	upperBounds = []string{"maximum", "maxLength", "maxItems"}
	forms       = []string{"pattern", "const"}
)

// Breaks lists, as "place: what happened", each way in which current breaks a program that was written for released.
// Such a program may be a caller or, at the levels core and standard, another server.
func Breaks(released, current Contract) []string {
	var breaks []string
	for _, name := range keysOf(released, current) {
		before, wasThere := released[name]
		after, isThere := current[name]
		var problems []string
		switch {
		case wasThere && isThere:
			problems = changes(before, after)
		case wasThere && current.hasHolderOf(name):
			problems = []string{"removed"}
		case isThere && released.hasHolderOf(name):
			problems = addition(after)
		}
		for _, problem := range problems {
			breaks = append(breaks, name+": "+problem)
		}
	}
	return breaks
}

// hasHolderOf keeps a type that came or went to one finding, without another for each of its parts.
func (c Contract) hasHolderOf(name string) bool {
	end := strings.LastIndexAny(name, ".[")
	if value := strings.Index(name, "="); value >= 0 {
		end = value
	}
	if end < 0 {
		return true
	}
	_, has := c[name[:end]]
	return has
}

func addition(place Place) []string {
	switch {
	case place.level() < ir.Extended:
		return []string{"added to " + place.Level}
	case place.In && place.Required:
		return []string{"added as required"}
	}
	return nil
}

func changes(before, after Place) []string {
	var problems []string
	report := func(what, was, is string) {
		problems = append(problems, fmt.Sprintf("%s changed from %s to %s", what, cmp.Or(was, "none"), cmp.Or(is, "none")))
	}
	// What other servers implement can move in neither direction.
	isShared := before.level() < ir.Extended
	mayWiden := !before.Out && !isShared
	mayNarrow := !before.In && !isShared

	if before.Level != after.Level {
		report("level", before.Level, after.Level)
	}
	if before.Type != after.Type {
		report("type", before.Type, after.Type)
	}
	// A member that becomes required is no safe narrowing, since its Go type changes.
	if before.Required != after.Required && (after.Required || !mayWiden) {
		report("required", strconv.FormatBool(before.Required), strconv.FormatBool(after.Required))
	}
	for _, keyword := range keysOf(before.Rules, after.Rules) {
		was := canonical(before.Rules[keyword])
		is := canonical(after.Rules[keyword])
		isSafe := mayWiden && widens(keyword, was, is) || mayNarrow && widens(keyword, is, was)
		if was != is && !isSafe {
			report(keyword, was, is)
		}
	}
	return problems
}

// widens reports whether every value that met a keyword still does. An empty string stands for no keyword.
func widens(keyword, was, is string) bool {
	switch {
	case is == "":
		return slices.Contains(slices.Concat(lowerBounds, upperBounds, forms), keyword)
	case was == "":
		return false
	case slices.Contains(lowerBounds, keyword):
		return number(is) < number(was)
	case slices.Contains(upperBounds, keyword):
		return number(is) > number(was)
	}
	return false
}

// canonical gives 30 and 30.0 one spelling, and no keyword none.
func canonical(rule json.RawMessage) string {
	var value any
	if json.Unmarshal(rule, &value) != nil {
		return ""
	}
	text, _ := json.Marshal(value) // it was just decoded
	return string(text)
}

func number(bound string) float64 {
	value, _ := strconv.ParseFloat(bound, 64) // JSON Schema has no other bounds
	return value
}

func keysOf[Value any](a, b map[string]Value) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
