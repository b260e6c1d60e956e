package library

import (
	"bytes"
	"compress/flate"
	"database/sql"
	"errors"
	"io"
	"iter"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// A page is stored and indexed in passages, so that a query reads little of it however long it is.
const (
	passageBytes = 8192
	// A passage goes on into the next, so that a phrase is found across the cut. No query is longer.
	overlapBytes = 512
)

type passage struct {
	text      string
	ownBytes  int // the rest of text is the start of the next passage
	firstChar int // where it starts in its page
}

// passagesOf cuts a text after a paragraph, a line or a word, whichever it can.
func passagesOf(whole string) iter.Seq[passage] {
	return func(yield func(passage) bool) {
		firstChar := 0
		for whole != "" {
			own := len(whole)
			if own > passageBytes+overlapBytes {
				own = lastBreak(text.Prefix(whole, passageBytes), "\n\n", "\n", " ")
			}
			overlap := whole[own:]
			if len(overlap) > overlapBytes {
				overlap = overlap[:lastBreak(text.Prefix(overlap, overlapBytes), "\n", " ")]
			}
			if !yield(passage{whole[:own+len(overlap)], own, firstChar}) {
				return
			}
			firstChar += utf8.RuneCountInString(whole[:own])
			whole = whole[own:]
		}
	}
}

// lastBreak returns the end of the last separator, of the first kind that the second half of part has.
func lastBreak(part string, separators ...string) int {
	half := len(part) / 2
	for _, separator := range separators {
		if at := strings.LastIndex(part[half:], separator); at >= 0 {
			return half + at + len(separator)
		}
	}
	return len(part)
}

var deflaters = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, flate.DefaultCompression) // it fails only for an unknown level
	return writer
}}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func deflate(plain string) []byte {
	writer := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(writer)
	var deflated bytes.Buffer
	writer.Reset(&deflated)
	_, _ = io.WriteString(writer, plain) // writing to memory cannot fail
	_ = writer.Close()
	return deflated.Bytes()
}

func inflate(deflated []byte) (string, error) {
	reader := inflaters.Get().(io.Reader)
	defer inflaters.Put(reader)
	if err := reader.(flate.Resetter).Reset(bytes.NewReader(deflated), nil); err != nil {
		return "", err
	}
	var plain bytes.Buffer
	plain.Grow(passageBytes + overlapBytes + bytes.MinRead)
	_, err := plain.ReadFrom(reader)
	return plain.String(), err
}

func (t *tx) passage(id int64) (p passage, err error) {
	var deflated []byte
	err = t.row(`SELECT first_char, own_bytes, deflated FROM passages WHERE id = ?`, id).
		Scan(&p.firstChar, &p.ownBytes, &deflated)
	if errors.Is(err, sql.ErrNoRows) {
		return p, ErrDamaged
	}
	if err != nil {
		return p, err
	}
	p.text, err = inflate(deflated)
	if err != nil || p.ownBytes < 0 || p.ownBytes > len(p.text) || !utf8.ValidString(p.text) {
		return p, ErrDamaged
	}
	return p, nil
}
