package seats

import (
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/catalog"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/desk"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// refills reports whether a game's players have agreed that a lost seat goes to another member or to the bot.
func refills(g *gametx.Game) bool {
	return g.Terms.Late == store.Replacement || g.Terms.Late == store.StandIn
}

// Resign takes a seat out of its game. Any offer of it was of a seat in play, and is made afresh.
func Resign(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat, at time.Time) error {
	if err := offers.WithdrawSeat(tx, seat); err != nil {
		return err
	}
	return Apply(tx, g, engine.Act{Kind: engine.ActResign, Role: seat.Role, At: at})
}

// StepDown takes a resignation as giving up the seat, if the game is for many and has agreed that
// seats are filled again. It reports whether it has. The seat is dealt with as an event of its own.
func StepDown(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) bool {
	if len(g.Contenders()) <= 2 || !refills(g) {
		return false
	}
	seat.Leaving = true
	seat.Resigning = true
	tx.Answer(templates.Note{Kind: templates.NoteSteppingDown, Game: g.Name, Terms: new(catalog.ShownTerms(g.Terms))})
	return true
}

// Settle sends the reports that are owed, and deals with seats whose holders have stepped down or left the club.
func Settle(tx *clubtx.Tx, g *gametx.Game) error {
	var gone []*store.Seat
	for i := range g.Seats {
		seat := &g.Seats[i]
		if seat.Leaving && seat.Vacant.IsZero() && slices.Contains(g.Ledger.Playing(), seat.Role) {
			gone = append(gone, seat)
		} else if seat.Owed {
			g.ReportTo(seat.Role)
		}
		seat.Leaving = false
		seat.Owed = false
	}
	if err := Unseat(tx, g, gone); err != nil {
		return err
	}
	for i := range g.Seats {
		g.Seats[i].Resigning = false
	}
	return nil
}

// Unseat deals as was agreed with seats whose holders have gone or fallen silent.
func Unseat(tx *clubtx.Tx, g *gametx.Game, lost []*store.Seat) error {
	// A game with nobody left in it would only waste the bot's time, or a newcomer's.
	deserted := !slices.ContainsFunc(g.Contenders(), func(role engine.Role) bool {
		seat := g.Seat(role)
		return seat.Member != 0 && seat.Vacant.IsZero() && !slices.Contains(lost, seat)
	})
	if deserted || !refills(g) {
		return forfeit(tx, g, lost)
	}
	refill := abandonToBot
	if g.Terms.Late == store.Replacement {
		refill = vacate
	}
	for _, seat := range lost {
		if err := refill(tx, g, seat); err != nil {
			return err
		}
	}
	return nil
}

// vacate has a game wait while its seat is offered to all.
func vacate(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) error {
	note := departureNote(tx, templates.NoteVacant, g, seat)
	note.Length = clock.VacancyWait
	tx.Announce(&g.Game, note)
	seat.Vacant = tx.Now
	if err := offers.OfferToStandbys(tx, g, seat); err != nil {
		return err
	}
	return tellMaster(tx, g, seat)
}

func abandonToBot(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) error {
	seat.Punctuality.Abandoned = 1
	return Reseat(tx, g, seat, 0)
}

// departureNote is news that a seat's holder is going. In an anonymous game, to say that they had left the club would name them.
func departureNote(tx *clubtx.Tx, kind templates.NoteKind, g *gametx.Game, seat *store.Seat) templates.Note {
	left := tx.HasLeft(seat.Member)
	return templates.Note{Kind: kind, Role: seat.Role, Gone: left && !g.Masked(), Resigned: seat.Resigning || left && g.Masked()}
}

func forfeit(tx *clubtx.Tx, g *gametx.Game, lost []*store.Seat) error {
	if len(lost) == 0 {
		return nil
	}
	for _, seat := range lost {
		seat.Punctuality.Abandoned = 1
		note := departureNote(tx, templates.NoteForfeited, g, seat)
		if !g.Masked() {
			note.Who = tx.NameOf(seat.Member)
		}
		tx.Announce(&g.Game, note)
		if err := offers.WithdrawSeat(tx, seat); err != nil {
			return err
		}
	}
	stays := func(role engine.Role) bool { return !slices.Contains(lost, g.Seat(role)) }
	if !slices.ContainsFunc(g.Contenders(), stays) {
		void := &engine.Result{Void: true, Summary: "Every player forfeited, so it has no result."}
		return Apply(tx, g, engine.Act{Kind: engine.ActRuling, At: tx.Now, Result: void})
	}
	for _, seat := range lost {
		if g.Status.Over() {
			break
		}
		if err := Apply(tx, g, engine.Act{Kind: engine.ActForfeit, Role: seat.Role, At: tx.Now}); err != nil {
			return err
		}
	}
	clock.Restart(&g.Game, tx.Now)
	return CarryOn(tx, g, tx.At())
}

// GiveUpVacancy ends the longest wait for a replacement. The bot takes over if it can, and if the game is unrated or has others to spoil.
func GiveUpVacancy(tx *clubtx.Tx, g *gametx.Game) error {
	var longest *store.Seat
	for i := range g.Seats {
		seat := &g.Seats[i]
		if !seat.Vacant.IsZero() && (longest == nil || seat.Vacant.Before(longest.Vacant)) {
			longest = seat
		}
	}
	ratedForTwo := g.Terms.Rated && len(g.Contenders()) == 2
	if ratedForTwo || g.About.NoBot {
		return forfeit(tx, g, []*store.Seat{longest})
	}
	return abandonToBot(tx, g, longest)
}

// OfferEmpty offers any empty seats that are not on offer yet, and tells the players and the master.
func OfferEmpty(tx *clubtx.Tx, g *gametx.Game) error {
	// Bots that are left to themselves would finish the game before anyone could answer.
	attended := slices.ContainsFunc(clubtx.Seated(&g.Game), func(id store.MemberID) bool { return id != 0 })
	if !attended || g.Hold != nil {
		return nil
	}
	for _, role := range g.Ledger.Resigned {
		seat := g.Seat(role)
		if seat.Vacancy != 0 || !g.CanReturn(role) {
			continue
		}
		if err := offers.OfferToStandbys(tx, g, seat); err != nil {
			return err
		}
		note := templates.Note{Kind: templates.NoteSeatEmpty, Game: g.Name, Role: role, Number: seat.Vacancy}
		tx.Announce(&g.Game, note)
		tx.Tell(note, seat.Member)
		if err := tellMaster(tx, g, seat); err != nil {
			return err
		}
	}
	return nil
}

// tellMaster has one told that a seat is on offer.
func tellMaster(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) error {
	return desk.File(tx, store.DeskItem{Kind: store.EmptySeat, Game: g.Name, Role: seat.Role})
}
