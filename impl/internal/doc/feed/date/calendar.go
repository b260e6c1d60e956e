package date

import (
	"unicode"
	"unicode/utf8"
)

// Month returns the number of a month that is named in English, German, Dutch, French, Spanish,
// Portuguese, Italian or Russian, or else 0.
func Month(word string) int {
	var room wordRoom
	switch string(room.lower(word)) {
	case "jan", "january", "januar", "januari", "janv", "janvier", "ene", "enero", "janeiro", "gen", "gennaio",
		"янв", "января":
		return 1
	case "feb", "february", "februar", "februari", "févr", "février", "febrero", "fev", "fevereiro", "febbraio",
		"фев", "февраля":
		return 2
	case "mar", "march", "mär", "märz", "mrt", "maart", "mars", "marzo", "março", "мар", "марта":
		return 3
	case "apr", "april", "avr", "avril", "abr", "abril", "aprile", "апр", "апреля":
		return 4
	case "may", "mai", "mei", "mayo", "maio", "maggio", "май", "мая":
		return 5
	case "jun", "june", "juni", "juin", "junio", "junho", "giu", "giugno", "июн", "июня":
		return 6
	case "jul", "july", "juli", "juil", "juillet", "julio", "julho", "lug", "luglio", "июл", "июля":
		return 7
	case "aug", "august", "augustus", "août", "ago", "agosto", "авг", "августа":
		return 8
	case "sep", "sept", "september", "septembre", "septiembre", "setembro", "settembre",
		"сен", "сентября":
		return 9
	case "oct", "october", "okt", "oktober", "octobre", "octubre", "outubro", "ott", "ottobre", "окт", "октября":
		return 10
	case "nov", "november", "novembre", "noviembre", "novembro", "ноя", "ноября":
		return 11
	case "dec", "december", "dez", "dezember", "déc", "décembre", "dic", "diciembre", "dezembro", "dicembre",
		"дек", "декабря":
		return 12
	}
	return 0
}

func isWeekday(word string) bool {
	var room wordRoom
	switch string(room.lower(word)) {
	case "mon", "tue", "tues", "wed", "thu", "thur", "thurs", "fri", "sat", "sun",
		"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
		"mo", "di", "mi", "do", "fr", "sa", "so",
		"montag", "dienstag", "mittwoch", "donnerstag", "freitag", "samstag", "sonntag",
		"lun", "mar", "mer", "jeu", "ven", "sam", "dim", "mié", "jue", "vie", "sáb", "dom",
		"lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche",
		"lunes", "martes", "miércoles", "jueves", "viernes", "sábado", "domingo",
		"пн", "вт", "ср", "чт", "пт", "сб", "вс":
		return true
	}
	return false
}

// zoneOf returns the minutes by which a zone is ahead of UTC. It knows the names of RFC 822, and those others
// that have one meaning; BST and IST have three each.
func zoneOf(name string) (minutes int, known bool) {
	const hour = 60
	var room wordRoom
	switch string(room.lower(name)) {
	case "hst":
		return -10 * hour, true
	case "akst":
		return -9 * hour, true
	case "pst", "akdt":
		return -8 * hour, true
	case "mst", "pdt":
		return -7 * hour, true
	case "cst", "mdt":
		return -6 * hour, true
	case "est", "cdt":
		return -5 * hour, true
	case "edt":
		return -4 * hour, true
	case "brt":
		return -3 * hour, true
	case "z", "ut", "utc", "gmt", "wet":
		return 0, true
	case "cet", "mez", "west":
		return 1 * hour, true
	case "cest", "mesz", "eet", "sast":
		return 2 * hour, true
	case "eest", "msk":
		return 3 * hour, true
	case "awst", "hkt", "sgt":
		return 8 * hour, true
	case "jst", "kst":
		return 9 * hour, true
	case "acst":
		return 9*hour + 30, true
	case "aest":
		return 10 * hour, true
	case "acdt":
		return 10*hour + 30, true
	case "aedt":
		return 11 * hour, true
	case "nzst":
		return 12 * hour, true
	case "nzdt":
		return 13 * hour, true
	}
	return 0, false
}

// wordRoom holds one word in lower case, which spares an allocation for each that is looked up.
type wordRoom [2 * maxToken]byte

// lower returns nothing for a word that is longer than any in our lists.
func (r *wordRoom) lower(word string) []byte {
	lowered := r[:0]
	if len(word) > maxToken {
		return lowered
	}
	for _, char := range word {
		lowered = utf8.AppendRune(lowered, unicode.ToLower(char))
	}
	return lowered
}
