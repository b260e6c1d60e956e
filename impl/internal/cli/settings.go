package cli

import (
	"cmp"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/gen/runtime/env"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
)

type settingsCommand struct{}

// Run lists what the user has set, and then the defaults.
func (settingsCommand) Run(s *setup) error {
	var set, defaults []model.Setting
	for _, variable := range s.Settings.Variables() {
		from := s.sources.of(variable.Name).name
		setting := model.Setting{Name: variable.Name, Value: shownValue(variable), From: cmp.Or(from, "default")}
		if from != "" {
			set = append(set, setting)
		} else {
			defaults = append(defaults, setting)
		}
	}
	all := slices.Concat(set, defaults)
	if !s.json {
		nameSettingsFiles()
	}
	rows := [][]string{{"NAME", "VALUE", "FROM"}}
	for _, setting := range all {
		rows = append(rows, []string{setting.Name, setting.Value, setting.From})
	}
	return s.printTable(all, rows)
}

func nameSettingsFiles() {
	for _, path := range jsonfile.SettingsFiles() {
		if _, err := os.Stat(path); err != nil {
			path += " (not there)"
		}
		fmt.Fprintln(os.Stderr, "settings file:", path)
	}
}

// shownValue writes a value as a user would set it.
func shownValue(variable env.Variable) string {
	value := reflect.ValueOf(variable.Field).Elem()
	if variable.IsSecret && !value.IsZero() {
		return "(hidden)"
	}
	if value.Kind() != reflect.Slice {
		return fmt.Sprint(value)
	}
	var entries []string
	for _, entry := range value.Seq2() {
		entries = append(entries, fmt.Sprint(entry))
	}
	return strings.Join(entries, ",")
}
