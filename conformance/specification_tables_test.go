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
	"github.com/gophermcp/gopher-mcp/conformance/specs"
)

var update = flag.Bool("update", false, "rewrite the generated tables in docs/specification")

// generatedTable is a table's name and its rows, between two comments.
var generatedTable = regexp.MustCompile(`(?s)<!-- table: (\S+) -->\n(.*?)<!-- end -->`)

var tables = map[string]func() string{
	"base-settings": baseSettingsTable,
	"item-types":    itemTypesTable,
	"signatures":    signaturesTable,
	"languages":     languagesTable,
	"ai-agents":     func() string { return codeList(specs.AIAgents) + ".\n" },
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
			if name != "INVALID_STATUS" && !strings.Contains(text.String(), "`"+name+"`") {
				t.Errorf("no page of %s says when to return %s", level, name)
			}
		}
	}
}

func baseSettingsTable() string {
	table := header("Variable", "Value")
	for _, setting := range target.Base().Environ() {
		name, value, _ := strings.Cut(setting, "=")
		table += row("`"+name+"`", "`"+value+"`")
	}
	return table
}

func itemTypesTable() string {
	each := func(types string) string { return codeList(strings.Split(types, "")) }
	return header("Types", "Result") +
		row(each(specs.ItemTypes.Menu), "[`menu`](#menu-lines)") +
		row(each(specs.ItemTypes.Binary), "[`binary`](#binaries)") +
		row(each(specs.ItemTypes.NotFetchable), "The error `NOT_FETCHABLE`") +
		row("Any other", "[`text`](#texts)")
}

func signaturesTable() string {
	table := header("Starts with", "Media type")
	for _, signature := range specs.Signatures {
		table += row(signature.Start, "`"+signature.MediaType+"`")
	}
	return table
}

func languagesTable() string {
	table := header("Name", "`language`")
	var plain []string
	for _, names := range specs.Languages {
		if len(names) == 1 {
			plain = append(plain, names[0])
		} else {
			table += row(codeList(names), codeList(names[:1]))
		}
	}
	return table + row(codeList(plain), "That name")
}

func header(left, right string) string {
	return row(left, right) + "|---|---|\n"
}

func row(left, right string) string {
	return "| " + left + " | " + right + " |\n"
}

func codeList(words []string) string {
	return "`" + strings.Join(words, "`, `") + "`"
}
