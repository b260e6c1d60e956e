package conformance_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/internal/verdict"
	"github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var update = flag.Bool("update", false, "rewrite the generated tables in docs/specification")

// generatedTable matches a table between its two comments, and captures its name.
var generatedTable = regexp.MustCompile(`(?s)<!-- table: (\S+) -->\n.*?<!-- end -->`)

var tables = map[string]func() string{
	"base-settings": baseSettingsTable,
	"item-types":    itemTypesTable,
	"signatures":    signaturesTable,
	"languages":     languagesTable,
	"ai-agents":     func() string { return asCode(kit.AIAgents...) + ".\n" },
}

func TestTheSpecificationsTablesAreThoseOfTheSpecs(t *testing.T) {
	g := NewWithT(t)
	var printed []string
	for _, page := range everyPage(t) {
		written := readPage(t, page)
		fresh := generatedTable.ReplaceAllStringFunc(written, func(block string) string {
			name := generatedTable.FindStringSubmatch(block)[1]
			g.Expect(tables).To(HaveKey(name), page)
			printed = append(printed, name)
			return fmt.Sprintf("<!-- table: %s -->\n\n%s\n<!-- end -->", name, tables[name]())
		})
		if *update {
			g.Expect(os.WriteFile(filepath.Join("..", page), []byte(fresh), 0o644)).To(Succeed())
		} else if fresh != written {
			t.Errorf("%s is stale: run go test ./conformance -run Tables -update", page)
		}
	}
	g.Expect(printed).To(ConsistOf(slices.Collect(maps.Keys(tables))))
}

func TestTheSpecificationNamesEveryErrorCodeOfItsLevels(t *testing.T) {
	g := NewWithT(t)
	var code struct {
		Levels map[verdict.Level][]string `json:"x-levels"`
	}
	g.Expect(json.Unmarshal([]byte(readPage(t, "schema/common/code.json")), &code)).To(Succeed())
	for _, level := range specifiedLevels {
		var text strings.Builder
		for _, page := range pagesIn(t, string(level)) {
			text.WriteString(readPage(t, page))
		}
		g.Expect(code.Levels[level]).NotTo(BeEmpty())
		for _, name := range code.Levels[level] {
			// INVALID_STATUS is only ever accepted: PROTOCOL_ERROR covers its case.
			if name != "INVALID_STATUS" && !strings.Contains(text.String(), asCode(name)) {
				t.Errorf("no page of %s says when to return %s", level, name)
			}
		}
	}
}

func baseSettingsTable() string {
	var rows []row
	for _, setting := range target.Base().Environ() {
		name, value, _ := strings.Cut(setting, "=")
		rows = append(rows, row{asCode(name), asCode(value)})
	}
	return table(row{"Variable", "Value"}, rows)
}

func itemTypesTable() string {
	each := func(types string) string { return asCode(strings.Split(types, "")...) }
	return table(row{"Types", "Result"}, []row{
		{each(kit.ItemTypes.Menu), "[`menu`](#menu-lines)"},
		{each(kit.ItemTypes.Binary), "[`binary`](#binaries)"},
		{each(kit.ItemTypes.NotFetchable), "The error `NOT_FETCHABLE`"},
		{"Any other", "[`text`](#texts)"},
	})
}

func signaturesTable() string {
	var rows []row
	for _, signature := range kit.Signatures {
		rows = append(rows, row{signature.Start, asCode(signature.MediaType)})
	}
	return table(row{"Starts with", "Media type"}, rows)
}

func languagesTable() string {
	var rows []row
	var withOneName []string
	for _, names := range kit.Languages {
		if len(names) == 1 {
			withOneName = append(withOneName, names[0])
		} else {
			rows = append(rows, row{asCode(names...), asCode(names[0])})
		}
	}
	rows = append(rows, row{asCode(withOneName...), "That name"})
	return table(row{"Name", "`language`"}, rows)
}

type row struct{ left, right string }

func table(header row, rows []row) string {
	var text strings.Builder
	fmt.Fprintf(&text, "| %s | %s |\n|---|---|\n", header.left, header.right)
	for _, r := range rows {
		fmt.Fprintf(&text, "| %s | %s |\n", r.left, r.right)
	}
	return text.String()
}

// asCode puts each of words in backticks, with commas between.
func asCode(words ...string) string {
	return "`" + strings.Join(words, "`, `") + "`"
}
