package library

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/match/token"
)

// unindex takes the words of some copies out of the index, in the quicker of two ways.
func (t *tx) unindex(ids []int64) error {
	const (
		longPage = 100_000 // bytes, past which a page has few new words
		few      = 200_000
		slower   = 1000 // how many bytes of the file can be rewritten in the time that erasing one takes
	)
	list, _ := json.Marshal(ids) // numbers cannot fail
	var bytes, work int64
	err := t.row(`SELECT sum(bytes), sum(min(bytes, ?)) FROM pages WHERE id IN (SELECT value FROM json_each(?))`,
		longPage, string(list)).Scan(&bytes, &work)
	if err != nil {
		return err
	}
	used, err := t.usedBytes()
	if err != nil {
		return err
	}
	if work > few+used/slower {
		return t.rewriteIndexWithout(ids)
	}
	if err := t.erase(ids); err != nil {
		return err
	}
	return t.exec(`UPDATE removed SET bytes = bytes + ?`, bytes)
}

// erase takes each word out of the block that holds it.
func (t *tx) erase(ids []int64) error {
	erased := map[string]bool{}
	for _, id := range slices.Sorted(slices.Values(ids)) {
		tokens, err := t.deleteTokens(id)
		if err != nil {
			return err
		}
		for each := range tokens.All() {
			if !erased[each] {
				erased[strings.Clone(each)] = true
			}
		}
	}
	return t.replaceStaleKeys(slices.Sorted(maps.Keys(erased)))
}

// deleteTokens is quickest in the order of the IDs, since FTS5 writes whenever one is lower than the last.
func (t *tx) deleteTokens(id int64) (token.Columns, error) {
	text, err := t.text(id)
	if err != nil {
		return token.Columns{}, err
	}
	tokens := token.OfPage(t.caller, text.Document, text.Names)
	leaveRoomFor(tokens)
	err = t.exec(`INSERT INTO words (words, rowid, names, prose, listings) VALUES ('delete', ?, ?, ?, ?)`,
		id, tokens.Names, tokens.Prose, tokens.Listings)
	return tokens, err
}
