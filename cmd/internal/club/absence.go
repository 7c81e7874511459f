package club

import (
	"regexp"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
)

var (
	// untilWords come between a vacation's start and its end.
	untilWords = []string{"UNTIL", "TO", "TILL", "THROUGH", "THRU", "-", "–", "—"}
	// dayRange is the "19-23" of "19-23 January".
	dayRange = regexp.MustCompile(`^(\d\d?(?:st|nd|rd|th)?)[-–](\d\d?(?:st|nd|rd|th)?)$`)
)

// absence is what a command says of when a vacation is. Any part may be missing.
type absence struct {
	start, end *clock.Date
	// startsIn and endsIn count from now.
	startsIn, endsIn, length time.Duration
	// openEnded is true of a start that follows FROM, which cannot mean one day alone.
	openEnded bool
}

// readVacation takes a length, a day, or a start with an end or a length.
func (m *Meeting) readVacation(w *words) (store.Span, error) {
	a, err := w.absence()
	if err != nil {
		return store.Span{}, err
	}
	ends := a.end != nil || a.endsIn > 0
	switch {
	case ends && a.length > 0:
		return store.Span{}, wrong("%s takes either a length of time or a last day, and not both.", w.command())
	case !ends && a.length == 0 && (a.start == nil || a.openEnded):
		return store.Span{}, w.lacks("an end: a length of time, or TO and a date")
	case a.start != nil && a.start.BareNumber() && a.end == nil:
		return store.Span{}, bareNumber(*a.start)
	case a.end != nil && a.end.BareNumber() && a.start == nil:
		return store.Span{}, bareNumber(*a.end)
	}
	from, err := m.startOf(a)
	if err != nil {
		return store.Span{}, err
	}
	to, err := m.endOf(a, from)
	if err != nil {
		return store.Span{}, err
	}
	if zone := m.localNow().Location(); !to.After(from) {
		return store.Span{}, wrong("That would start on %s, and so cannot end on %s.", from.In(zone).Format(longDate), to.In(zone).Format(longDate))
	}
	return store.Span{From: from.UTC(), To: to.UTC()}, nil
}

func (w *words) absence() (absence, error) {
	var spread []string
	for _, word := range w.rest {
		spread = append(spread, strings.Fields(dayRange.ReplaceAllString(word, "$1 TO $2"))...)
	}
	w.rest = spread

	var a absence
	for !w.empty() {
		ahead := *w
		ahead.take("BY", "FOR", "IN")
		_, lengthWords := clock.ReadLength(ahead.rest)
		var err error
		switch {
		case lengthWords > 0 && a.length == 0:
			a.length, err = w.length(time.Hour, furthestAhead)
		case a.end == nil && a.endsIn == 0 && w.take(untilWords...):
			a.end, a.endsIn, err = w.dateOrLength()
		case a.start == nil && a.startsIn == 0:
			a.openEnded = w.take("FROM", "STARTING")
			a.start, a.startsIn, err = w.dateOrLength()
		default:
			err = w.end()
		}
		if err != nil {
			return a, err
		}
	}
	return a, nil
}

func (m *Meeting) startOf(a absence) (time.Time, error) {
	switch {
	case a.start != nil && a.end != nil:
		return m.momentOf(a.start.LeadingTo(*a.end), m.Now, false)
	case a.start != nil:
		return m.momentOf(*a.start, m.Now, false)
	case a.startsIn > 0:
		return m.Now.Add(a.startsIn), nil
	}
	return m.at(), nil
}

// endOf follows the Judge when only a start is given: it is that day, or 24 hours from that time.
func (m *Meeting) endOf(a absence, start time.Time) (time.Time, error) {
	switch {
	case a.end != nil:
		return m.momentOf(*a.end, start, true)
	case a.endsIn > 0:
		return m.Now.Add(a.endsIn), nil
	case a.length > 0:
		return start.Add(a.length), nil
	case a.start.WholeDay():
		return m.momentOf(*a.start, m.Now, true)
	}
	return start.Add(clock.Day), nil
}
