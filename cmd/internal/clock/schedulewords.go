package clock

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const scheduleExample = "Mon Thu 18:00 Europe/London"

// ParseSchedule is ReadSchedule for a text that holds nothing else.
func ParseSchedule(text string, zone *time.Location) (Schedule, error) {
	s, rest, err := ReadSchedule(strings.Fields(text), zone)
	if err == nil && len(rest) > 0 {
		err = errDate("%q is not understood in a schedule, which is written like %s.", rest[0], scheduleExample)
	}
	return s, err
}

// ReadSchedule reads the schedule that some words start with, and returns those that follow it. Its hours are in the
// zone given, unless it names another. The error is a sentence for its writer.
func ReadSchedule(words []string, zone *time.Location) (s Schedule, rest []string, err error) {
	r := &scheduleReader{Schedule: Schedule{zone: zone}}
	for _, word := range words {
		r.words = append(r.words, strings.FieldsFunc(word, func(c rune) bool { return c == ',' })...)
	}
	for more := true; more; {
		more, err = r.readPart()
		if err != nil {
			return Schedule{}, nil, err
		}
	}
	if err := r.readHolidays(); err != nil {
		return Schedule{}, nil, err
	}
	slices.Sort(r.hours)
	r.hours = slices.Compact(r.hours)
	return r.Schedule, r.words, r.check()
}

type scheduleReader struct {
	Schedule
	words []string
}

func (r *scheduleReader) peek(ahead int) string {
	if ahead >= len(r.words) {
		return ""
	}
	return strings.ToLower(r.words[ahead])
}

// take passes over the next word, if it is one of some.
func (r *scheduleReader) take(anyOf ...string) bool {
	found := slices.Contains(anyOf, r.peek(0))
	if found {
		r.words = r.words[1:]
	}
	return found
}

// readPart takes some days, an hour or a zone, and reports false if none is next.
func (r *scheduleReader) readPart() (bool, error) {
	if r.take("and", "at", "on", "every", "each") {
		return true, nil
	}
	if r.readDays() {
		return true, nil
	}
	if found, err := r.readHour(); found || err != nil {
		return found, err
	}
	// A city alone must follow IN, since Turkey is both a zone and a power.
	named := r.take("in") || strings.Contains(r.peek(0), "/") || r.peek(0) == "utc" || r.peek(0) == "gmt"
	if !named || len(r.words) == 0 {
		return false, nil
	}
	zone, err := ParseZone(r.words[0])
	if err != nil {
		return false, errDate("%v.", err)
	}
	r.zone = zone
	r.words = r.words[1:]
	return true, nil
}

var dayRuns = map[string]string{"daily": "mon-sun", "day": "mon-sun", "weekday": "mon-fri", "weekdays": "mon-fri", "weekends": "sat-sun"}

// readDays takes a day of the week or a run of them, such as Mon-Fri or Monday to Friday.
func (r *scheduleReader) readDays() bool {
	from, to, isRun := strings.Cut(cmp.Or(dayRuns[r.peek(0)], r.peek(0)), "-")
	length := 1
	switch {
	case isRun:
	case r.peek(1) == "to":
		to = r.peek(2)
		length = 3
	default:
		to = from
	}
	first, knownFirst := weekdayNamed(strings.TrimSuffix(from, "s"))
	last, knownLast := weekdayNamed(strings.TrimSuffix(to, "s"))
	if !knownFirst || !knownLast {
		return false
	}
	for day := first; day != last; day = (day + 1) % 7 {
		r.days[day] = true
	}
	r.days[last] = true
	r.words = r.words[length:]
	return true
}

func (r *scheduleReader) readHour() (bool, error) {
	word := r.peek(0)
	length := 1
	if half := r.peek(1); half == "am" || half == "pm" {
		word += half
		length++
	}
	var d Date
	found, err := d.addTime(word)
	if found {
		r.hours = append(r.hours, *d.timeOfDay)
		r.words = r.words[length:]
	}
	return found, err
}

func (r *scheduleReader) readHolidays() error {
	if !r.take("except", "holiday", "holidays") {
		return nil
	}
	for {
		h, err := r.readHoliday()
		if err != nil {
			return err
		}
		r.holidays = append(r.holidays, h)
		r.take("and")
		if next, _, _ := ReadDate(r.words); next.day == 0 { // Whatever else follows is for the caller to explain.
			return nil
		}
	}
}

func (r *scheduleReader) readHoliday() (holiday, error) {
	first, err := r.readDate()
	if err != nil {
		return holiday{}, err
	}
	last := first
	if r.take("to", "-") {
		last, err = r.readDate()
		if err != nil {
			return holiday{}, err
		}
	}
	first = first.LeadingTo(last)
	h := holiday{
		first: calendarDay{year: first.year, month: first.month, day: first.day},
		last:  calendarDay{year: last.year, month: last.month, day: last.day},
	}
	for _, day := range []calendarDay{h.first, h.last} {
		const leapYear = 2028
		if day.month == 0 || time.Date(cmp.Or(day.year, leapYear), day.month, day.day, 0, 0, 0, 0, time.UTC).Day() != day.day {
			return h, errDate("A holiday is a day or two joined by TO, such as 24 December TO 2 January, and %q is no day.", last.Typed)
		}
	}
	if (first.year == 0) != (last.year == 0) || first.year != 0 && h.first.compare(h.last) > 0 {
		return h, errDate("A holiday must end after it starts, and have a year at both ends or at neither.")
	}
	return h, nil
}

func (r *scheduleReader) readDate() (Date, error) {
	date, taken, err := ReadDate(r.words)
	r.words = r.words[taken:]
	return date, err
}

func (r *scheduleReader) check() error {
	const mostHolidays = 50
	switch {
	case r.days == [7]bool{} || r.hours == nil:
		return errDate("A schedule needs its days and an hour, such as %s.", scheduleExample)
	case r.Shortest() < time.Hour:
		return errDate("A schedule must leave at least an hour between deadlines.")
	case len(r.holidays) > mostHolidays:
		return errDate("A schedule can have at most %d holidays.", mostHolidays)
	}
	for _, h := range r.holidays {
		if _, found := r.search(time.Date(cmp.Or(h.first.year, 2000), h.first.month, h.first.day, 12, 0, 0, 0, r.zone)); !found {
			return errDate("Those holidays leave no deadline for two years.")
		}
	}
	return nil
}
