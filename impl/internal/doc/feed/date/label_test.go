package date_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
)

// written returns a day as 2024-03-14 and an instant as 2024-03-14 09:30:00, or "" if the stamp names neither.
func written(stamp date.Stamp) string {
	d := stamp.Date(date.Order{})
	switch {
	case d.IsZero():
		return ""
	case d.Timed:
		return d.Time.Format(time.DateTime)
	}
	return d.String()
}

// expectSplit takes what it wants as date|title.
func expectSplit(t *testing.T, text, want string) {
	t.Helper()
	label := date.Split(text)
	if got := written(label.Stamp) + "|" + label.Title; got != want {
		t.Errorf("%q gives %q, want %q", text, got, want)
	}
}

func TestFormsOfADay(t *testing.T) {
	for text, day := range map[string]string{
		"1900-01-01": "1900-01-01", "2099-12-31": "2099-12-31", "2024-02-29": "2024-02-29",
		"2024‐03‐14": "2024-03-14", "2024―03―14": "2024-03-14", "2024−03−14": "2024-03-14",
		"2024년 3월 14일": "2024-03-14", "2024_03_14": "2024-03-14", "2024 Mar 4": "2024-03-04",
		"March 1st, 2024": "2024-03-01", "2nd March 2024": "2024-03-02", "3rd March 2024": "2024-03-03",
		"1er mars 2024": "2024-03-01", "1º de março de 2024": "2024-03-01",
		"14-Mar-49": "2049-03-14", "14-Mar-50": "1950-03-14", "3–14–99": "1999-03-14", "3-14-99": "1999-03-14",
		"04/04/2024": "2024-04-04", "mar. 14 mai 2024": "2024-05-14",
	} {
		expectSplit(t, text+" Tea", day+"|Tea")
	}
}

func TestADayThatDoesNotExistIsNoDate(t *testing.T) {
	for _, text := range []string{
		"1899-12-31", "2100-01-01", "2023-02-29", "2024-04-31", "2024-00-14", "2024-13-14", "2024-03-00", "31/31/2024",
	} {
		expectSplit(t, text+" Tea", "|Tea")
		if date.Split(text).IsAmbiguous() {
			t.Errorf("%s counts as ambiguous", text)
		}
	}
	for _, text := range []string{"2024-03-145", "99/99/99", "99.99.99"} {
		if date.Split(text).IsWhole() {
			t.Errorf("%s passes for a date", text)
		}
	}
}

func TestWordsAndNumbersThatOnlyResembleADate(t *testing.T) {
	for _, text := range []string{
		"14 March 2024ish", "20240314abc", "March 14x", "2024-03x", "March 1200 Tea",
		"2024-13 Tea", "Tea 2024-03", "Tea2024-03-14", "Entry level tea", "*nix",
	} {
		if label := date.Split(text); label.IsDated() || label.Title != text {
			t.Errorf("%q gives %+v", text, label)
		}
	}
}

func TestWordsThatIntroduceADate(t *testing.T) {
	for _, words := range []string{
		"Posted on", "Posted:", "Published on", "published", "Written on", "WRITTEN", "Date:", "📝 Entry",
	} {
		expectSplit(t, words+" 2024-03-14 Tea", "2024-03-14|Tea")
	}
}

func TestMarksBetweenADateAndItsTitle(t *testing.T) {
	for _, mark := range "-:;|,.·•*_=~/])}>»→" {
		expectSplit(t, "2024-03-14 "+string(mark)+" Tea", "2024-03-14|Tea")
	}
	for _, mark := range " -:;|,·•*_@[({<（" {
		expectSplit(t, "Tea"+string(mark)+"2024-03-14", "2024-03-14|Tea")
	}
	expectSplit(t, "2024-03-14 ✿ ✿", "2024-03-14|")
}

