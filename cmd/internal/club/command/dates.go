package command

import (
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/engine/spelling"
)

// furthestAhead is the most that anything can be put off.
const furthestAhead = 366 * clock.Day

const longDate = "2 January 2006, 15:04 MST"

// Calendar is what a command's dates are read against.
type Calendar struct {
	Now time.Time
	// Received is when the letter came. Something that starts "today" starts then.
	Received time.Time
	// Zone is the writer's.
	Zone *time.Location
}

// Length takes a length of time, which must be within bounds.
func (w *Words) Length(least, most time.Duration) (time.Duration, error) {
	w.Take("BY", "FOR", "IN")
	length, taken := clock.ReadLength(w.Rest)
	w.Rest = w.Rest[taken:]
	if taken == 0 {
		return 0, w.Lacks("a length of time, such as 3 days or 36 hours")
	}
	if length < least || length > most {
		return 0, Wrong("That must be from %s to %s.", spelling.Length(least), spelling.Length(most))
	}
	return length, nil
}

// AtLength reports whether a length of time is next.
func (w *Words) AtLength() bool {
	_, taken := clock.ReadLength(w.Rest)
	return taken > 0
}

// date takes one, and reports whether one was next.
func (w *Words) date() (clock.Date, bool, error) {
	// In "STARTS Monday 3 ROUNDS", the number is no part of the date. In "STARTS June 3 ROUNDS 4", it is.
	candidates := w.Rest
	for i := range w.Rest {
		count := WordsOf(w.Rest[i:]...)
		if spelling.IsNumber(count.Next()) && count.Take("ROUNDS", "PLAYERS") && !IsNumbered(count.Peek()) {
			candidates = w.Rest[:i]
			break
		}
	}
	date, taken, err := clock.ReadDate(candidates)
	if err != nil {
		return date, false, Wrong("%v", err)
	}
	w.Rest = w.Rest[taken:]
	return date, taken > 0, nil
}

// dateOrLength takes a date, or else a length of time from now.
func (w *Words) dateOrLength() (*clock.Date, time.Duration, error) {
	date, dated, err := w.date()
	if err != nil {
		return nil, 0, err
	}
	if dated {
		return &date, 0, nil
	}
	w.Take("IN")
	if !w.AtLength() {
		return nil, 0, w.lacksDate()
	}
	length, err := w.Length(time.Minute, furthestAhead)
	return nil, length, err
}

// Start takes a date, or a length of time from now. A date alone means its first moment.
func (w *Words) Start(c Calendar) (time.Time, error) { return w.moment(c, startOfDay) }

// Deadline takes a date, or a length of time from now. A date alone means its last minute.
func (w *Words) Deadline(c Calendar) (time.Time, error) { return w.moment(c, endOfDay) }

// dayEnd says which moment is meant by a date that has no time.
type dayEnd int

const (
	startOfDay dayEnd = iota
	endOfDay
)

func (w *Words) moment(c Calendar, end dayEnd) (time.Time, error) {
	date, length, err := w.dateOrLength()
	switch {
	case err != nil:
		return time.Time{}, err
	case date == nil:
		return c.Now.Add(length), nil
	case date.BareNumber():
		return time.Time{}, bareNumber(*date)
	}
	return c.place(*date, c.Now, end)
}

func bareNumber(date clock.Date) error {
	return Wrong("%q could be a date or a length of time. Add the month, or a word such as days.", date.Typed)
}

func (w *Words) lacksDate() error {
	const wanted = "a date such as 31 July, with a time such as 18:00 if you like, or else a length of time such as 3 days"
	if w.Empty() {
		return w.Lacks(wanted)
	}
	return Wrong("%q is not understood here. %v", w.Peek(), w.Lacks(wanted))
}

// place finds a date within the coming year. One that names no month is the first such after from.
func (c Calendar) place(date clock.Date, from time.Time, end dayEnd) (time.Time, error) {
	t, err := date.Next(c.Now.In(c.Zone), from)
	if err != nil {
		return t, Wrong("%v", err)
	}
	today := t.Before(c.Now) && t.AddDate(0, 0, 1).After(c.Now)
	if date.WholeDay() && end == endOfDay {
		t = time.Date(t.Year(), t.Month(), t.Day(), 23, 59, 0, 0, t.Location())
	} else if date.WholeDay() && today {
		return c.Received, nil
	}
	if t.Before(c.Now) || t.After(c.Now.Add(furthestAhead)) {
		return t, Wrong("%s is not within the coming year.", t.Format(longDate))
	}
	return t.UTC(), nil
}
