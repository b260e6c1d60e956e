package gopher

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

func TestAColourBeforeTheTypeIsPassedOver(t *testing.T) {
	items := gophermap.Parser{Root: func(string, int) string { return "gopher://h" }}
	if got, want := items.Parse("\x1b[1m\x1b[31m0Red\x1b[0m\t/a\th\t70"), items.Parse("0Red\t/a\th\t70"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for line, want := range map[string]string{"\x1b[1mimportant": "important", "\x1b[32mAll green\t\tx\t0": "All green"} {
		if got := items.Parse(line); got.Title != want || got.URL != "" {
			t.Errorf("%q gives %+v", line, got)
		}
	}
	if words, refused := refusal([]byte("\x1b[31m3Not found\t\tx\t1\r\n"), true); !refused || words != "Not found" {
		t.Errorf("a coloured refusal gives %q", words)
	}
}

func FuzzURL(f *testing.F) {
	for _, seed := range []string{"/1/a?b", "/7/s?q", "/7/s?%09q%09+", "/%3F", "/\xc3%A9", "/0%0D%0A", "?x", "/é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, path string) {
		u, err := ParseURL(uri.Gopher, "gopher://h"+path)
		if err != nil {
			return
		}
		if line := strings.TrimSuffix(u.wire(), "\r\n"); strings.ContainsAny(line, "\r\n") {
			t.Errorf("%q is more than one line", line)
		}
		if again, err := ParseURL(uri.Gopher, u.String()); len(u.String()) <= uri.Gopher.MaxBytes && (err != nil || again.wire() != u.wire() || again.Type != u.Type) {
			t.Errorf("%q does not name the same item: %v", u.String(), err)
		}
	})
}

func FuzzMenu(f *testing.F) {
	f.Add("iA\t\t\t\r\n==: x\n3no\t\th\t1\r0T\t/caf\xe9?#\th\t70\t+\r\nhW\tURL:https://o\t\t\n\x1b[1mB\t\th\t70\n.\r\nrest")
	f.Fuzz(func(t *testing.T, reply string) {
		refusal([]byte(reply), true)
		_ = unframe(reply)
		items := gophermap.Parser{Root: func(string, int) string { return "gopher://h" }}
		for _, line := range gophermap.Lines(reply) {
			item := items.Parse(line)
			if all := string(item.Type) + item.Title + item.Selector + item.Host + item.URL; all != text.SanitizeField(all) || len([]rune(item.Type)) != 1 {
				t.Errorf("%+v is not clean", item)
			}
			if u, err := ParseURL(uri.Gopher, item.URL); err == nil && !strings.HasPrefix(item.Selector, "URL:") && u.Selector != strings.Split(line, "\t")[1] {
				t.Errorf("%q sends %q", line, u.Selector)
			}
		}
	})
}

// Where a reply ends must not depend on how it was split into packets.
func FuzzTerminator(f *testing.F) {
	f.Add("iA\r\n..\r\n . \r\nrest", uint8(3))
	f.Add("a\r.\rb", uint8(1))
	f.Fuzz(func(t *testing.T, reply string, size uint8) {
		end := func(chunk int) (length int) {
			reader := bodyReader{framing: menuFraming}
			for length < len(reply) && !reader.ended {
				length += reader.scan([]byte(reply[length:min(length+chunk, len(reply))]))
			}
			return length
		}
		count := func(menu string) (lines int) {
			for range gophermap.Lines(menu) {
				lines++
			}
			return lines
		}
		if whole, split := end(len(reply)), end(int(size)+1); whole != split || count(reply[:whole]) != count(reply) {
			t.Errorf("it ends at %d whole and at %d in pieces", whole, split)
		}
	})
}
