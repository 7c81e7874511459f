package clock

import (
	"strings"
	"testing"
	"time"
)

func TestReadingDates(t *testing.T) {
	london, _ := ParseZone("London")
	now := time.Date(2027, 1, 11, 9, 0, 0, 0, london) // A Monday.
	for typed, want := range map[string]string{
		"2027-03-27 18:00": "27 Mar 27 18:00", "2027-3-28 18:00 x": "28 Mar 27 17:00", "1 JULY 2027": "30 Jun 27 23:00",
		"3 january": "03 Jan 28 00:00", "monday": "18 Jan 27 00:00", "Thursday 14 January 09:00": "14 Jan 27 09:00", "tomorrow": "12 Jan 27 00:00",
		"Tue Jan 19": "19 Jan 27 00:00", "Tues. 19 Jan. 27": "19 Jan 27 00:00", "Tue Jan 19 23:30:00 2027": "19 Jan 27 23:30",
		"Tue Jan 19 2027 23:30:00 -0500": "20 Jan 27 04:30", "12:00 3 Jul": "03 Jul 27 11:00", "3 Jul 12:00 UTC": "03 Jul 27 12:00",
		"3 Jul 12:00 BST": "03 Jul 27 11:00", "the 19th of January at 6 p.m.": "19 Jan 27 18:00", "19-Jan-2027": "19 Jan 27 00:00",
		"Jan19 12am": "19 Jan 27 00:00", "19/1/27": "19 Jan 27 00:00", "1/19": "19 Jan 27 00:00", "2027-01-19T08:15Z": "19 Jan 27 08:15",
		"Fri noon": "15 Jan 27 12:00", "8:00": "12 Jan 27 08:00", "10:00": "11 Jan 27 10:00", "5th": "05 Feb 27 00:00", "Sept 1": "31 Aug 27 23:00",
		"Monday 7 days": "18 Jan 27 00:00", "1 Feb 14 days": "01 Feb 27 00:00",

		"Wed Jan 19": "19 January 2027 is a Tuesday, and not a Wednesday", "2027-02-30": "no such day", "31 April": "no such day", "Jan 45": "no such day",
		"2/3/2027": "could be 2 March or 3 February", "July": "needs the day", "Jan 19 25:00": "not a time of day", "Jan 19 12:00 EST": "not on EST",
	} {
		date, _, err := ReadDate(strings.Fields(typed))
		var at time.Time
		if err == nil {
			at, err = date.Next(now, now)
		}
		got := at.UTC().Format(time.RFC822)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", typed, got, want)
		}
	}
}
