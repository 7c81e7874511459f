package moderator_test

import (
	"testing"
	"time"
)

// The club's clock stands at 09:00 on Monday 11 January 2027.
func TestTheJudgesAbsences(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.start("v", "diplomacy", "austria=bot", "england=bot", "france="+anne, "germany="+bob, "italy=bot", "russia=bot", "turkey=bot")
	for _, booking := range [][3]string{
		{"SET ABSENCE Jan 19", "Jan 19 00:00:00", "Jan 19 23:59:00"},
		{"set absence 19 Jan 12:00", "Jan 19 12:00:00", "Jan 20 12:00:00"},
		{"SET ABSENCE Tue Jan 19 TO Tue Jan 19", "Jan 19 00:00:00", "Jan 19 23:59:00"},
		{"Set Absence Tue, Jan 19, 2027 16:00 to Fri 22 Jan 2027 8pm", "Jan 19 16:00:00", "Jan 22 20:00:00"},
		{"SET HOLIDAY Sat TO Tue", "Jan 16 00:00:00", "Jan 19 23:59:00"},
		{"SET VACATION 19 TO 23", "Jan 19 00:00:00", "Jan 23 23:59:00"},
		{"SET ABSENCE 19-23 Feb", "Feb 19 00:00:00", "Feb 23 23:59:00"},
		{"SET ABSENCE Feb 19 - 23", "Feb 19 00:00:00", "Feb 23 23:59:00"},
		{"SET ABSENCE Jan 19 9:00 TO 17:00", "Jan 19 09:00:00", "Jan 19 17:00:00"},
		{"vacation Jan 19 for 3 days", "Jan 19 00:00:00", "Jan 22 00:00:00"},
		{"VACATION 2 days FROM Friday", "Jan 15 00:00:00", "Jan 17 00:00:00"},
	} {
		sent := c.order(anne, "v", booking[0])
		booked := c.member(anne).Vacations
		if len(booked) != 1 || booked[0].From.Format(time.Stamp) != booking[1] || booked[0].To.Format(time.Stamp) != booking[2] {
			t.Fatalf("%q booked %v:\n%s", booking[0], booked, sent[anne].Text)
		}
		day := booked[0].From.Format("Mon Jan 2")
		c.order(anne, "v", "SET NO ABSENCE "+day+" TO "+day)
	}
	for typed, want := range map[string]string{
		"SET ABSENCE Wed Jan 19":       "19 January 2027 is a Tuesday",
		"SET ABSENCE soon":             `"soon" is not understood here. SET ABSENCE needs a date`,
		"SET ABSENCE Jan 19 TO":        "SET ABSENCE needs a date",
		"SET ABSENCE Jan 23 TO Jan 19": "cannot end on 19 January 2027",
		"SET ABSENCE 7":                "could be a date or a length of time",
		"SET ABSENCE Jan 19 Jan 23":    `"Jan" is not understood here. HELP SET ABSENCE`,
	} {
		c.says(c.order(anne, "v", typed)[anne], want, "!VACATION needs")
	}
	if booked := c.member(anne).Vacations; len(booked) != 0 {
		t.Errorf("%v is booked", booked)
	}
}

func TestANumberOfRoundsIsNoPartOfADate(t *testing.T) {
	c := society(t)
	c.does(master, "TOURNAMENT a SWISS STARTS 1 June 12 ROUNDS", "Tuesday 1 June", "over 12 rounds")
	c.does(master, "TOURNAMENT b SWISS STARTS June 2 ROUNDS 4", "Wednesday 2 June", "over 4 rounds")
}
