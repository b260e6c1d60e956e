package flat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Text returns a valid JSON scalar as text: a string without its quotes, and a number or boolean as written.
func Text(value json.RawMessage) (text string, err error) {
	switch value[0] {
	case '"':
		err = json.Unmarshal(value, &text)
		return text, err
	case '{', '[', 'n':
		return "", errors.New("must be a string, a number or a boolean")
	}
	return string(value), nil
}

// IsArray reports whether data is a valid JSON array.
func IsArray(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) && json.Valid(data)
}

// Entries returns each entry of a valid JSON array as text. It stops reading as soon as there are more than most.
func Entries(array json.RawMessage, most int) ([]string, error) {
	decoder := json.NewDecoder(bytes.NewReader(array))
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	var entries []string
	for decoder.More() {
		if len(entries) == most {
			return nil, fmt.Errorf("must have at most %d entries", most)
		}
		var entry json.RawMessage
		if err := decoder.Decode(&entry); err != nil {
			return nil, err
		}
		text, err := Text(entry)
		if err != nil {
			return nil, fmt.Errorf("entry %d %w", len(entries)+1, err)
		}
		entries = append(entries, text)
	}
	return entries, nil
}
