package club

import (
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// mostMissed is the number of turns missed in a row at which a player loses the seat.
	mostMissed = 3
	// confirmWait is how long a game waits for orders that came in time without a key, once their sender has been asked.
	confirmWait = 2 * clock.Day
	lookAgain   = 10 * time.Minute
)

// Attend does what an alarm calls for. Every letter that came before read must have been dealt with.
func (m *Meeting) Attend(alarm store.Timer, read time.Time) error {
	switch alarm.Kind {
	case store.GameTimer:
		return m.tendGame(alarm.Name, read)
	case store.PressTimer:
		return m.deliverPress(alarm.Name)
	case store.OfferTimer:
		return m.tendOffer(alarm.Name)
	case store.TournamentTimer:
		return m.tendTournament(alarm.Name)
	case store.NewsletterTimer:
		return m.closeEdition()
	case store.ConfirmationTimer:
		return m.sweepSlips()
	case store.ContentErasureTimer:
		return m.resumeEffacing(alarm.Name)
	case store.ErasureTimer:
		return m.Tx.ForgetNonMembers(m.Now.Add(-clock.Day))
	}
	return nil
}

func (m *Meeting) tendGame(name string, read time.Time) error {
	g, err := m.Games.Take(name)
	if missing(err) {
		return nil
	} else if err != nil {
		return err
	}
	game := g.Stored()
	times, err := clock.Of(m.Tx, *game, m.Now)
	duty, at := clock.Next(*game, times)
	if err != nil || at.After(read) {
		return err
	}
	switch c := &game.Clock; duty {
	case clock.None:
	case clock.Settle:
		return m.settle(g)
	case clock.Resume:
		m.unpause(g, templates.Note{Kind: templates.NoteResumed})
	case clock.Unfilled:
		return m.giveUpVacancy(g)
	case clock.Remind:
		// If it is too late for a reminder, the warning that follows will do.
		c.Reminded = times.Deadline
		if m.Now.Before(times.Deadline) {
			m.chase(game, templates.NoteReminder)
		}
	case clock.Warn:
		c.Serial = c.Serial + 1
		c.Warned = times.Deadline
		m.chase(game, templates.NoteOverdue)
		g.Summon()
	case clock.Enforce:
		return m.enforce(g, times.Final)
	}
	return nil
}

// laggards are the people who have given none of the orders that a game is waiting for.
func laggards(g *store.Game) []*store.Seat {
	return slices.DeleteFunc(people(g, g.Status.Lacking()), func(seat *store.Seat) bool { return playsFreely(g, seat) })
}

// playsFreely is true in a game of free acts of someone who is taking part, whether or not they end their turns.
func playsFreely(g *store.Game, seat *store.Seat) bool { return g.Status.Call > 0 && seat.Playing }

