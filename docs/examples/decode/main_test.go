package main

import (
	"fmt"
	"strings"
)

func Example() {
	for _, result := range []string{
		`{"kind":"page","url":"gemini://example.org/","title":"Home","text":"# Home\n","total_chars":7}`,
		`{"kind":"error","error":{"code":"DNS_ERROR","message":"No such name."},"request_info":{}}`,
		`{"kind":"menu"}`,
		`{}`,
	} {
		if err := describe(strings.NewReader(result)); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// "Home" has 7 characters
	// DNS_ERROR: No such name.
	// model: ReadResult cannot have the kind "menu"
	// model: ReadResult has no kind
}
