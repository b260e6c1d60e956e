package doc

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// layout is all of a text Document but its text. The library stores it, so its members keep their names.
type layout struct {
	Title          string `json:"title,omitempty"`
	MarkedUp       bool   `json:"marked_up,omitempty"`
	CharsetAssumed bool   `json:"charset_assumed,omitempty"`
	Note           string `json:"note,omitempty"`
	Headings       []byte `json:"headings,omitempty"`
	Links          []byte `json:"links,omitempty"`
}

// Layout returns what Restore needs beside the document's URL and text.
func (d *Document) Layout() string {
	encoded, _ := json.Marshal(layout{ // these types cannot fail
		Title:          d.title,
		MarkedUp:       d.markedUp,
		CharsetAssumed: d.CharsetAssumed,
		Note:           d.Note,
		Headings:       packed(d.headings),
		Links:          packed(d.links),
	})
	return string(encoded)
}

// Restore returns a document that was stored. It fails if the layout is not that of the text.
func Restore(url, all, encoded string) (*Document, error) {
	var l layout
	if err := json.Unmarshal([]byte(encoded), &l); err != nil {
		return nil, err
	}
	headings := unpacked(l.Headings)
	links := unpacked(l.Links)
	isOutside := func(at int32) bool { return at < 0 || int(at) >= len(all) }
	isNoLink := func(at int32) bool { return isOutside(at) || !startsLink(all[at:]) }
	if slices.ContainsFunc(headings, isOutside) || slices.ContainsFunc(links, isNoLink) {
		return nil, errors.New("the layout does not fit the text")
	}
	return &Document{
		Key:            url,
		URL:            url,
		Text:           text.NewText(all),
		CharsetAssumed: l.CharsetAssumed,
		Note:           l.Note,
		title:          l.Title,
		markedUp:       l.MarkedUp,
		headings:       headings,
		links:          links,
	}, nil
}

// packed writes positions as the steps between them, which mostly take one byte.
func packed(positions []int32) (steps []byte) {
	var last int32
	for _, at := range positions {
		steps = binary.AppendUvarint(steps, uint64(at-last))
		last = at
	}
	return steps
}

func unpacked(steps []byte) (positions []int32) {
	var at int32
	for step, size := binary.Uvarint(steps); size > 0; step, size = binary.Uvarint(steps) {
		at += int32(step)
		positions = append(positions, at)
		steps = steps[size:]
	}
	return positions
}

func startsLink(line string) bool {
	return strings.HasPrefix(line, LinkMarker+" ") || strings.HasPrefix(line, PromptMarker+" ")
}
