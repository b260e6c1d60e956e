package date_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestMonthsInEachLanguage(t *testing.T) {
	for _, year := range []string{
		"January February March April May June July August September October November December",
		"Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
		"Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
		"Jan Feb Mär Apr Mai Jun Jul Aug Sept Okt Nov Dez",
		"januari februari maart april mei juni juli augustus september oktober november december",
		"jan feb mrt apr mei jun jul aug sep okt nov dec",
		"janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
		"janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
		"enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
		"ene feb mar abr may jun jul ago sep oct nov dic",
		"janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
		"gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
		"gen feb mar apr maggio giu lug ago settembre ott nov dic",
		"января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
		"янв фев мар апр май июн июл авг сен окт ноя дек",
	} {
		for i, month := range strings.Fields(year) {
			expectSplit(t, "14 "+month+" 2024 Tea", fmt.Sprintf("2024-%02d-14|Tea", i+1))
		}
	}
	expectSplit(t, "14 fev 2024 Tea", "2024-02-14|Tea")
}

func TestAWeekdayIsNoPartOfTheTitle(t *testing.T) {
	for _, week := range []string{
		"Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
		"Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun",
		"Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
		"Mo Di Mi Do Fr Sa So",
		"lundi mardi mercredi jeudi vendredi samedi dimanche",
		"lun mar mer jeu ven sam dim",
		"lunes martes miércoles jueves viernes sábado domingo",
		"lun mar mié jue vie sáb dom",
		"пн вт ср чт пт сб вс",
	} {
		for day := range strings.FieldsSeq(week) {
			expectSplit(t, day+", 14 May 2024 Tea", "2024-05-14|Tea")
			expectSplit(t, "2024-05-14 ("+day+")", "2024-05-14|")
		}
	}
}
