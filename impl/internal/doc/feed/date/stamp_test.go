package date

import (
	"strings"
	"testing"
	"time"
)

func orderOf(dates string) (order Order) {
	for text := range strings.FieldsSeq(dates) {
		order.Learn(Split(text).Stamp)
	}
	return order
}

func dayIn(order Order, text string) string {
	if day := Split(text).Date(order); !day.IsZero() {
		return day.String()
	}
	return ""
}

func TestTwoDigitsAreNoYearAfterTheNext(t *testing.T) {
	if want := time.Now().UTC().Year() + 1; nextYear != want {
		t.Errorf("the next year is %d, want %d", nextYear, want)
	}
	defer func(year int) { nextYear = year }(nextYear)
	nextYear = 2027
	for text, want := range map[string]string{
		"14.03.27": "", // or 2014-03-27
		"14.03.28": "2014-03-28",
		"27.03.14": "", // or 2027-03-14
		"28.03.14": "2014-03-28",
	} {
		if got := dayIn(Order{}, text); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestWhatALogShowsOfItsOrder(t *testing.T) {
	for _, test := range []struct{ earlierPage, page, text, want string }{
		{"", "14/03/2024 31/31/2024 2024-03-14", "03/04/2024", "2024-04-03"},
		{"", "14/03/2024", "03/14/2024", "2024-03-14"},
		{"", "14/03/2024", "03/04/05", ""},
		{"", "25/12/98", "03/04/05", "2005-04-03"},
		{"", "98-12-25", "03-04-05", "2003-04-05"},
		{"03/14/2024", "14/03/2024", "03/04/2024", "2024-04-03"},
		{"14/03/2024", "03/14/2024", "03/04/2024", "2024-03-04"},
		{"14/03/2024", "01/02/98", "03/04/05", "2005-04-03"},
		{"25/12/98", "", "03/04/05", "2005-04-03"},
	} {
		order := orderOf(test.page).Or(orderOf(test.earlierPage))
		if got := dayIn(order, test.text); got != test.want {
			t.Errorf("%+v gives %q", test, got)
		}
	}
}

func TestADateIsAmbiguousOnlyIfItCouldBeSeveralDays(t *testing.T) {
	for text, want := range map[string]bool{
		"03/04/2024": true, "03/04/05": true, "14/03/2024": false, "04/04/2024": false, "2024-03-04": false,
	} {
		if Split(text).IsAmbiguous() != want {
			t.Errorf("%s is ambiguous: %t", text, !want)
		}
	}
}
