package date_test

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
)

func TestDateOfPost(t *testing.T) {
	for _, test := range []struct{ label, url, opening, want string }{
		{"2024-03-14 10:00 Tea", "gemini://h/2020-01-01.gmi", "2019-01-01", "2024-03-14"},
		{"Tea", "gopher://h/0/20240314-tea.txt", "2019-01-01", "2024-03-14"},
		{"03/04/2024 Tea", "gemini://h/2024/04/03/tea", "", "2024-04-03"},
		{"", "", "# Tea\n\nPosted on 14 March 2024\n", "2024-03-14"},
		{"", "", "=> old 2019-01-01 Old\nLast updated 2025-01-01\n# Tea (2024-03-14)\n", "2024-03-14"},
		{"", "", "+++\ndate = \"2024-03-14T10:00:00Z\"\n+++\n", "2024-03-14"},
		{"03/04/2024 Tea", "gemini://10.11.2024.example/tea", "On 2024-03-14 we had tea.", ""},
		{"", "gemini://h/14%20March%202024.gmi?2020-01-01", "", "2024-03-14"},
		{"", "", "March 2023\n2024-03-14 10:00\n2020-01-01\n", "2024-03-14"},
		{"", "", "=> old Old (2019-01-01)\n", ""},
		{"", "", "2019-01-01 " + strings.Repeat("was a long day, ", 10), ""},
		{"", "", strings.Repeat("A line of prose.\n", 30) + "2024-03-14\n", "2024-03-14"},
		{"", "", strings.Repeat("A line of prose.\n", 100) + "2019-01-01\n", ""},
	} {
		got := ""
		if day, ok := date.OfPost(test.label, test.url, test.opening); ok {
			got = day.String()
		}
		if got != test.want {
			t.Errorf("%+v gives %q", test, got)
		}
	}
}