func people(g *store.Game, roles []engine.Role) (seats []*store.Seat) {
	for _, role := range roles {
		if seat := g.Seat(role); seat.Member != 0 && !seat.StandIn {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (m *Meeting) chase(g *store.Game, kind templates.NoteKind) {
	for _, seat := range people(g, g.Status.WaitingFor) {
		note := templates.Note{Kind: kind, Game: g.Name, Terms: new(shownTerms(g.Terms)), Number: mostMissed - seat.MissedInARow}
		if !g.Status.Lacks(seat.Role) || playsFreely(g, seat) {
			note.Kind = templates.NoteUnready
		}
		m.tellAt(store.Report, note, seat.Member)
	}
}

// mayHaveWritten reports whether orders that came in time from a seat's holder have yet to be read or confirmed.
func (m *Meeting) mayHaveWritten(g *store.Game, seat *store.Seat, final time.Time) (bool, error) {
	member := m.person(seat.Member)
	for _, address := range member.Addresses {
		if held, err := m.Tx.FirstHeld(address); !missing(err) && (err != nil || !held.Received.After(final)) {
			return true, err
		}
	}
	slips, err := m.Tx.Confirmations(member.Address())
	for _, slip := range slips {
		if !slip.Decides || *slip.Seat != (store.KeyRef{SeatRef: store.SeatRef{Game: g.Name, Role: seat.Role}, Number: seat.Key}) || slip.Received.After(final) {
			continue
		}
		// The day's allowance of answers was spent when it came.
		if !slip.Written {
			slip.Written = true
			m.tellAt(store.Report, Request(slip), seat.Member)
			return true, m.Tx.PutConfirmation(slip)
		} else if slip.Sent.IsZero() {
			return true, nil
		}
		if breaks, err := clock.Breaks(m.Tx, slip.Sent, m.Now); err != nil || clock.After(slip.Sent, confirmWait, breaks).After(m.Now) {
			return true, err
		}
	}
	return false, err
}

// Request asks for a slip's orders to be confirmed.
func Request(slip store.PendingConfirmation) templates.Note {
	return templates.Note{Kind: templates.NoteConfirmOrders, Game: slip.Seat.Game, Name: slip.Code, At: slip.Received, Lines: slip.Lines}
}

// enforce does what was agreed, now that the grace period is over.
func (m *Meeting) enforce(g Game, final time.Time) error {
	game := g.Stored()
	late := laggards(game)
	for _, seat := range people(game, game.Status.WaitingFor) {
		if written, err := m.mayHaveWritten(game, seat, final); written || err != nil {
			game.Clock.Stay = m.Now.Add(lookAgain).UTC()
			return err
		}
	}
	out := countMisses(game, late)
	g.Amend()
	step := game.Ledger.Proof.Step
	if err := m.unseat(g, out); err != nil || game.Status.Over() || game.Ledger.Proof.Step != step {
		return err
	}
	late = slices.DeleteFunc(late, func(seat *store.Seat) bool { return slices.Contains(out, seat) })
	if game.Terms.Late == store.StandIn && len(late)+len(out) > 0 && len(game.Status.Lacking()) > 0 {
		for _, seat := range late {
			seat.StandIn = true
		}
		clock.Set(game, m.Now, game.Terms.Pace)
		return nil
	}
	// In a sealed game, the rest have had their time.
	act := engine.Act{Kind: engine.ActExpire, At: m.Now}
	if game.Status.Sealed && len(game.Status.Lacking()) == 0 {
		act.Kind = engine.ActRun
	} else if len(out) > 0 && len(late) == 0 {
		return nil
	}
	for _, seat := range late {
		seat.Defaulted = step + 1
		m.announce(game, templates.Note{Kind: templates.NoteDefaulted, Role: seat.Role, Number: mostMissed - seat.MissedInARow})
	}
	err := g.Apply(act)
	// Rules that make no step of it must not be asked again at once.
	if game.Ledger.Proof.Step == step {
		clock.Restart(game, m.Now)
	}
	return err
}

// countMisses counts a missed turn for each who is late, and returns those whom that costs their seats.
// Someone who has tried to give orders keeps theirs.
func countMisses(g *store.Game, late []*store.Seat) (out []*store.Seat) {
	strict := g.Terms.Late == store.Forfeit || g.Terms.Late == store.Replacement
	for _, seat := range late {
		seat.Punctuality.Missed++
		seat.MissedInARow++
		if seat.Playing || !strict && seat.MissedInARow < mostMissed {
			continue
		}
		out = append(out, seat)
		if g.Status.Sealed {
			seat.Defaulted = g.Ledger.Proof.Step + 1
		}
	}
	for _, role := range g.Status.WaitingFor {
		g.Seat(role).Playing = false
	}
	return out
}

// countOverdue counts a missed turn for someone who is overdue when a master ends their part in a game.
func (m *Meeting) countOverdue(g *store.Game, seat *store.Seat) error {
	times, err := clock.Of(m.Tx, *g, m.Now)
	if err != nil {
		return err
	}
	// The turn that a vacant seat missed has been counted.
	if times.Overdue(m.Now) && seat.Vacant.IsZero() && slices.Contains(laggards(g), seat) {
		seat.Punctuality.Missed++
	}
	return nil
}

// Playing notes that a seat's holder has sent something for the game, even if it is not what the game waits for.
func (m *Meeting) Playing(g Game, seat *store.Seat) error {
	game := g.Stored()
	seat.Playing = true
	seat.MissedInARow = 0
	if playsFreely(game, seat) && !seat.Vacant.IsZero() && !m.gone(seat) {
		return m.reclaim(game, seat)
	}
	return nil
}

// reclaim takes a seat off offer, as its holder is back.
func (m *Meeting) reclaim(g *store.Game, seat *store.Seat) error {
	m.announce(g, templates.Note{Kind: templates.NoteReclaimed, Role: seat.Role})
	clock.Renew(g, m.Now)
	return m.closeVacancy(seat)
}

// StoodIn notes that the bot has given orders for a person.
func (m *Meeting) StoodIn(g *store.Game, seat *store.Seat) {
	seat.StandIn = false
	m.announce(g, templates.Note{Kind: templates.NoteStoodIn, Role: seat.Role, Number: mostMissed - seat.MissedInARow})
}

// Moving notes that a seat's holder is giving the orders that their game waits for, in a letter that came at some time.
func (m *Meeting) Moving(g *store.Game, seat *store.Seat, received time.Time) error {
	seat.Playing = false
	seat.MissedInARow = 0
	times, err := clock.Of(m.Tx, *g, m.Now)
	switch {
	case err != nil:
		return err
	case seat.StandIn:
		seat.StandIn = false
	case !seat.Vacant.IsZero():
		return m.reclaim(g, seat)
	case received.After(times.Deadline):
		seat.Punctuality.Late++
	default:
		seat.Punctuality.OnTime++
	}
	return nil
}
