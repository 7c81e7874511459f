package command

import (
	"regexp"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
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

// Absence takes the rest as a vacation: a length, a day, or a start with an end or a length.
func (w *Words) Absence(c Calendar) (store.Span, error) {
	a, err := w.absence()
	if err != nil {
		return store.Span{}, err
	}
	ends := a.end != nil || a.endsIn > 0
	switch {
	case ends && a.length > 0:
		return store.Span{}, Wrong("%s takes either a length of time or a last day, and not both.", w.name())
	case !ends && a.length == 0 && (a.start == nil || a.openEnded):
		return store.Span{}, w.Lacks("an end: a length of time, or TO and a date")
	case a.start != nil && a.start.BareNumber() && a.end == nil:
		return store.Span{}, bareNumber(*a.start)
	case a.end != nil && a.end.BareNumber() && a.start == nil:
		return store.Span{}, bareNumber(*a.end)
	}
	from, err := a.from(c)
	if err != nil {
		return store.Span{}, err
	}
	to, err := a.to(c, from)
	if err != nil {
		return store.Span{}, err
	}
	if !to.After(from) {
		return store.Span{}, Wrong("That would start on %s, and so cannot end on %s.", from.In(c.Zone).Format(longDate), to.In(c.Zone).Format(longDate))
	}
	return store.Span{From: from.UTC(), To: to.UTC()}, nil
}

// SkipUntil passes over the end of a vacation, if that is next.
func (w *Words) SkipUntil() error {
	if !w.Take(untilWords...) {
		return nil
	}
	_, _, err := w.dateOrLength()
	return err
}

func (w *Words) absence() (absence, error) {
	var spread []string
	for _, word := range w.Rest {
		spread = append(spread, strings.Fields(dayRange.ReplaceAllString(word, "$1 TO $2"))...)
	}
	w.Rest = spread

	var a absence
	for !w.Empty() {
		ahead := *w
		ahead.Take("BY", "FOR", "IN")
		var err error
		switch {
		case ahead.AtLength() && a.length == 0:
			a.length, err = w.Length(time.Hour, furthestAhead)
		case a.end == nil && a.endsIn == 0 && w.Take(untilWords...):
			a.end, a.endsIn, err = w.dateOrLength()
		case a.start == nil && a.startsIn == 0:
			a.openEnded = w.Take("FROM", "STARTING")
			a.start, a.startsIn, err = w.dateOrLength()
		default:
			err = w.End()
		}
		if err != nil {
			return a, err
		}
	}
	return a, nil
}

func (a absence) from(c Calendar) (time.Time, error) {
	switch {
	case a.start != nil && a.end != nil:
		return c.place(a.start.LeadingTo(*a.end), c.Now, startOfDay)
	case a.start != nil:
		return c.place(*a.start, c.Now, startOfDay)
	case a.startsIn > 0:
		return c.Now.Add(a.startsIn), nil
	}
	return c.Received, nil
}

// to follows the Judge when only a start is given: it is that day, or 24 hours from that time.
func (a absence) to(c Calendar, start time.Time) (time.Time, error) {
	switch {
	case a.end != nil:
		return c.place(*a.end, start, endOfDay)
	case a.endsIn > 0:
		return c.Now.Add(a.endsIn), nil
	case a.length > 0:
		return start.Add(a.length), nil
	case a.start.WholeDay():
		return c.place(*a.start, c.Now, endOfDay)
	}
	return start.Add(clock.Day), nil
}
