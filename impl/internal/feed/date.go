package feed

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

var (
	errNoDate    = errors.New("no date")
	errAmbiguous = errors.New("the day and the month could be either way round")
)

// A form is one way to write a date. Its groups are named y, m and d, or y, a and b where the order is unknown.
var forms = sync.OnceValue(func() (forms []*regexp.Regexp) {
	const (
		year  = `(?P<y>(?:19|20)\d\d)`
		month = `(?P<m>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
		day   = `(?P<d>\d\d?)(?:st|nd|rd|th)?`
		mark  = `[-/.‐‑‒–—−]`
		gap   = `(?:` + mark + `|,? )`
		// What is written with a date: a weekday before it, and after it a time and, in a listing, a size.
		before = `(?:\b(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?,? +)?\b`
		after  = `(?:[ T]+\d\d?:\d\d(?::\d\d)?(?: ?(?:Z|UTC|[ap]m)|[+-]\d\d:?\d\d)?(?: +(?:[\d.]+ ?[KMG]?B|-{3,}))?)?`
	)
	for _, form := range []string{
		year + mark + `(?P<m>\d\d?)` + mark + `(?P<d>\d\d?)`,
		year + gap + month + gap + day,
		day + gap + `(?:of )?` + month + gap + year,
		month + gap + day + gap + year,
		`(?P<a>\d\d?)` + mark + `(?P<b>\d\d?)` + mark + year,
		year + `(?P<m>\d\d)(?P<d>\d\d)`,
	} {
		forms = append(forms, regexp.MustCompile(`(?i)`+before+`(?:`+form+after+`)(?:\D|$)`))
	}
	return forms
})

const decoration = " \t-–—−:|,.·*_/"

// splitLabel reads the date that stands before or after the title of a link. The day is taken as noon in UTC,
// as the Gemini subscription convention has it.
func splitLabel(label string) (day time.Time, title string, err error) {
	err = errNoDate
	if !strings.Contains(label, "19") && !strings.Contains(label, "20") {
		return day, "", err
	}
	for _, atStart := range []bool{true, false} {
		for _, form := range forms() {
			for _, at := range form.FindAllStringSubmatchIndex(label, -1) {
				before, after := label[:at[0]], label[at[3]:]
				if edge := pick(atStart, before, after); strings.Trim(edge, decoration+"[](){}<>") != "" {
					continue
				}
				day, failure := dateOf(func(group string) string {
					if i := form.SubexpIndex(group); i > 0 {
						return label[at[2*i]:at[2*i+1]]
					}
					return ""
				})
				if failure == nil {
					title := pick(atStart, strings.TrimLeft(after, decoration+"])}>"), strings.TrimRight(before, decoration+"[({<"))
					return day, cmp.Or(strings.TrimSpace(title), label), nil
				}
				if errors.Is(failure, errAmbiguous) {
					err = failure
				}
			}
		}
	}
	return day, "", err
}

func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func dateOf(group func(name string) string) (time.Time, error) {
	number := func(name string) int {
		n, _ := strconv.Atoi(group(name)) // 0 is never a valid part
		return n
	}
	month, day := number("m"), number("d")
	if name := group("m"); month == 0 && len(name) >= 3 {
		named, _ := time.Parse("Jan", name[:3])
		month = int(named.Month())
	}
	if a, b := number("a"), number("b"); a > 0 && b > 0 {
		if a != b && max(a, b) <= 12 {
			return time.Time{}, errAmbiguous
		}
		month, day = min(a, b), max(a, b)
	}
	date := time.Date(number("y"), time.Month(month), day, 12, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != day {
		return time.Time{}, errNoDate
	}
	return date, nil
}
