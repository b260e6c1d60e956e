package main

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	_ "modernc.org/sqlite"
)

// plainIndex is FTS5 as it comes: the porter tokenizer, words joined by OR, bm25, and ten snippets of 64 tokens.
type plainIndex struct {
	site *site
	db   *sql.DB
}

func indexPlainly(s *site) (*plainIndex, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // each would be a database of its own
	if _, err := db.Exec(`CREATE VIRTUAL TABLE files USING fts5 (name UNINDEXED, text, tokenize = porter)`); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(s.texts)) {
		if _, err := db.Exec(`INSERT INTO files VALUES (?, ?)`, name, s.texts[name]); err != nil {
			return nil, err
		}
	}
	return &plainIndex{s, db}, nil
}

func (p *plainIndex) ask(ctx context.Context, query string) (got result, err error) {
	words := strings.FieldsFunc(query, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	rows, err := p.db.QueryContext(ctx,
		`SELECT name, snippet(files, 1, '', '', '…', 64) FROM files(?) ORDER BY rank LIMIT 10`,
		`"`+strings.Join(words, `" OR "`)+`"`)
	if err != nil {
		return got, err
	}
	defer rows.Close()
	for rows.Next() {
		var name, snippet string
		if err := rows.Scan(&name, &snippet); err != nil {
			return got, err
		}
		if got.first == "" {
			got.first = name
		}
		got.text += fmt.Sprintf("=> %s\n%s\n", p.site.server.URL("/"+name), strings.Join(strings.Fields(snippet), " "))
	}
	return got, rows.Err()
}
