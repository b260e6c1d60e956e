package date_test

import (
	"strings"
	"testing"
)

func TestTimesOfDay(t *testing.T) {
	for after, want := range map[string]string{
		", 9:30": "09:30:00", "_09:30": "09:30:00", " @ 09:30": "09:30:00", " - 09:30": "09:30:00", " at 09:30": "09:30:00",
		"T09:30:15.250": "09:30:15", " 23:59": "23:59:00",
		" 12:05am": "00:05:00", " 12:05 AM": "00:05:00", " 12:05a.m.": "00:05:00", " 9:05 a.m.": "09:05:00",
		" 12:05pm": "12:05:00", " 1:05 PM": "13:05:00", " 1:05p.m.": "13:05:00", " 11:05 p.m.": "23:05:00",
	} {
		expectSplit(t, "2024-03-14"+after+" Tea", "2024-03-14 "+want+"|Tea")
	}
	expectSplit(t, "2024-03-14 24:00 Tea", "2024-03-15 00:00:00|Tea")
	expectSplit(t, "2024-03-14 09:30:Tea", "2024-03-14 09:30:00|Tea")
	expectSplit(t, "Thu Mar 14 09:30:00 CET 2024 Tea", "2024-03-14 08:30:00|Tea")
}

func TestATimeThatDoesNotExistOrHasAnUnknownZoneLeavesTheDay(t *testing.T) {
	for _, clock := range []string{"24:01", "09:60", "09:30 BST", "09:30 IST", "09:30 ADT"} {
		expectSplit(t, "2024-03-14 "+clock+" Tea", "2024-03-14|Tea")
	}
	expectSplit(t, "2024-03-14 09:30 WIB", "2024-03-14|")
}

func TestWhatOnlyResemblesATimeOrAZoneStartsTheTitle(t *testing.T) {
	for _, title := range []string{"3:1 odds", "1030 cups", "10:30ish", "16:100 scale"} {
		expectSplit(t, "2024-03-14 "+title, "2024-03-14|"+title)
	}
	for _, title := range []string{
		"amber tea", "West wind", "LAST call", "USA trip", "(CET is cold)", "+15 degrees", "+plus", "Tea+2", "Tea",
	} {
		expectSplit(t, "2024-03-14 09:30 "+title, "2024-03-14 09:30:00|"+title)
	}
}

func TestZones(t *testing.T) {
	for inUTC, zones := range map[string]string{
		"23:00": "HST", "22:00": "AKST", "21:00": "AKDT PST", "20:00": "PDT MST", "19:00": "MDT CST",
		"18:00": "CDT EST -0500 −05:00", "17:00": "EDT", "16:30": "-03:30", "16:00": "BRT", "13:00": "Z UT UTC GMT WET",
		"12:00": "WEST CET MEZ (CET)", "11:00": "CEST MESZ EET SAST +2 +02 +200 +0200 +02:00 GMT+2 (UTC+2)",
		"10:00": "EEST MSK", "07:15": "+0545", "05:00": "AWST HKT SGT", "04:00": "JST KST",
		"03:30": "ACST", "03:00": "AEST", "02:30": "ACDT", "02:00": "AEDT", "01:00": "NZST", "00:00": "NZDT",
	} {
		for zone := range strings.FieldsSeq(zones) {
			expectSplit(t, "2024-03-14 13:00 "+zone+" Tea", "2024-03-14 "+inUTC+":00|Tea")
		}
	}
	expectSplit(t, "2024-03-14 13:00 +14:00 Tea", "2024-03-13 23:00:00|Tea")
	expectSplit(t, "2024-03-14 13:00 cet", "2024-03-14 12:00:00|")
}