func TestOnlyASizeMayFollowADateAfterTheTitle(t *testing.T) {
	for _, size := range []string{
		"512", "9 B", "9 bytes", "1.2K", "4 kB", "4 KiB", "(3M)", "3 MB", "3 MiB", "1G", "1 GB", "1 GiB",
	} {
		expectSplit(t, "tea.txt 2024-03-14 "+size, "2024-03-14|tea.txt")
	}
	for _, text := range []string{"Tea 2024-03-14 4 cups", "Plan 2024-03-14 B", "Build 2024-03-14-2"} {
		expectSplit(t, text, "|"+text)
	}
	const longDate = "Wednesday, 25th of September, 2024 at 09:30:00 +02:00      1.2 KiB"
	expectSplit(t, "tea.txt "+longDate, "2024-09-25 07:30:00|tea.txt")
}

func TestATabEndsADate(t *testing.T) {
	const line = "2024-03-14T09:30:00\tCET is cold"
	expectSplit(t, line, "2024-03-14 09:30:00|CET is cold")
	if label := date.Split(line); !label.Tabbed || label.Written != "2024-03-14T09:30:00" {
		t.Errorf("got %+v", label)
	}
}

func TestAYearIsGivenOnlyToADateThatLacksOne(t *testing.T) {
	for text, want := range map[string]string{
		"Mar 14": "2020-03-14", "14 March": "2020-03-14", "03-14": "2020-03-14", "2024-03-14": "2024-03-14",
		"March 2024": "", "Tea": "",
	} {
		if got := written(date.Split(text).InYear(2020)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestADateWithinAText(t *testing.T) {
	for text, want := range map[string]string{
		"part2-2024-03-14-tea": "2024-03-14", "202403140930.gmi": "2024-03-14", "20240314093000.gmi": "2024-03-14",
		"0001-02-03-tea-2024-03-14": "2024-03-14", "2023-01/2024-03-14/2025-01-01": "2024-03-14",
		"14 Mar 24 09:30": "2024-03-14", "2024031409.gmi": "", "v25.12.98": "", "tea": "",
	} {
		if got := written(date.Find(text)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAFieldOfAFeed(t *testing.T) {
	for field, want := range map[string]string{
		"Thu, 14 Mar 24 09:30:00 GMT":                     "2024-03-14 09:30:00",
		"Thu, 14 Mar 2024 09:30:00 +0100 (Europe/Berlin)": "2024-03-14 08:30:00",
		"2024-03-14 09:30":                                "2024-03-14 09:30:00",
		"2024-03-14 09:30 Europe/Berlin":                  "2024-03-14",
	} {
		if stamp, ok := date.Parse(field); !ok || written(stamp) != want {
			t.Errorf("%q gives %q and %t, want %q", field, written(stamp), ok, want)
		}
	}
	for _, field := range []string{"", "soon", "2024-03", "2024-02-30", "0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z"} {
		if _, ok := date.Parse(field); ok {
			t.Errorf("%q passes for a date", field)
		}
	}
}

func TestALabelOfTwoDatesIsASpan(t *testing.T) {
	for text, want := range map[string]bool{
		"2024-01-01 to 2024-03-14":        true,
		"2024-01-01 - 2024-03-14":         true,
		"Diary: 2024-01-01 to 2024-03-14": true,
		"2024-03-14 to 2024-01-01":        false,
		"2024-03-14 to 2024-03-14":        false,
		"2024-01-01 to 2024-03-14 Trip":   false,
		"Diary 2024-03-14":                false,
	} {
		span, isSpan := date.Split(text).Span()
		if isSpan != want || isSpan && ends(span) != "2024-01-01T00:00:00Z 2024-03-14T23:59:59.999999999Z" {
			t.Errorf("%q gives %s and %t", text, ends(span), isSpan)
		}
	}
}

func TestTheDateOfAnUpdateFollowsAWordThatSaysSo(t *testing.T) {
	for word := range strings.FieldsSeq("Updated modified changed since generated") {
		if !date.Split(word+" 2024-03-14").IsOfUpdate() || date.Split("2024-03-14 "+word).IsOfUpdate() {
			t.Errorf("%q is misread", word)
		}
	}
}

func TestAYearStandsAlone(t *testing.T) {
	for word, want := range map[string]int{"1900": 1900, "2099": 2099, "1899": 0, "2100": 0, "2024a": 0, "20245": 0} {
		if got := date.Year(word); got != want {
			t.Errorf("%q gives %d", word, got)
		}
	}
}
