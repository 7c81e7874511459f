package club

import (
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// settle sends the reports that are owed, and deals with seats whose holders have left the club.
func (m *Meeting) settle(g Game) error {
	game := g.Stored()
	var gone []*store.Seat
	for i := range game.Seats {
		seat := &game.Seats[i]
		if seat.Leaving && seat.Vacant.IsZero() && slices.Contains(game.Ledger.Playing(), seat.Role) {
			gone = append(gone, seat)
		} else if seat.Owed {
			g.Report(seat.Role)
		}
		seat.Leaving = false
		seat.Owed = false
	}
	err := m.unseat(g, gone)
	for i := range game.Seats {
		game.Seats[i].Resigning = false
	}
	return err
}

// StepDown takes a resignation as giving up the seat, if the game is for many and has agreed that
// seats are filled again. It reports whether it has. The seat is dealt with as an event of its own.
func (m *Meeting) StepDown(g Game, seat *store.Seat) bool {
	game := g.Stored()
	if len(game.Ledger.Playing()) <= 2 || game.Terms.Late != store.Replacement && game.Terms.Late != store.StandIn {
		return false
	}
	seat.Leaving = true
	seat.Resigning = true
	g.Amend()
	m.answer(templates.Note{Kind: templates.NoteSteppingDown, Game: game.Name, Terms: new(shownTerms(game.Terms))})
	return true
}

// departure is news that a seat's holder is going. In an anonymous game, to say that they had left the club would name them.
func (m *Meeting) departure(kind templates.NoteKind, g *store.Game, seat *store.Seat) templates.Note {
	gone := m.gone(seat)
	return templates.Note{Kind: kind, Role: seat.Role, Gone: gone && !g.Masked(), Resigned: seat.Resigning || gone && g.Masked()}
}

// unseat deals as was agreed with seats whose holders have gone or fallen silent.
func (m *Meeting) unseat(g Game, seats []*store.Seat) (err error) {
	game := g.Stored()
	// A game with nobody left in it would only waste the bot's time, or a newcomer's.
	deserted := !slices.ContainsFunc(game.Ledger.Playing(), func(role engine.Role) bool {
		seat := game.Seat(role)
		return seat.Member != 0 && seat.Vacant.IsZero() && !slices.Contains(seats, seat)
	})
	if deserted || game.Terms.Late != store.Replacement && game.Terms.Late != store.StandIn {
		return m.forfeit(g, seats)
	}
	for _, seat := range seats {
		if game.Terms.Late == store.Replacement {
			note := m.departure(templates.NoteVacant, game, seat)
			note.Length = clock.VacancyWait
			m.announce(game, note)
			seat.Vacant = m.Now
			err = errors.Join(err, m.offerSeat(g, seat, 0, 0))
			err = errors.Join(err, m.tellMasterOf(game, seat))
		} else {
			seat.Punctuality.Abandoned = 1
			err = errors.Join(err, m.reseat(g, seat, 0))
		}
	}
	return err
}

func (m *Meeting) gone(seat *store.Seat) bool {
	return m.person(seat.Member).Membership != store.Active
}

func (m *Meeting) forfeit(g Game, seats []*store.Seat) (err error) {
	game := g.Stored()
	for _, seat := range seats {
		seat.Punctuality.Abandoned = 1
		note := m.departure(templates.NoteForfeited, game, seat)
		if !game.Masked() {
			note.Who = m.name(seat.Member)
		}
		m.announce(game, note)
		err = errors.Join(err, m.closeVacancy(seat))
	}
	if len(seats) > 0 && len(seats) == len(game.Ledger.Playing()) {
		return errors.Join(err, g.Apply(engine.Act{Kind: engine.ActRuling, At: m.Now, Result: &engine.Result{Void: true, Summary: "Every player forfeited, so it has no result."}}))
	}
	for _, seat := range seats {
		if !game.Status.Over() {
			err = errors.Join(err, g.Apply(engine.Act{Kind: engine.ActForfeit, Role: seat.Role, At: m.Now}))
		}
	}
	if len(seats) == 0 {
		return err
	}
	clock.Restart(game, m.Now)
	return errors.Join(err, m.CarryOn(g, m.at()))
}

// CarryOn does whatever was waiting only for someone who has now resigned or forfeited.
func (m *Meeting) CarryOn(g Game, at time.Time) (err error) {
	game := g.Stored()
	if game.Status.Over() || game.Clock.Halted {
		return nil
	}
	if game.Clock.Proposal != nil && undecided(game) == nil && game.Vacant() == nil {
		err = m.carryOut(g)
	}
	return errors.Join(err, RunIfRipe(g, at))
}

// RunIfRipe takes a sealed step once there is nothing to wait for.
func RunIfRipe(g Game, at time.Time) error {
	if game := g.Stored(); !game.Status.Ripe() || game.Clock.Halted {
		return nil
	}
	return g.Apply(engine.Act{Kind: engine.ActRun, At: at})
}

// offerSeat looks for a new holder: one member or, with no ID, anyone. Unless the seat is Vacant, play goes on meanwhile.
func (m *Meeting) offerSeat(g Game, seat *store.Seat, to, sponsor store.MemberID) error {
	game := g.Stored()
	vacant := seat.Vacant
	o := store.Offer{GameSpec: game.Spec(), Seats: 1, Sides: store.ByChoice, Vacancy: &store.SeatRef{Game: game.Name, Role: seat.Role}}
	o.Rated = false
	o.Sponsor = sponsor
	if to != 0 {
		o.Invited = []store.MemberID{to}
	} else {
		o.Standing = g.CanReturn(seat.Role)
	}
	if !vacant.IsZero() {
		vacant = m.Now.UTC()
	}
	err := errors.Join(m.closeVacancy(seat), m.publish(&o))
	seat.Vacancy = o.Number
	seat.Vacant = vacant
	g.Amend()
	return err
}

func (m *Meeting) closeVacancy(seat *store.Seat) error {
	number := seat.Vacancy
	seat.Vacancy = 0
	seat.Vacant = (time.Time{})
	if number == 0 {
		return nil
	}
	return m.forgetOffer(number)
}

// reprieve takes the seats of late players off offer, as they are being given more time.
func (m *Meeting) reprieve(g *store.Game) (err error) {
	for _, role := range g.Vacant() {
		if m.gone(g.Seat(role)) {
			return wrong("The game %s is waiting for a new player, and has no deadline until it has one.", g.Name)
		}
		err = errors.Join(err, m.closeVacancy(g.Seat(role)))
	}
	return err
}

// fill gives the sender a seat that is on offer.
func (m *Meeting) fill(o store.Offer) error {
	g, err := m.Games.Take(o.Vacancy.Game)
	if err != nil {
		return err
	}
	game := g.Stored()
	seat := game.Seat(o.Vacancy.Role)
	switch {
	case game.Hold != nil:
		return wrong("The game %s is on hold.", game.Name)
	case seat.Member == m.from.ID && g.CanReturn(seat.Role):
		return m.comeBack(g, seat)
	case seat.Member == m.from.ID:
		return wrong("That seat is still yours. To keep it, reply to the game's newest letter with your orders.")
	case game.HasSat(m.from.ID):
		return wrong("You have held a seat in %s, so you know too much to take another.", game.Name)
	case o.Sponsor == m.from.ID:
		return wrong("A master cannot take a seat that they have offered.")
	}
	if !seat.Vacant.IsZero() {
		seat.Punctuality.Abandoned = 1
	}
	return m.reseat(g, seat, m.from.ID)
}

// reseat gives a seat to a member or, with no ID, to the bot.
func (m *Meeting) reseat(g Game, seat *store.Seat, id store.MemberID) error {
	game := g.Stored()
	old := seat.Member
	if err := m.relieve(g, seat); err != nil {
		return err
	}
	if err := errors.Join(m.closeVacancy(seat), g.Apply(engine.Act{Kind: engine.ActReplace, Role: seat.Role, At: m.at()})); err != nil {
		return err
	}
	seat.Former = seat.Tenures()
	seat.Tenure = store.Tenure{Member: id, Since: game.Ledger.Entries, Epoch: m.person(id).Epoch}
	seat.StandIn = false
	seat.Leaving = false
	seat.Quiet = false
	seat.Defaulted = 0
	game.Watchers = slices.DeleteFunc(game.Watchers, func(watcher store.MemberID) bool { return watcher == id })
	wasRated := game.Terms.Rated
	game.Terms.Rated = wasRated && id != 0 && rateable(game) > 1
	game.Clock.Proposal = nil
	note := templates.Note{Kind: templates.NoteReplaced, Game: game.Name, Role: seat.Role, Who: m.name(id), Whom: m.name(old), Terms: new(shownTerms(game.Terms))}
	note.Terms.Rated, note.Unrated = false, id == 0 || wasRated != game.Terms.Rated
	note.Resigned = seat.Resigning || seat.Former[len(seat.Former)-1].Resigned
	if game.Masked() {
		note.Who = ""
		note.Whom = ""
		note.Masked = true
	}
	m.announce(game, note)
	note.Kind = templates.NoteUnseated
	note.Number = seat.Former[len(seat.Former)-1].Punctuality.Abandoned
	m.tell(note, old)
	g.Report(seat.Role)
	if game.Status.Awaits(seat.Role) {
		clock.Restart(game, m.Now)
		g.Summon()
	}
	return g.Rekey(seat.Role)
}

// giveUpVacancy ends the longest wait for a replacement. The bot takes over if the game is unrated, or has others to spoil.
func (m *Meeting) giveUpVacancy(g Game) error {
	game := g.Stored()
	var first *store.Seat
	for i := range game.Seats {
		if seat := &game.Seats[i]; !seat.Vacant.IsZero() && (first == nil || seat.Vacant.Before(first.Vacant)) {
			first = seat
		}
	}
	if game.Terms.Rated && len(game.Ledger.Playing()) == 2 || m.about(game.Rules).Roles == nil {
		return m.forfeit(g, []*store.Seat{first})
	}
	first.Punctuality.Abandoned = 1
	return m.reseat(g, first, 0)
}

// eachSeat takes up each running game that a member sits in.
func (m *Meeting) eachSeat(id store.MemberID, visit func(Game, *store.Seat) error) error {
	refs, err := m.Tx.SeatsOf(id)
	for _, ref := range refs {
		g, errTake := m.Games.Take(ref.Game)
		if errTake != nil {
			return errTake
		}
		if seat := g.Stored().Seat(ref.Role); seat.Member == id {
			err = errors.Join(err, visit(g, seat))
		}
	}
	return err
}

// tablemates takes up a member's running games, and lists all who play in them, the member too.
// Anonymous games are listed instead, since their players must not hear the member named.
func (m *Meeting) tablemates(id store.MemberID) (players []store.MemberID, masked []*store.Game, err error) {
	err = m.eachSeat(id, func(g Game, seat *store.Seat) error {
		switch game := g.Stored(); {
		case game.Ledger.Out(seat.Role):
		case game.Masked():
			masked = append(masked, game)
		default:
			players = append(players, seated(game)...)
		}
		return nil
	})
	return players, masked, err
}
