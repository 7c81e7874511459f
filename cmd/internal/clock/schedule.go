package clock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// Schedule is fixed hours on fixed days of the week, by the clocks of one zone, less some holidays.
// It is stored as the text that String writes and ParseSchedule reads.
type Schedule struct {
	days [7]bool
	// hours count from midnight by the clock on the wall, and are in order.
	hours    []time.Duration
	zone     *time.Location
	holidays []holiday
}

// holiday is some whole days. If they have no year, it comes every year.
type holiday struct{ first, last calendarDay }

type calendarDay struct {
	year  int
	month time.Month
	day   int
}

func (d calendarDay) compare(other calendarDay) int {
	return cmp.Or(d.year-other.year, int(d.month-other.month), d.day-other.day)
}

func (d calendarDay) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%d %s %d", d.day, d.month, d.year), " 0")
}

func (h holiday) has(t time.Time) bool {
	day := calendarDay{month: t.Month(), day: t.Day()}
	if h.first.year != 0 {
		day.year = t.Year()
	}
	begun := h.first.compare(day) <= 0
	notOver := day.compare(h.last) <= 0
	if h.first.compare(h.last) > 0 {
		return begun || notOver // It runs over the new year.
	}
	return begun && notOver
}

// IsHoliday reports whether a time falls on one.
func (s Schedule) IsHoliday(t time.Time) bool {
	return slices.ContainsFunc(s.holidays, func(h holiday) bool { return h.has(t.In(s.zone)) })
}

// lookAhead is how many days are searched for a deadline. No holiday may be so long.
const lookAhead = 2 * 366

// Next returns the schedule's first moment at or after a time.
func (s Schedule) Next(from time.Time) time.Time {
	if next, found := s.search(from); found {
		return next
	}
	return from.AddDate(0, 0, lookAhead).UTC()
}

// nextOutside is Next, but passes over any moment that falls within some breaks.
func (s Schedule) nextOutside(from time.Time, breaks []store.Span) time.Time {
	next := s.Next(from)
	for _, b := range slices.SortedFunc(slices.Values(breaks), func(a, b store.Span) int { return a.From.Compare(b.From) }) {
		if b.From.Before(next) && b.To.After(next) {
			next = s.Next(b.To)
		}
	}
	return next
}

func (s Schedule) search(from time.Time) (next time.Time, found bool) {
	local := from.In(s.zone)
	for ahead := range lookAhead {
		// Noon is on its own date even where the clocks change at midnight.
		noon := time.Date(local.Year(), local.Month(), local.Day()+ahead, 12, 0, 0, 0, s.zone)
		if !s.days[noon.Weekday()] || s.IsHoliday(noon) {
			continue
		}
		for _, hour := range s.hours {
			if at := atHour(noon, hour); !at.Before(from) {
				return at.UTC(), true
			}
		}
	}
	return time.Time{}, false
}

// atHour returns an hour of a day. One that summer time skips comes that much later, and never earlier.
func atHour(day time.Time, hour time.Duration) time.Time {
	minutes := int(hour.Minutes())
	at := time.Date(day.Year(), day.Month(), day.Day(), 0, minutes, 0, 0, day.Location())
	wanted := time.Date(day.Year(), day.Month(), day.Day(), 0, minutes, 0, 0, time.UTC)
	shown := time.Date(at.Year(), at.Month(), at.Day(), at.Hour(), at.Minute(), 0, 0, time.UTC)
	return at.Add(max(0, wanted.Sub(shown)))
}

const week = 7 * Day

// moments lists those of an ordinary week, from the start of its Sunday.
func (s Schedule) moments() (all []time.Duration) {
	for day, played := range s.days {
		for _, hour := range s.hours {
			if played {
				all = append(all, time.Duration(day)*Day+hour)
			}
		}
	}
	return all
}

// Shortest is the least time between two of its moments, in an ordinary week.
func (s Schedule) Shortest() time.Duration {
	moments := s.moments()
	shortest := moments[0] + week - moments[len(moments)-1]
	for i := 1; i < len(moments); i++ {
		shortest = min(shortest, moments[i]-moments[i-1])
	}
	return shortest
}

// Usual is the mean time between them.
func (s Schedule) Usual() time.Duration { return week / time.Duration(len(s.moments())) }

// Notice is the least time that players are given. A moment that comes sooner after their reports is passed over.
func (s Schedule) Notice() time.Duration { return s.Shortest() / 2 }

// String reads as English, such as "Monday and Thursday at 18:00 Europe/London, except 24 December to 2 January".
func (s Schedule) String() string {
	var days, hours, holidays []string
	for i := range s.days {
		if day := (time.Monday + time.Weekday(i)) % 7; s.days[day] {
			days = append(days, day.String())
		}
	}
	if len(days) == len(s.days) {
		days = []string{"every day"}
	}
	for _, hour := range s.hours {
		hours = append(hours, time.Time{}.Add(hour).Format("15:04"))
	}
	for _, h := range s.holidays {
		holidays = append(holidays, strings.Join(slices.Compact([]string{h.first.String(), h.last.String()}), " to "))
	}
	text := fmt.Sprintf("%s at %s %s", spelling.List(days, "and"), spelling.List(hours, "and"), s.zone)
	if holidays != nil {
		text += ", except " + strings.Join(holidays, " and ")
	}
	return text
}

// ScheduleOf returns the one in some terms, if they have one.
func ScheduleOf(t store.Timing) (s Schedule, scheduled bool) {
	if t.Schedule == "" {
		return s, false
	}
	s, err := ParseSchedule(t.Schedule, time.UTC)
	return s, err == nil // It was read before it was stored.
}
