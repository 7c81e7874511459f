package clock

import (
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// Day is 24 hours, whatever summer time does.
const Day = 24 * time.Hour

// VacancyWait is how long a game waits for a replacement.
const VacancyWait = 14 * Day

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
	stops, blocked, err := downtime(tx, since, now)
	if err != nil {
		return Times{}, err
	}
	breaks, err := vacations(tx, awaited)
	if err != nil {
		return Times{}, err
	}
	absences := slices.Concat(breaks, c.Pauses)
	stops = slices.Concat(stops, c.Pauses, delays(c, now))
	breaks = append(breaks, stops...)
	if len(c.Unsent) > 0 {
		sentAt(&c, now)
	}
	t.Deadline = roundUp(After(c.Start, c.Allowed, breaks), g.Terms.Pace)
	if schedule, scheduled := ScheduleOf(g.Terms.Timing); scheduled && c.Scheduled {
		t.Deadline = schedule.nextOutside(t.Deadline, absences)
	}
	t.Reminder = t.Deadline.Add(-reminderLead(g))
	if blocked && t.Deadline.After(now) {
		// The deadline recedes, and would have a reminder written again and again.
		t.Reminder = later(t.Reminder, roundUp(now.Add(reminderLead(g)/4), g.Terms.Pace))
	}
	t.Final = roundUp(After(later(t.Deadline, c.Warned), g.Terms.Grace, breaks), g.Terms.Pace)
	if c.Paused {
		t.Resumes = c.Pauses[len(c.Pauses)-1].To
	}
	for _, seat := range g.Seats {
		if !seat.Vacant.IsZero() {
			t.Unfilled = earlier(t.Unfilled, After(seat.Vacant, VacancyWait, stops))
		}
	}
	return t, nil
}

// roundUp rounds up to the minute, which is all that letters show, unless the whole pace is shorter.
func roundUp(t time.Time, pace time.Duration) time.Time {
	unit := time.Minute
	if pace < unit {
		unit = time.Second
	}
	return t.Add(unit - 1).Truncate(unit).UTC()
}

// reminderLead is how long before a deadline its reminder goes.
func reminderLead(g store.Game) time.Duration { return min(Day, pace(g)/3) }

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
	c.Ready = time.Time{}
	allowPace(g, now)
}

// allowPace allows the pace from now or, on a schedule, until its first moment that gives fair notice.
func allowPace(g *store.Game, now time.Time) {
	schedule, scheduled := ScheduleOf(g.Terms.Timing)
	if !scheduled {
		Set(g, now, pace(*g))
		return
	}
	Set(g, now, schedule.Notice())
	g.Clock.Scheduled = true
}

// Renew allows the whole time again from now: the pace, or any longer time that was granted.
func Renew(g *store.Game, now time.Time) {
	if g.Clock.Scheduled {
		allowPace(g, now)
		return
	}
	Set(g, now, max(pace(*g), g.Clock.Allowed))
}

// Extend puts back a deadline by some time. One that has passed is put that far from now.
func Extend(g *store.Game, deadline, now time.Time, length time.Duration) {
	switch {
	case deadline.Before(now):
		Set(g, now, length)
	case g.Clock.Scheduled:
		Set(g, now, deadline.Sub(now)+length)
	default:
		g.Clock.Allowed += length
	}
}

// RunsAtOnce reports whether a sealed step is taken as soon as all are ready. After its deadline, it always is.
func RunsAtOnce(g store.Game, times Times, now time.Time) bool {
	return !g.Terms.NeverEarly && g.Terms.Delay == 0 || !times.Deadline.After(now)
}

// Set allows so much time from now.
func Set(g *store.Game, now time.Time, allowed time.Duration) {
	c := &g.Clock
	c.Serial++
	c.Start = now.UTC()
	c.Allowed = allowed
	c.Scheduled = false
	c.Unsent = nil
	c.Reminded = time.Time{}
	c.Warned = time.Time{}
	c.Stay = time.Time{}
	c.Debts = nil
	c.Delays = nil
}
