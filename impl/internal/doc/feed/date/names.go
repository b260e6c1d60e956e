package date

import "github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/words"

// monthNames are in English, German, Dutch, French, Spanish, Portuguese, Italian and Russian.
var monthNames = []string{
	"jan january januar januari janv janvier ene enero janeiro gen gennaio янв января",
	"feb february februar februari févr février febrero fev fevereiro febbraio фев февраля",
	"mar march mär märz mrt maart mars marzo março мар марта",
	"apr april avr avril abr abril aprile апр апреля",
	"may mai mei mayo maio maggio май мая",
	"jun june juni juin junio junho giu giugno июн июня",
	"jul july juli juil juillet julio julho lug luglio июл июля",
	"aug august augustus août ago agosto авг августа",
	"sep sept september septembre septiembre setembro settembre сен сентября",
	"oct october okt oktober octobre octubre outubro ott ottobre окт октября",
	"nov november novembre noviembre novembro ноя ноября",
	"dec december dez dezember déc décembre dic diciembre dezembro dicembre дек декабря",
}

// Months holds the number of each month by its names.
var Months = map[string]int{}

func init() {
	for i, names := range monthNames {
		for name := range words.NewSet(names) {
			Months[name] = i + 1
		}
	}
}

var weekdays = words.NewSet(`
	mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday
	mo di mi do fr sa so montag dienstag mittwoch donnerstag freitag samstag sonntag
	lun mar mer jeu ven sam dim lundi mardi mercredi jeudi vendredi samedi dimanche
	mié jue vie sáb dom lunes martes miércoles jueves viernes sábado domingo
	пн вт ср чт пт сб вс`)

// zones holds the hours by which a zone is ahead of UTC. It has the names of RFC 822, and those others
// that have one meaning; BST and IST have three each.
var zones = map[string]float64{
	"HST": -10, "AKST": -9, "AKDT": -8, "PST": -8, "PDT": -7, "MST": -7, "MDT": -6,
	"CST": -6, "CDT": -5, "EST": -5, "EDT": -4, "BRT": -3,
	"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1,
	"CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EET": 2, "EEST": 3, "SAST": 2, "MSK": 3,
	"AWST": 8, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9,
	"ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}
