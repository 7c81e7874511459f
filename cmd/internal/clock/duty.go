package clock

import (
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// Duty is what a clock calls for next.
type Duty int

// The duties.
const (
	// None is for a clock that is not running.
	None Duty = iota
	// Settle is for seats whose holders have left or are owed a report.
	Settle
	// Resume ends a pause.
	Resume
	// Unfilled is for a vacant seat that nobody has taken in time.
	Unfilled
	// Remind comes shortly before the deadline, and Warn at it.
	Remind
	Warn
	// Enforce goes on without the orders that are lacking.
	Enforce
)

// Next returns a game's next duty, and when it falls.
func Next(g store.Game, t Times) (Duty, time.Time) {
	switch {
	case t.Deadline.IsZero():
		return None, time.Time{}
	case slices.ContainsFunc(g.Seats, func(s store.Seat) bool { return s.Leaving || s.Owed }):
		return Settle, g.Changed
	case g.Clock.Paused:
		return Resume, t.Resumes
	}
	duty, at := deadlineDuty(g, t)
	if !t.Unfilled.IsZero() && earlier(at, t.Unfilled).Equal(t.Unfilled) {
		return Unfilled, t.Unfilled
	}
	return duty, at
}

// deadlineDuty is the next duty that concerns the deadline itself.
func deadlineDuty(g store.Game, t Times) (Duty, time.Time) {
	c := g.Clock
	awaitsPerson := slices.ContainsFunc(g.Seats, func(s store.Seat) bool { return g.Status.Awaits(s.Role) && !s.Bot() && !s.StandIn })
	switch {
	case len(c.Unsent)+len(c.Debts) > 0 || g.Vacant() != nil:
		return None, time.Time{}
	case g.Status.Sealed && g.Status.ReadyToRun() && !c.Ready.IsZero() && !g.Terms.NeverEarly:
		return Enforce, later(earlier(t.Deadline, c.Ready.Add(g.Terms.Delay)), c.Stay)
	case g.Status.Sealed && len(g.Status.WaitingFor) == 0:
		return Enforce, later(t.Deadline, c.Stay)
	case !awaitsPerson:
		// A bot that cannot move must not stall the game, and nor must it be hurried.
		return Enforce, later(t.Final, c.Start.Add(Day))
	case t.Deadline.Sub(c.Reminded) > reminderLead(g):
		return Remind, t.Reminder
	case g.Status.Sealed && c.Warned.IsZero() && len(g.Status.Lacking()) == 0:
		// Where orders are sealed, grace is for those who have sent nothing.
		return Enforce, later(t.Deadline, c.Stay)
	case c.Warned.Before(t.Deadline) && g.Terms.Grace > 0:
		return Warn, t.Deadline
	default:
		return Enforce, later(t.Final, c.Stay)
	}
}

// SetTimer sets a game's timer for its next duty, and notes whether the game is overdue.
func SetTimer(tx *store.Tx, g store.Game, now time.Time) (Times, error) {
	t, err := Of(tx, g, now)
	if err != nil {
		return Times{}, err
	}
	_, at := Next(g, t)
	if err := tx.Timers().Set(store.Timer{At: at, Kind: store.GameTimer, Name: g.Name}); err != nil {
		return Times{}, fmt.Errorf("setting the timer of %s: %w", g.Name, err)
	}
	if err := tx.Games().MarkOverdue(g.Name, t.Overdue(now)); err != nil {
		return Times{}, fmt.Errorf("noting whether %s is overdue: %w", g.Name, err)
	}
	return t, nil
}
