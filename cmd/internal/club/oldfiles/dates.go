package oldfiles

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// DateOrder says how a date such as 03/04/1998 is read. It is empty if that is not known.
type DateOrder string

// The orders, as the host writes them.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

var (
	timeOfDay = regexp.MustCompile(`(?i)[ T]+\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?( ?(Z|[+-]\d\d:?\d\d))?$`)
	weekday   = regexp.MustCompile(`(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? `)
	ordinal   = regexp.MustCompile(`(?i)(\d)(st|nd|rd|th)\b( of)?`)
	inFigures = regexp.MustCompile(`^(\d{1,2})([/.-]) ?(\d{1,2})[/.-] ?(\d{4}|\d\d)$`)
	dayCount  = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
	dateParts = regexp.MustCompile(`[ ,./-]+`)
)

// orderShown is the one that a date can only be in, if there is just one.
func orderShown(written string) DateOrder {
	found := inFigures.FindStringSubmatch(timeOfDay.ReplaceAllString(written, ""))
	if found == nil {
		return ""
	}
	first, _ := strconv.Atoi(found[1]) // Both are all digits.
	second, _ := strconv.Atoi(found[3])
	switch {
	case first > 12, found[2] == "." && second <= 12:
		return DayFirst
	case second > 12:
		return MonthFirst
	}
	return ""
}

// orderOf is the one that some of a sheet's dates must be in. It is empty if none shows it, or if they disagree.
func orderOf(dates []string) (order DateOrder) {
	for _, written := range dates {
		shown := orderShown(written)
		if shown != "" && order != "" && shown != order {
			return ""
		}
		order = cmp.Or(order, shown)
	}
	return order
}

// readDate returns noon on a day. If only a year or a month is written, it is the first day of that, and is not exact.
func (o Options) readDate(written string, order DateOrder) (at time.Time, exact bool, err error) {
	text := ordinal.ReplaceAllString(weekday.ReplaceAllString(timeOfDay.ReplaceAllString(written, ""), ""), "$1")
	days := []string{"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06", "2006 Jan 2"}
	if found := inFigures.FindStringSubmatch(text); found != nil {
		order = cmp.Or(order, orderShown(text))
		if order == "" && strings.TrimLeft(found[1], "0") != strings.TrimLeft(found[3], "0") {
			return at, false, fmt.Errorf("the date %s could have the day or the month first; give --dates dmy or --dates mdy", written)
		}
		days = []string{"2 1 2006", "2 1 06"}
		if order == MonthFirst {
			days = []string{"1 2 2006", "1 2 06"}
		}
	}
	if dayCount.MatchString(text) {
		return at, false, fmt.Errorf("the date %s is a spreadsheet's count of days; format the column as dates, and save it again", written)
	}
	text = strings.TrimSpace(strings.Replace(dateParts.ReplaceAllString(text, " "), "Sept ", "Sep ", 1))
	for i, layout := range append(days, "2006", "2006 1", "Jan 2006", "January 2006", "1 2006") {
		day, err := time.Parse(layout, text)
		if err != nil {
			continue
		}
		if strings.HasSuffix(layout, " 06") && day.Year() > o.Now.Year() {
			day = day.AddDate(-100, 0, 0)
		}
		const earliest = 1900
		if day.Year() < earliest || day.After(o.Now.AddDate(0, 0, 1)) {
			return at, false, fmt.Errorf("the date %s is before %d, or has yet to come", written, earliest)
		}
		return time.Date(day.Year(), day.Month(), day.Day(), 12, 0, 0, 0, o.Zone).UTC(), i < len(days), nil
	}
	return at, false, fmt.Errorf("%.40q is not a date; write one as 1998-03-21, or as a year alone", written)
}
