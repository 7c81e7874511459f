package club

import (
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine/spelling"
)

// furthestAhead is the most that anything can be put off.
const furthestAhead = 366 * clock.Day

// date takes one, and reports whether one was next.
func (w *words) date() (clock.Date, bool, error) {
	// In "STARTS Monday 3 ROUNDS", the number is no part of the date. In "STARTS June 3 ROUNDS 4", it is.
	candidates := w.rest
	for i := range w.rest {
		count := words{rest: w.rest[i:]}
		if spelling.IsNumber(count.next()) && count.take("ROUNDS", "PLAYERS") && !numbered.MatchString(count.peek()) {
			candidates = w.rest[:i]
			break
		}
	}
	date, taken, err := clock.ReadDate(candidates)
	if err != nil {
		return date, false, wrong("%v", err)
	}
	w.rest = w.rest[taken:]
	return date, taken > 0, nil
}

// localNow is the present in the sender's zone.
func (m *Meeting) localNow() time.Time { return m.Now.In(clock.Zone(m.from.Zone, m.Zone)) }

// dateOrLength takes a date, or else a length of time from now.
func (w *words) dateOrLength() (*clock.Date, time.Duration, error) {
	date, dated, err := w.date()
	if err != nil {
		return nil, 0, err
	}
	if dated {
		return &date, 0, nil
	}
	w.take("IN")
	if _, taken := clock.ReadLength(w.rest); taken == 0 {
		return nil, 0, w.lacksDate()
	}
	length, err := w.length(time.Minute, furthestAhead)
	return nil, length, err
}

// moment takes a date, or a length of time from now. A date alone means its first moment, or if lastOfDay its last.
func (m *Meeting) moment(w *words, lastOfDay bool) (time.Time, error) {
	date, length, err := w.dateOrLength()
	switch {
	case err != nil:
		return time.Time{}, err
	case date == nil:
		return m.Now.Add(length), nil
	case date.BareNumber():
		return time.Time{}, bareNumber(*date)
	}
	return m.momentOf(*date, m.Now, lastOfDay)
}

func bareNumber(date clock.Date) error {
	return wrong("%q could be a date or a length of time. Add the month, or a word such as days.", date.Typed)
}

func (w *words) lacksDate() error {
	const wanted = "a date such as 31 July, with a time such as 18:00 if you like, or else a length of time such as 3 days"
	if w.empty() {
		return w.lacks(wanted)
	}
	return wrong("%q is not understood here. %v", w.peek(), w.lacks(wanted))
}

// momentOf places a date within the coming year. One that names no month is the first such after from.
func (m *Meeting) momentOf(date clock.Date, from time.Time, lastOfDay bool) (time.Time, error) {
	t, err := date.Next(m.localNow(), from)
	if err != nil {
		return t, wrong("%v", err)
	}
	if date.WholeDay() && lastOfDay {
		t = time.Date(t.Year(), t.Month(), t.Day(), 23, 59, 0, 0, t.Location())
	} else if date.WholeDay() && t.Before(m.Now) && t.AddDate(0, 0, 1).After(m.Now) {
		return m.at(), nil
	}
	if t.Before(m.Now) || t.After(m.Now.Add(furthestAhead)) {
		return t, wrong("%s is not within the coming year.", t.Format(longDate))
	}
	return t.UTC(), nil
}

const longDate = "2 January 2006, 15:04 MST"
