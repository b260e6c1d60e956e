package spartan

import (
	"strconv"
	"strings"
	"testing"
)

func FuzzRequest(f *testing.F) {
	f.Add("spartan://anon@[::1]:3000/a b/é?old#f", "two\r\nlines")
	f.Fuzz(func(t *testing.T, url, input string) {
		r, err := Open(url, &input)
		if err != nil {
			return
		}
		line, data, _ := strings.Cut(r.Wire, "\r\n")
		if fields := strings.Fields(line); len(fields) != 3 || fields[1][0] != '/' || fields[2] != strconv.Itoa(len(input)) || data != input {
			t.Errorf("%q is not one request", r.Wire)
		}
	})
}
