package clock

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Date is a date as someone wrote it. As on the Judge, its parts may come in any order, and any may be left out.
type Date struct {
	// Typed is for quoting to its writer.
	Typed string

	year, day int
	month     time.Month
	weekday   *time.Weekday
	// daysAhead is set by "today" and "tomorrow".
	daysAhead *int
	// timeOfDay counts from midnight by the clock on the wall.
	timeOfDay *time.Duration
	// zone is in capitals, and is a name or an offset.
	zone string
}

// WholeDay reports whether no time of day was given.
func (d Date) WholeDay() bool { return d.timeOfDay == nil }

// BareNumber reports whether the date is only a number, which could as well be a count of days.
func (d Date) BareNumber() bool {
	_, err := strconv.Atoi(d.Typed)
	return err == nil
}

// LeadingTo gives the first date of "19 TO 23 January" the month and year of the second.
func (d Date) LeadingTo(end Date) Date {
	if d.month == 0 && d.day != 0 && d.day <= end.day {
		d.month = end.month
	}
	if d.year == 0 && d.month != 0 && d.month <= end.month {
		d.year = end.year
	}
	return d
}

var (
	isoDate     = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t(.+))?$`)
	numericDate = regexp.MustCompile(`^(\d\d?)(?:/(\d\d?)(?:/(\d\d|\d{4}))?|[-.](\d\d?)[-.](\d\d|\d{4}))$`)
	clockTime   = regexp.MustCompile(`^(\d\d?)(?::(\d\d)(?::\d\d)?)?(am|pm)?$`)
	dayNumber   = regexp.MustCompile(`^(\d\d?)(st|nd|rd|th)?$`)
	yearNumber  = regexp.MustCompile(`^(19|2\d)\d\d$`)
	zoneName    = regexp.MustCompile(`^(utc?|gmt|z|[a-z]{1,2}[sd]t|[cew]et|[+-]\d\d(:?\d\d)?)$`)
	// monthAndNumbers is "19jan", "jan19" or "19-jan-2027".
	monthAndNumbers = regexp.MustCompile(`^(?:(\d\d?)[-/]?)?([a-z]{3,9})(?:[-/]?(\d{1,4}))?$`)
)

// mostDateWords is enough for "on Tuesday the 19th of January 2027 at 6 pm GMT".
const mostDateWords = 11

// ReadDate reads as much of a date as some words start with, and counts those that it took. The
// error is a sentence for their writer.
func ReadDate(words []string) (d Date, taken int, err error) {
	for next := 0; next < min(len(words), mostDateWords); {
		rest := words[next:]
		word := strings.ToLower(strings.Trim(rest[0], ",.()"))
		next++
		if slices.Contains([]string{"on", "the", "of", "at"}, word) {
			continue
		}
		if _, length := ReadLength(rest); length > 0 {
			break
		}
		if len(rest) > 1 && clockTime.MatchString(word) {
			if half := strings.ToLower(strings.ReplaceAll(rest[1], ".", "")); half == "am" || half == "pm" {
				word += half
				next++
			}
		}
		known, err := d.add(word)
		if err != nil {
			return Date{}, 0, err
		}
		if !known {
			break
		}
		taken = next
	}
	d.Typed = strings.Join(words[:taken], " ")
	return d, taken, nil
}

// add takes a word as a part that the date does not have yet, and reports whether it could.
func (d *Date) add(word string) (bool, error) {
	undated := d.day == 0 && d.month == 0 && d.daysAhead == nil
	if ahead := slices.Index([]string{"today", "tomorrow"}, word); ahead >= 0 && undated {
		d.daysAhead = &ahead
		return true, nil
	}
	if weekday, ok := weekdayNamed(word); ok && d.weekday == nil {
		d.weekday = &weekday
		return true, nil
	}
	if parts := isoDate.FindStringSubmatch(word); parts != nil && undated {
		return true, d.addISO(word, parts)
	}
	if parts := numericDate.FindStringSubmatch(word); parts != nil && undated {
		return true, d.addNumeric(word, number(parts[1]), number(parts[2]+parts[4]), parts[3]+parts[5])
	}
	if d.daysAhead == nil && (d.addNumber(word) || d.addMonth(word)) {
		return true, nil
	}
	if d.timeOfDay == nil {
		return d.addTime(word)
	}
	if zoneName.MatchString(word) && d.zone == "" {
		d.zone = strings.ToUpper(word)
		return true, nil
	}
	return false, nil
}

// number reads digits that a pattern has matched. It is 0 for none.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// abbreviates reports whether a word is a name, or three or more letters of its start.
func abbreviates(word, name string) bool {
	return len(word) >= 3 && strings.HasPrefix(strings.ToLower(name), word)
}

func weekdayNamed(word string) (time.Weekday, bool) {
	for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
		if abbreviates(word, weekday.String()) {
			return weekday, true
		}
	}
	return 0, false
}

func (d *Date) addISO(word string, parts []string) error {
	d.year = number(parts[1])
	d.month = time.Month(number(parts[2]))
	d.day = number(parts[3])
	if d.month < time.January || d.month > time.December || d.day == 0 {
		return noSuchDay(word)
	}
	if parts[4] == "" {
		return nil
	}
	hour, utc := strings.CutSuffix(parts[4], "z")
	if utc {
		d.zone = "UTC"
	}
	if known, err := d.addTime(hour); !known || err != nil {
		return noSuchTime(parts[4])
	}
	return nil
}

// addNumeric takes 19/1 or 1/19, but not 2/1, which is one day in Britain and another in America.
func (d *Date) addNumeric(word string, first, second int, year string) error {
	month := min(first, second)
	day := max(first, second)
	switch {
	case month == 0 || month > 12:
		return noSuchDay(word)
	case day <= 12 && day != month:
		return errDate("%q could be %d %s or %d %s, so write the month's name.", word, first, time.Month(second), second, time.Month(first))
	}
	d.month = time.Month(month)
	d.day = day
	d.addNumber(year)
	return nil
}

// addNumber takes the day or the year. Two digits are a year only after the day and the month.
func (d *Date) addNumber(word string) bool {
	short := dayNumber.FindStringSubmatch(word)
	twoDigits := short != nil && len(word) == 2 && short[2] == ""
	switch {
	case yearNumber.MatchString(word) && d.year == 0:
		d.year = number(word)
	case short != nil && d.day == 0 && number(short[1]) > 0:
		d.day = number(short[1])
	case twoDigits && d.month != 0 && d.year == 0:
		d.year = 2000 + number(word)
	default:
		return false
	}
	return true
}

func (d *Date) addMonth(word string) bool {
	parts := monthAndNumbers.FindStringSubmatch(word)
	if parts == nil || d.month != 0 {
		return false
	}
	fuller := *d
	for month := time.January; month <= time.December; month++ {
		if abbreviates(parts[2], month.String()) {
			fuller.month = month
		}
	}
	if fuller.month == 0 {
		return false
	}
	for _, digits := range []string{parts[1], parts[3]} {
		if digits != "" && !fuller.addNumber(digits) {
			return false
		}
	}
	*d = fuller
	return true
}

func (d *Date) addTime(word string) (bool, error) {
	if word == "noon" {
		word = "12:00"
	}
	parts := clockTime.FindStringSubmatch(word)
	if parts == nil || parts[2] == "" && parts[3] == "" {
		return false, nil
	}
	hour := number(parts[1])
	minute := number(parts[2])
	if hour > 23 || minute > 59 || parts[3] != "" && hour > 12 {
		return false, noSuchTime(word)
	}
	switch parts[3] {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	d.timeOfDay = new(time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute)
	return true, nil
}

// dateError is a whole sentence, unlike most errors.
type dateError string

func (e dateError) Error() string { return string(e) }

func errDate(format string, args ...any) error { return dateError(fmt.Sprintf(format, args...)) }

func noSuchDay(typed string) error { return errDate("There is no such day as %q.", typed) }

func noSuchTime(typed string) error {
	return errDate("%q is not a time of day, such as 18:00 or 6pm.", typed)
}
