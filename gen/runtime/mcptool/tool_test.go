package mcptool

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/gen/runtime/flat"
)

type order struct {
	Name   string
	Note   *string
	Cups   int
	Hot    bool
	Size   string
	Extras []string
}

var tea = Tool[order]{Arguments: func(in *order) []Argument {
	in.Cups = 2
	nothing := []string{"", "null"}
	return []Argument{
		{Name: "name", Field: &in.Name, IsRequired: true, Absent: []string{""}},
		{Name: "note", Field: &in.Note},
		{Name: "cups", Field: &in.Cups, Absent: nothing, Rule: flat.Rule{Minimum: new(1.0)}},
		{Name: "hot", Field: &in.Hot, Absent: nothing},
		{Name: "size", Field: &in.Size, Absent: nothing, Rule: flat.Rule{Enum: []string{"cup", "pot"}}},
		{Name: "extras", Field: &in.Extras, Absent: nothing},
	}
}}

func TestEachSpellingWithOnePlainReadingIsTaken(t *testing.T) {
	for _, c := range []struct {
		field     string
		want      any
		spellings []string
	}{
		{"Cups", 10, []string{`10`, `10.0`, `1e1`, `"10"`, `" 10 "`, `"10.0"`, `-1,"cups":10`}},
		{"Cups", 2, []string{`null`, `""`, `"null"`, `"NULL"`, `-1,"cups":null`}},
		{"Cups", math.MaxInt, []string{strconv.Itoa(math.MaxInt)}},
		{"Hot", true, []string{`true`, `"true"`, `"True"`, `1`, `"1"`, `"yes"`}},
		{"Hot", false, []string{`false`, `"false"`, `0`, `""`}},
		{"Size", "pot", []string{`"pot"`, `"POT"`, `" Pot"`}},
		{"Name", "1.10", []string{`"1.10"`, `1.10`}},
		{"Name", "null", []string{`"null"`}},
		{"Name", `["a"]`, []string{`"[\"a\"]"`}},
		{"Note", new(""), []string{`""`}},
		{"Note", (*string)(nil), []string{`null`}},
		{"Extras", []string{"a,b"}, []string{`["a,b"]`, `"a,b"`, `"[\"a,b\"]"`, `" [ \"a,b\" ]\n"`}},
		{"Extras", []string{"", "7"}, []string{`["", 7]`}},
		{"Extras", []string{"[a"}, []string{`"[a"`}},
		{"Extras", []string{}, []string{`[]`, `"[]"`}},
	} {
		for _, spelling := range c.spellings {
			object := fmt.Sprintf(`{"name":"a",%q: %s}`, strings.ToLower(c.field), spelling)
			for _, raw := range []string{object, strconv.Quote(object)} {
				in, err := tea.Decode([]byte(raw))
				got := reflect.ValueOf(in).FieldByName(c.field).Interface()
				if err != nil || !reflect.DeepEqual(got, c.want) {
					t.Errorf("%s gives %#v, %v", raw, got, err)
				}
			}
		}
	}
}

func TestRefusalsNameTheArgumentAndNotItsValue(t *testing.T) {
	for raw, want := range map[string]ArgumentError{
		`[]`:                             "the arguments must be a JSON object",
		`"{\"name\":"`:                   "the arguments must be a JSON object",
		``:                               "name: must be given",
		`null`:                           "name: must be given",
		`{"name":""}`:                    "name: must be given",
		`{"name":{}}`:                    "name: must be a single value",
		`{"name":["a"]}`:                 "name: must be a single value",
		`{"cups":0}`:                     "name: must be given; cups: must be at least 1",
		`{"name":"a","cups":1.5}`:        "cups: must be a whole number",
		`{"name":"a","cups":"ten"}`:      "cups: must be a number",
		`{"name":"a","cups":"NaN"}`:      "cups: must be a number",
		`{"name":"a","cups":true}`:       "cups: must be a number",
		`{"name":"a","cups":1e30}`:       "cups: is too large a number",
		`{"name":"a","cups":1e999}`:      "cups: is too large a number",
		`{"name":"a","hot":"maybe"}`:     "hot: must be true or false",
		`{"name":"a","hot":[]}`:          "hot: must be a single value",
		`{"name":"a","size":"secret"}`:   "size: must be one of cup, pot",
		`{"name":"a","extras":{}}`:       "extras: must be a list",
		`{"name":"a","extras":[1,null]}`: "extras: entry 2 must be a string, a number or a boolean",
	} {
		if _, err := tea.Decode([]byte(raw)); fmt.Sprint(err) != string(want) {
			t.Errorf("%s gives %v", raw, err)
		}
	}
}

func TestUnknownArgumentsAreNamedEvenInARefusal(t *testing.T) {
	_, ignored, err := tea.decode([]byte(`{"NAME":"a","id":{"cups":0},"id":null}`))
	if err == nil || !slices.Equal(ignored, []string{"NAME", "id"}) {
		t.Errorf("got %q, %v", ignored, err)
	}
}

func TestHugeListIsRefusedInLittleMemory(t *testing.T) {
	raw := []byte(`{"name":"a","extras":[` + strings.Repeat("1,", 1_000_000) + `1]}`)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := tea.Decode(raw)
	runtime.ReadMemStats(&after)
	if fmt.Sprint(err) != "extras: must have at most 1000 entries" {
		t.Errorf("got %v", err)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8*uint64(len(raw)) {
		t.Errorf("%d bytes of arguments took %d", len(raw), allocated)
	}
}
