// Package clock works out when a game's orders are due. A clock runs only while
// its players could play: not before their reports have gone, and not in a pause,
// a vacation of anyone awaited, or a time when the moderator was not reading mail or its account was blocked.
package clock

import (
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Day is 24 hours, whatever summer time does.
const Day = 24 * time.Hour

// VacancyWait is how long a game waits for a replacement.
const VacancyWait = 14 * Day

// After returns when so much time will have run from a start, outside some breaks, which may overlap.
func After(start time.Time, length time.Duration, breaks []store.Span) time.Time {
	for _, b := range slices.SortedFunc(slices.Values(breaks), func(a, b store.Span) int { return a.From.Compare(b.From) }) {
		if run := max(0, b.From.Sub(start)); run >= length {
			break
		} else if b.To.After(start) {
			start = b.To
			length = length - run
		}
	}
	return start.Add(length)
}

// Breaks lists the outages and blocks since a time, and the vacations of some members.
func Breaks(tx *store.Tx, since, now time.Time, members ...store.MemberID) ([]store.Span, error) {
	outages, _, errOutages := standstills(tx, since, now)
	away, err := vacations(tx, members)
	return append(outages, away...), errors.Join(err, errOutages)
}

func vacations(tx *store.Tx, members []store.MemberID) (breaks []store.Span, err error) {
	for _, id := range members {
		if id != 0 {
			member, errMember := tx.Member(id)
			breaks = append(breaks, member.Vacations...)
			err = errors.Join(err, errMember)
		}
	}
	return breaks, err
}

// Times are those of a game's present step. All are zero if no clock is running.
type Times struct {
	// Final is the end of the grace period.
	Reminder, Deadline, Final time.Time
	// Resumes is the end of a pause that is not over, and Unfilled when the first vacant seat stops being offered.
	Resumes, Unfilled time.Time
}

// Overdue reports whether a running clock has passed its deadline.
func (t Times) Overdue(now time.Time) bool {
	return !t.Deadline.IsZero() && !t.Deadline.After(now) && t.Resumes.IsZero()
}

func later(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }

// earlier takes the zero time for never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Of works out a game's times. While a letter is unsent, they are as if it went now.
func Of(tx *store.Tx, g store.Game, now time.Time) (t Times, err error) {
	if g.Status.Over() || g.Hold != nil {
		return t, nil
	}
	c := g.Clock
	since := g.Clock.Start
	// In an anonymous game anyone's vacation counts, or the deadline would show whose seat is awaited.
	var awaited []store.MemberID
	for _, seat := range g.Seats {
		since = earlier(since, seat.Vacant)
		if slices.Contains(c.Roles, seat.Role) || g.Terms.Anonymous && !g.Ledger.Out(seat.Role) {
			awaited = append(awaited, seat.Member)
		}
	}
	stops, blocked, err := standstills(tx, since, now)
	breaks, errVacations := vacations(tx, awaited)
	stops = slices.Concat(stops, c.Pauses, delays(c, now))
	breaks = append(breaks, stops...)
	if len(c.Unsent) > 0 {
		sentAt(&c, now)
	}
	t.Deadline = tidy(After(c.Start, c.Allowed, breaks), g.Terms.Pace)
	t.Reminder = t.Deadline.Add(-lead(g))
	if blocked && t.Deadline.After(now) {
		// The deadline recedes, and would have a reminder written again and again.
		t.Reminder = later(t.Reminder, tidy(now.Add(lead(g)/4), g.Terms.Pace))
	}
	t.Final = tidy(After(later(t.Deadline, c.Warned), g.Terms.Grace, breaks), g.Terms.Pace)
	if c.Paused {
		t.Resumes = c.Pauses[len(c.Pauses)-1].To
	}
	for _, seat := range g.Seats {
		if !seat.Vacant.IsZero() {
			t.Unfilled = earlier(t.Unfilled, After(seat.Vacant, VacancyWait, stops))
		}
	}
	return t, errors.Join(err, errVacations)
}

// tidy rounds up to the minute, which is all that letters show, unless the whole pace is shorter.
func tidy(t time.Time, pace time.Duration) time.Time {
	unit := time.Minute
	if pace < unit {
		unit = time.Second
	}
	return t.Add(unit - 1).Truncate(unit).UTC()
}

// lead is how long before a deadline its reminder goes.
func lead(g store.Game) time.Duration { return min(Day, pace(g)/3) }

// pace is the time for the present step. A brief one has a third of the usual, but no less than a day.
func pace(g store.Game) time.Duration {
	if g.Status.Brief {
		return max(g.Terms.Pace/3, min(g.Terms.Pace, Day))
	}
	return g.Terms.Pace
}

// Restart gives whoever is awaited the whole of the pace. Pauses that are not over stand.
func Restart(g *store.Game, now time.Time) {
	c := &g.Clock
	c.Pauses = slices.DeleteFunc(c.Pauses, func(s store.Span) bool { return !c.Paused && !s.To.After(now) })
	c.Roles = nil
	if c.Proposal != nil && c.Proposal.Extension {
		c.Proposal = nil
	}
	Set(g, now, pace(*g))
}

// Renew allows the whole time again from now: the pace, or any longer time that was granted.
func Renew(g *store.Game, now time.Time) { Set(g, now, max(pace(*g), g.Clock.Allowed)) }

// Set allows so much time from now.
func Set(g *store.Game, now time.Time, allowed time.Duration) {
	c := &g.Clock
	c.Serial = c.Serial + 1
	c.Start = now.UTC()
	c.Allowed = allowed
	c.Unsent = nil
	c.Reminded = time.Time{}
	c.Warned = time.Time{}
	c.Stay = time.Time{}
	c.Debts = nil
	c.Delays = nil
}

// sentAt moves whatever waits on a letter to when it went. The usual moment's delay leaves the deadline that it gave.
func sentAt(c *store.Clock, now time.Time) {
	if !c.Warned.IsZero() {
		if now.Sub(c.Warned) > c.Allowed/1000 {
			c.Warned = now.UTC()
		}
	} else if now.Sub(c.Start) > c.Allowed/1000 {
		c.Start = now.UTC()
	}
}

// Sent notes that a summons has gone, or never can, and reports whether the clock was waiting for it.
func Sent(g *store.Game, s store.ClockTrigger, now time.Time) bool {
	c := &g.Clock
	if s.Debt != 0 {
		return pay(c, s.Debt, now)
	}
	if s.Slip != "" || s.Serial != c.Serial || !slices.Contains(c.Unsent, s.Role) {
		return false
	}
	c.Unsent = slices.DeleteFunc(c.Unsent, func(role engine.Role) bool { return role == s.Role })
	sentAt(c, now)
	return true
}

// Duty is what a clock calls for next.
type Duty int

// Settle is for seats whose holders have left or are owed a report. Enforce is for the end of the grace period.
const (
	None Duty = iota
	Settle
	Resume
	Unfilled
	Remind
	Warn
	Enforce
)

// Next returns a game's next duty, and when it falls.
func Next(g store.Game, t Times) (duty Duty, at time.Time) {
	c := g.Clock
	waits := func(pick func(store.Seat) bool) bool {
		return slices.ContainsFunc(g.Seats, func(s store.Seat) bool { return g.Status.Awaits(s.Role) && pick(s) })
	}
	switch {
	case t.Deadline.IsZero():
		return None, at
	case slices.ContainsFunc(g.Seats, func(s store.Seat) bool { return s.Leaving || s.Owed }):
		return Settle, g.Changed
	case c.Paused:
		return Resume, t.Resumes
	case len(c.Unsent)+len(c.Debts) > 0 || g.Vacant() != nil:
	case g.Status.Sealed && len(g.Status.WaitingFor) == 0:
		duty, at = Enforce, later(t.Deadline, c.Stay)
	case !waits(func(s store.Seat) bool { return !s.Bot() && !s.StandIn }):
		// A bot that cannot move must not stall the game, and nor must it be hurried.
		duty, at = Enforce, later(t.Final, c.Start.Add(Day))
	case t.Deadline.Sub(c.Reminded) > lead(g):
		duty = Remind
		at = t.Reminder
	case g.Status.Sealed && c.Warned.IsZero() && len(g.Status.Lacking()) == 0:
		// Where orders are sealed, grace is for those who have sent nothing.
		duty, at = Enforce, later(t.Deadline, c.Stay)
	case c.Warned.Before(t.Deadline) && g.Terms.Grace > 0:
		duty = Warn
		at = t.Deadline
	default:
		duty, at = Enforce, later(t.Final, c.Stay)
	}
	if !t.Unfilled.IsZero() && earlier(at, t.Unfilled).Equal(t.Unfilled) {
		return Unfilled, t.Unfilled
	}
	return duty, at
}

// Schedule sets a game's alarm for its next duty.
func Schedule(tx *store.Tx, g store.Game, now time.Time) (Times, error) {
	t, err := Of(tx, g, now)
	_, at := Next(g, t)
	return t, errors.Join(err, tx.SetTimer(store.Timer{At: at, Kind: store.GameTimer, Name: g.Name}), tx.MarkOverdue(g.Name, t.Overdue(now)))
}
