package contract

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// The files, from the root of the module.
const (
	ReleasedFile  = "gen/released/contract.json"
	BreaksFile    = "gen/released/breaks.txt"
	ChangelogFile = "docs/changelog.md"
)

const breaksHeader = `# The deliberate breaks since the last release, one a line:
#   what go run ./gen -check reports | words of its entry under "Unreleased" in docs/changelog.md
`

// Check fails unless the breaks of the last release's contract are exactly those that are listed and announced.
func Check(module fs.FS, current Contract) error {
	encoded, err := fs.ReadFile(module, ReleasedFile)
	if err != nil {
		return err
	}
	var released Contract
	if err := json.Unmarshal(encoded, &released); err != nil {
		return fmt.Errorf("%s: %w", ReleasedFile, err)
	}
	list, err := fs.ReadFile(module, BreaksFile)
	if err != nil {
		return err
	}
	changelog, err := fs.ReadFile(module, ChangelogFile)
	if err != nil {
		return err
	}

	breaks := Breaks(released, current)
	listed, err := readList(string(list), breaks, unreleased(string(changelog)))
	unlisted := slices.DeleteFunc(breaks, func(found string) bool { return slices.Contains(listed, found) })
	if len(unlisted) == 0 {
		return err
	}
	const advice = "Mark an addition as extended. List a deliberate break in " + BreaksFile + "."
	return errors.Join(err, fmt.Errorf("the schemas break the last release:\n  %s\n%s", strings.Join(unlisted, "\n  "), advice))
}

// readList returns the listed breaks, and an error for each that is not a break or has no entry in the changelog.
func readList(list string, breaks []string, changelog string) (listed []string, err error) {
	for i, line := range strings.Split(strings.TrimPrefix(list, "\ufeff"), "\n") {
		line = singleSpaced(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		finding, entry, _ := strings.Cut(line, " | ")
		listed = append(listed, finding)
		switch {
		case !slices.Contains(breaks, finding):
			err = errors.Join(err, fmt.Errorf("%s:%d: the check does not report %q", BreaksFile, i+1, finding))
		case entry == "" || !strings.Contains(changelog, entry):
			const problem = `%s:%d: after " | ", quote words of its entry under "Unreleased" in %s`
			err = errors.Join(err, fmt.Errorf(problem, BreaksFile, i+1, ChangelogFile))
		}
	}
	return listed, err
}

func unreleased(changelog string) string {
	_, section, _ := strings.Cut(changelog, "\n## Unreleased")
	section, _, _ = strings.Cut(section, "\n## ")
	return singleSpaced(section)
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// Renewed returns the files that make current the released contract.
func Renewed(current Contract) map[string][]byte {
	return map[string][]byte{ReleasedFile: current.Encode(), BreaksFile: []byte(breaksHeader)}
}
