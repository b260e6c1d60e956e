package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/plaintext"
)

var plain = plaintext.Writer{Word: word, ForPerson: true}

// print writes a result as JSON, or its form: the content to stdout and our remarks to stderr.
func (s *setup) print(result any, form *plaintext.Form) error {
	if s.json {
		return printJSON(result)
	}
	printRemarks(form.Ours())
	return printPage(form.Theirs())
}

// printChange writes a result that has no content: as JSON, or else as these remarks.
func (s *setup) printChange(result any, remarks string) error {
	if s.json {
		return printJSON(result)
	}
	printRemarks(remarks + "\n")
	return nil
}

func printPage(page string) error {
	_, err := fmt.Print(wrapPage(text.Sanitize(page), widthOf(os.Stdout)))
	return err
}

func printRemarks(remarks string) { fmt.Fprint(os.Stderr, wrapRemarks(remarks, widthOf(os.Stderr))) }

func complain(format string, args ...any) {
	printRemarks("gopher-mcp: " + text.SanitizeField(fmt.Sprintf(format, args...)) + "\n")
}

// printFailure is for an answer that is not content. It fails the command, and only JSON goes to stdout.
func (s *setup) printFailure(result model.ReadResult) error {
	if s.json {
		return cmp.Or(printJSON(result), errReported)
	}
	lines := failureOf(result)
	complain("%s", lines[0])
	for _, line := range lines[1:] {
		printRemarks("  " + text.SanitizeField(line) + "\n")
	}
	return errReported
}

func (s *setup) printRead(result model.ReadResult) error {
	if failureOf(result) != nil {
		return s.printFailure(result)
	}
	return s.print(result, plain.ReadResult(result))
}

func printJSON(result any) error { return budget.Encode(os.Stdout, result) }

// printTable writes a result as JSON, or else as these rows.
func (s *setup) printTable(result any, rows [][]string) error {
	if s.json {
		return printJSON(result)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = text.SanitizeField(cell)
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}
