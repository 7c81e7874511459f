package clock

import (
	"strings"
	"testing"
	"time"
)

func TestASchedulesNextMoment(t *testing.T) {
	for _, c := range []struct{ schedule, from, want string }{
		{"Mon Thu 18:00 Europe/London", "2027-03-25 18:01", "2027-03-29 17:00"},
		{"Mon Thu 18:00 Europe/London", "2027-10-28 17:01", "2027-11-01 18:00"},
		{"Mon Thu 18:00 Europe/London", "2027-03-25 18:00", "2027-03-25 18:00"},
		{"Sundays at 1:30 in London", "2027-03-27 00:00", "2027-03-28 01:30"},
		{"Sun 2:30am America/New_York", "2027-03-13 00:00", "2027-03-14 07:30"},
		{"weekdays 9 am and 9 pm Australia/Sydney", "2027-04-02 10:01", "2027-04-04 23:00"},
		{"daily 12:00 except 24 Dec to 2 Jan", "2027-12-23 13:00", "2028-01-03 12:00"},
		{"Fri-Mon 12:00 except 2027-01-01 and 2 Jan 2027", "2026-12-29 00:00", "2027-01-03 12:00"},
	} {
		const layout = "2006-01-02 15:04"
		from, _ := time.Parse(layout, c.from)
		s, err := ParseSchedule(c.schedule, time.UTC)
		if err != nil {
			t.Errorf("%s: %v", c.schedule, err)
			continue
		}
		stored, err := ParseSchedule(s.String(), time.Local)
		if err != nil || stored.String() != s.String() {
			t.Fatalf("%q is read back as %q: %v", s, stored, err)
		}
		if got := stored.Next(from).Format(layout); got != c.want {
			t.Errorf("%s, from %s: got %s, want %s", c.schedule, c.from, got, c.want)
		}
	}
}

func TestABadScheduleSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "needs its days",
		"18:00":                            "needs its days",
		"Mon 18:00 Europe/Lundon":          "Lundon",
		"Mon 18:00 18:30":                  "at least an hour",
		"Mon 18:00 except 30 Feb":          "Feb",
		"Mon 18:00 except 1 Jan to 31 Dec": "no deadline",
		"Mon 18:00 sharp":                  "not understood",
	} {
		if _, err := ParseSchedule(text, time.UTC); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
