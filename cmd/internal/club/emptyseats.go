package club

import (
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// A seat is empty if it was resigned or forfeit in a game that goes on without it. It stays in
// Opponents Wanted until its role is eliminated or the game ends, and its last holder may take it again.

// OfferEmptySeats offers any that are not on offer yet, and tells the players and the master.
func (m *Meeting) OfferEmptySeats(g Game) error {
	game := g.Stored()
	// Bots that are left to themselves would finish the game before anyone could answer.
	attended := slices.ContainsFunc(seated(game), func(id store.MemberID) bool { return id != 0 })
	if !attended || game.Hold != nil {
		return nil
	}
	for _, role := range game.Ledger.Resigned {
		seat := game.Seat(role)
		if seat.Vacancy != 0 || !g.CanReturn(role) {
			continue
		}
		if err := m.offerSeat(g, seat, 0, 0); err != nil {
			return err
		}
		note := templates.Note{Kind: templates.NoteSeatEmpty, Game: game.Name, Role: role, Number: seat.Vacancy}
		m.announce(game, note)
		m.tell(note, seat.Member)
		if err := m.tellMasterOf(game, seat); err != nil {
			return err
		}
	}
	return nil
}

// tellMasterOf says that a seat is on offer, to a master who would not hear of it as a player.
func (m *Meeting) tellMasterOf(g *store.Game, seat *store.Seat) error {
	// The club's master must be a member to be written to.
	if _, err := m.masters(); err != nil {
		return err
	}
	master, _, err := m.Referee(*g)
	if err != nil || slices.Contains(seated(g), master.ID) {
		return err
	}
	note := templates.Note{Kind: templates.NoteSeatLost, Game: g.Name, Role: seat.Role, Number: seat.Vacancy}
	if !g.Masked() {
		note.Who = m.name(seat.Member)
	}
	m.tell(note, master.ID)
	return nil
}

// WithdrawSeats takes those that are out of a game for good off offer.
func (m *Meeting) WithdrawSeats(g Game) error {
	game := g.Stored()
	for i := range game.Seats {
		seat := &game.Seats[i]
		if !game.Ledger.Out(seat.Role) || g.CanReturn(seat.Role) {
			continue
		}
		if err := m.closeVacancy(seat); err != nil {
			return err
		}
	}
	return nil
}

// WithdrawOffers takes all of a game's seats off offer.
func (m *Meeting) WithdrawOffers(g *store.Game) error {
	for i := range g.Seats {
		if err := m.closeVacancy(&g.Seats[i]); err != nil {
			return err
		}
	}
	return nil
}

// Resign takes a seat out of its game. Any offer of it was of a seat in play, and is made afresh.
func (m *Meeting) Resign(g Game, seat *store.Seat, at time.Time) error {
	if err := m.closeVacancy(seat); err != nil {
		return err
	}
	return g.Apply(engine.Act{Kind: engine.ActResign, Role: seat.Role, At: at})
}

// relieve settles a holder's account as another takes the seat, and brings the role back if it was out.
func (m *Meeting) relieve(g Game, seat *store.Seat) error {
	if !g.CanReturn(seat.Role) {
		return m.countOverdue(g.Stored(), seat)
	}
	seat.Resigned = seat.Punctuality.Abandoned == 0
	return g.Apply(engine.Act{Kind: engine.ActReturn, Role: seat.Role, At: m.at()})
}

// comeBack gives an empty seat to its last holder again. The turns that they missed still count.
func (m *Meeting) comeBack(g Game, seat *store.Seat) error {
	game := g.Stored()
	if err := m.closeVacancy(seat); err != nil {
		return err
	}
	if err := g.Apply(engine.Act{Kind: engine.ActReturn, Role: seat.Role, At: m.at()}); err != nil {
		return err
	}
	seat.Punctuality.Abandoned = 0
	seat.MissedInARow = 0
	seat.Quiet = false
	m.announce(game, templates.Note{Kind: templates.NoteReclaimed, Role: seat.Role})
	g.Report(seat.Role)
	if game.Status.Awaits(seat.Role) {
		clock.Restart(game, m.Now)
		g.Summon()
	}
	return nil
}

// pardon forgives the turns that were missed in play that has just been taken back, and gives back any seat that one cost.
func (m *Meeting) pardon(g Game) error {
	game := g.Stored()
	for i := range game.Seats {
		seat := &game.Seats[i]
		if seat.Defaulted <= game.Ledger.ReturnedTo {
			continue
		}
		seat.Defaulted = 0
		seat.Punctuality.Missed = max(0, seat.Punctuality.Missed-1)
		seat.MissedInARow = max(0, seat.MissedInARow-1)
		if seat.Punctuality.Abandoned == 0 || !g.CanReturn(seat.Role) || m.gone(seat) {
			continue
		}
		if err := m.comeBack(g, seat); err != nil {
			return err
		}
	}
	return nil
}
