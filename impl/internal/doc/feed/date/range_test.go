package date_test

import (
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

func ends(r date.Range) string {
	return r.Since.UTC().Format(time.RFC3339Nano) + " " + r.Until.UTC().Format(time.RFC3339Nano)
}

func TestARangeHasAllOfBothItsEnds(t *testing.T) {
	const open = "0001-01-01T00:00:00Z"
	for _, test := range []struct{ since, until, want string }{
		{"2024-02-28", "2024-02-28", "2024-02-28T00:00:00Z 2024-02-28T23:59:59.999999999Z"},
		{"2024-02", "2024-02", "2024-02-01T00:00:00Z 2024-02-29T23:59:59.999999999Z"},
		{"2023", "2024", "2023-01-01T00:00:00Z 2024-12-31T23:59:59.999999999Z"},
		{"2024-06", "2024", "2024-06-01T00:00:00Z 2024-12-31T23:59:59.999999999Z"},
		{"2024-03-14t09:30:00z", "2024-03-14T10:30:00+01:00", "2024-03-14T09:30:00Z 2024-03-14T09:30:00Z"},
		{" 2024 ", "", "2024-01-01T00:00:00Z " + open},
		{" ", "2024", open + " 2024-12-31T23:59:59.999999999Z"},
	} {
		if got, err := date.ParseRange(test.since, test.until); err != nil || ends(got) != test.want {
			t.Errorf("%+v gives %s, %v", test, ends(got), err)
		}
	}
}

func TestABadRangeNamesTheArgumentAtFault(t *testing.T) {
	for _, test := range []struct{ since, until, argument string }{
		{"soon", "2024", "since"},
		{"2024", "2024-13", "until"},
		{"2024-03-14", "2024-03-13", "until"},
	} {
		if _, err := date.ParseRange(test.since, test.until); err == nil || fault.From(err).Argument != test.argument {
			t.Errorf("%+v gives %v", test, err)
		}
	}
}

func TestADayCoversItsHoursAndAnInstantOnlyItself(t *testing.T) {
	for text, want := range map[string]string{
		"2024-03-14":       "2024-03-14T00:00:00Z 2024-03-14T23:59:59.999999999Z",
		"2024-03-14 09:30": "2024-03-14T09:30:00Z 2024-03-14T09:30:00Z",
	} {
		if got := ends(date.Split(text).Date(date.Order{}).Span()); got != want {
			t.Errorf("%s covers %s", text, got)
		}
	}
}

func TestAnInstantIsWrittenInUTC(t *testing.T) {
	instant := date.Date{Time: time.Date(2024, 3, 14, 22, 30, 15, 0, time.FixedZone("", 2*60*60)), Timed: true}
	if got := instant.String(); got != "2024-03-14T20:30:15+00:00" {
		t.Errorf("got %s", got)
	}
}
