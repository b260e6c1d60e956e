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

// forms are the ways to write a dated label, those with the date first before those with it last.
// Their groups are title, y, and either m and d or, where the order is unknown, a and b.
var forms = sync.OnceValue(func() (forms []*regexp.Regexp) {
	const (
		year  = `(?P<y>(?:19|20)\d\d)`
		month = `(?P<m>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
		day   = `(?P<d>\d\d?)(?:st|nd|rd|th)?`
		mark  = `[-/.‐‑‒–—−]`
		gap   = `(?:` + mark + `|,? )`

		// What is written with a date: a weekday before it, and after it a time and, in a listing, a size.
		weekday = `(?:\b(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?,? +)?`
		clock   = `(?:[ T]+\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|UTC|[ap]m)\b|[+-]\d\d:?\d\d)?(?: +(?:[\d.]+ ?[KMG]?B\b|-{3,}))?)?`
		opening = `[\s\p{Zs}\p{Pd}:|,·*_\[({<]`
		closing = `[\s\p{Zs}\p{Pd}:|,·*_\])}>]`
		// After a space, punctuation is the title's own unless another space follows it: "*nix", "-5 degrees".
		beforeTitle = `\.?` + closing + `(?:[\p{Pd}:|·*\])}>]*[\s\p{Zs}])*`
	)
	for _, layout := range []string{
		`^` + opening + `*` + weekday + `%s` + clock + `(?:$|` + beforeTitle + `(?P<title>.*))`,
		`^(?P<title>.*?)` + opening + `+` + weekday + `%s` + clock + `(?:` + closing + `|\.)*$`,
	} {
		for _, date := range []string{
			year + mark + `(?P<m>\d\d?)` + mark + `(?P<d>\d\d?)`,
			year + gap + month + gap + day,
			day + gap + `(?:of )?` + month + gap + year,
			month + gap + day + gap + year,
			`(?P<a>\d\d?)` + mark + `(?P<b>\d\d?)` + mark + year,
			year + `(?P<m>\d\d)(?P<d>\d\d)`,
		} {
			forms = append(forms, regexp.MustCompile(`(?i)`+strings.Replace(layout, "%s", date, 1)))
		}
	}
	return forms
})

// splitLabel reads the date that stands before or after the title of a link. The day is taken as noon in UTC,
// as the Gemini subscription convention has it.
func splitLabel(label string) (day time.Time, title string, err error) {
	if !strings.Contains(label, "19") && !strings.Contains(label, "20") {
		return day, "", errNoDate
	}
	for _, form := range forms() {
		if groups := form.FindStringSubmatch(label); groups != nil {
			group := func(name string) string {
				if i := form.SubexpIndex(name); i > 0 {
					return groups[i]
				}
				return ""
			}
			day, err = dateOf(group)
			return day, cmp.Or(group("title"), label), err
		}
	}
	return day, "", errNoDate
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
