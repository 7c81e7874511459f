package clock

import (
	"slices"
	"strings"
	"time"
)

// Next returns the next moment that fits the date, in now's zone unless the date gives an offset. A whole day
// gives its first moment. If the date names no month, it is also no sooner than from, so that "Friday TO Monday"
// and "19 January TO 23" end after they start. The error is a sentence for the date's writer.
func (d Date) Next(now, from time.Time) (time.Time, error) {
	zone := d.offset()
	if zone == nil {
		zone = now.Location()
	}
	day, err := d.nextDay(now.In(zone), from.In(zone))
	if err != nil {
		return time.Time{}, err
	}
	if d.weekday != nil && day.Weekday() != *d.weekday {
		return time.Time{}, errDate("%q cannot be right, since %s is a %s, and not a %s.",
			d.Typed, day.Format("2 January 2006"), day.Weekday(), *d.weekday)
	}
	t := d.on(day)
	if own, _ := t.Zone(); d.zone != "" && d.offset() == nil && d.zone != own {
		return time.Time{}, errDate("Your times are read in %s, which is not on %s then. Give the time in that zone or in UTC, or change your ZONE.",
			zone, d.zone)
	}
	return t, nil
}

// offset returns the date's zone if that is UTC or is given in hours from it, and otherwise nil.
func (d Date) offset() *time.Location {
	if slices.Contains([]string{"UTC", "UT", "GMT", "Z"}, d.zone) {
		return time.UTC
	}
	for _, layout := range []string{"-0700", "-07"} {
		if t, err := time.Parse(layout, strings.ReplaceAll(d.zone, ":", "")); err == nil {
			_, seconds := t.Zone()
			return time.FixedZone(d.zone, seconds)
		}
	}
	return nil
}

// on returns the date's time of day on a day.
func (d Date) on(day time.Time) time.Time {
	if d.timeOfDay == nil {
		return day
	}
	return time.Date(day.Year(), day.Month(), day.Day(), 0, int(d.timeOfDay.Minutes()), 0, 0, day.Location())
}

func daysAfter(t time.Time, days int) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day()+days, 0, 0, 0, 0, t.Location())
}

// leapCycle is long enough to come to any day of the year.
const leapCycle = 4*365 + 1

func (d Date) nextDay(now, from time.Time) (time.Time, error) {
	switch {
	case d.daysAhead != nil:
		return daysAfter(now, *d.daysAhead), nil
	case d.day == 0 && (d.month != 0 || d.year != 0):
		return time.Time{}, errDate("%q needs the day of the month.", d.Typed)
	case d.year != 0 && d.month == 0:
		return time.Time{}, errDate("%q needs the month.", d.Typed)
	case d.year != 0:
		day := time.Date(d.year, d.month, d.day, 0, 0, 0, 0, now.Location())
		if day.Day() != d.day {
			return day, noSuchDay(d.Typed)
		}
		return day, nil
	}
	for ahead := range leapCycle {
		day := daysAfter(now, ahead)
		var fits bool
		switch {
		case d.month != 0:
			fits = day.Month() == d.month && day.Day() == d.day
		case day.Before(daysAfter(from, 0)):
		case d.day != 0:
			fits = day.Day() == d.day
		case d.weekday != nil:
			fits = ahead > 0 && day.Weekday() == *d.weekday
		default:
			fits = d.on(day).After(from)
		}
		if fits {
			return day, nil
		}
	}
	return time.Time{}, noSuchDay(d.Typed)
}
