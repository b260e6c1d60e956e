package date

// layout is one way to write a date. In its pattern, these stand for more than themselves:
//
//	Y     a year                      y     its last two digits
//	M, D  a month's number, a day     m, d  the same in exactly two digits
//	N     a month's name              @     a time of day
//	-     a mark, such as - / . or 年  /     a slash or a dash
//	_     a mark, spaces or nothing   '     an apostrophe
type layout struct {
	pattern string
	// unordered is set if only the rest of the log can tell which number is which.
	unordered bool
	// doubtful is set if such a text is something else, unless the calendar has that date.
	doubtful bool
}

// layouts are tried in this order.
var layouts = []layout{
	{pattern: "Y-M-D"},                  // 2026-3-14
	{pattern: "Y m d"},                  // 2026 03 14
	{pattern: "Y_N_D"},                  // 2026-Mar-14
	{pattern: "D_N_Y"},                  // 14th of March, 2026
	{pattern: "N_D_Y"},                  // Mar 14, 2026
	{pattern: "N_D@ Y"},                 // Mar 14 09:30:00 UTC 2026
	{pattern: "D-M-Y", unordered: true}, // 14.03.2026 or 03/14/2026
	{pattern: "Ymd", doubtful: true},    // 20260314

	{pattern: "D-N-y"},  // 14-Mar-26
	{pattern: "D_N_y@"}, // 14 Mar 26 09:30
	{pattern: "D_N_'y"}, // 14 Mar '26
	{pattern: "N_D_'y"}, // Mar 14, '26
	{pattern: "D/M/y", unordered: true, doubtful: true}, // 3/14/26
	{pattern: "d-m-y", unordered: true, doubtful: true}, // 14.03.26, but not the version 1.2.10

	{pattern: "N_D"},                  // Mar 14
	{pattern: "D_N"},                  // 14 March
	{pattern: "d/m", unordered: true}, // 03-14
	{pattern: "N_Y", doubtful: true},  // March 2026
	{pattern: "Y-m", doubtful: true},  // 2026-03
}

// readDay reads the date that a text starts with, in the first layout that fits.
func readDay(text string) (_ Stamp, rest cursor, ok bool) {
	if !mayStartDate(cursor(text)) {
		return Stamp{}, "", false
	}
	for _, l := range layouts {
		s := Stamp{unordered: l.unordered}
		c := cursor(text)
		if s.read(&c, l.pattern) && !c.atDigit() && (!l.doubtful || s.isPossible()) {
			return s, c, true
		}
	}
	return Stamp{}, "", false
}

// mayStartDate spares the layouts most words and numbers.
func mayStartDate(c cursor) bool {
	if !c.atDigit() {
		return Months[c.word()] != 0
	}
	if _, isYear := c.number(4, 4); isYear {
		return true
	}
	c.skipOrdinal()
	hasMark := c.gap()
	return hasMark && c.atDigit() || Months[c.word()] != 0
}

// read fills s from the text, and reports whether all of the pattern fits.
func (s *Stamp) read(c *cursor, pattern string) bool {
	fits := true
	for i := 0; fits && i < len(pattern); i++ {
		switch pattern[i] {
		case 'Y':
			s.year, fits = c.number(4, 4)
		case 'y':
			s.year, fits = c.number(2, 2)
			s.year = fullYear(s.year)
			s.shortYear = s.unordered
		case 'M':
			s.month, fits = c.number(1, 2)
		case 'm':
			s.month, fits = c.number(2, 2)
		case 'N':
			s.month = Months[c.word()]
			fits = s.month != 0
		case 'D':
			s.day, fits = c.number(1, 2)
			c.skipOrdinal()
		case 'd':
			s.day, fits = c.number(2, 2)
		case '@':
			s.clock = readClock(c)
			fits = s.clock.present
		case '-':
			fits = c.gap()
		case '_':
			c.gap()
		case '/':
			fits = c.skip("/", "-", "–")
		case '\'':
			fits = c.skip("'", "’")
		default:
			fits = c.skip(pattern[i : i+1])
		}
	}
	return fits
}

// fullYear reads a year of two digits as RFC 2822 does.
func fullYear(year int) int {
	if year < 50 {
		return 2000 + year
	}
	return 1900 + year
}
