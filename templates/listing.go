package templates

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// InPlay reports whether a game is going on, here or at another host. One that was imported never is.
func (l Listing) InPlay() bool { return !l.Status.Over() && l.Source == "" }

// When gives as much as is known of a game's dates, which may be nothing.
func (l Listing) When() string {
	date := func(t time.Time) string {
		switch {
		case t.IsZero():
			return ""
		case l.YearOnly:
			return t.Format("2006")
		}
		return t.Format("2 Jan 2006")
	}
	from := date(l.Started)
	to := date(l.Last)
	switch {
	case l.InPlay():
		return "Since " + from
	case from != "" && to == "":
		return "Begun " + from
	case from == "" || from == to:
		return to
	}
	return from + " to " + to
}

// State tells a game's result, or else how far it has got.
func (l Listing) State() string {
	turn := cmp.Or(l.Status.Phase, fmt.Sprint("turn ", l.Status.Turn))
	switch {
	case l.Status.Over():
		return l.Status.Result.Summary
	case l.Source != "" && l.Status.Phase == "" && l.Status.Turn == 0:
		return "Unfinished"
	case l.Source != "":
		return "Unfinished, at " + turn
	case l.Moved:
		return "Moved to another host at " + turn
	}
	return cmp.Or(l.Status.Phase, fmt.Sprint("Turn ", l.Status.Turn))
}

// Nameless reports whether a game was imported with none of its players' names.
func (l Listing) Nameless() bool {
	named := func(s Seated) bool { return s.Name != "" || s.Former != nil }
	return l.Source != "" && !slices.ContainsFunc(l.Players, named)
}
