package seats

import (
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/catalog"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Fill gives the sender a seat that is on offer.
func Fill(tx *clubtx.Tx, o store.Offer) error {
	g, err := tx.Games.Load(o.Vacancy.Game)
	if err != nil {
		return err
	}
	me := tx.Sender.ID
	seat := g.Seat(o.Vacancy.Role)
	switch {
	case g.Hold != nil:
		return command.Wrong("The game %s is on hold.", g.Name)
	case seat.Member == me && g.CanReturn(seat.Role):
		return comeBack(tx, g, seat)
	case seat.Member == me:
		return command.Wrong("That seat is still yours. To keep it, reply to the game's newest letter with your orders.")
	case g.HasSat(me):
		return command.Wrong("You have held a seat in %s, so you know too much to take another.", g.Name)
	case games.InItsTournament(tx, &g.Game, me):
		return command.Wrong("You play in %s, so you cannot take over a seat in another of its games.", g.Event.Name)
	case o.Sponsor == me:
		return command.Wrong("A master cannot take a seat that they have offered.")
	}
	if !seat.Vacant.IsZero() {
		seat.Punctuality.Abandoned = 1
	}
	return Reseat(tx, g, seat, me)
}

// Reseat gives a seat to a member or, with no ID, to the bot.
func Reseat(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat, id store.MemberID) error {
	if err := relieve(tx, g, seat); err != nil {
		return err
	}
	if err := offers.WithdrawSeat(tx, seat); err != nil {
		return err
	}
	if err := Apply(tx, g, engine.Act{Kind: engine.ActReplace, Role: seat.Role, At: tx.At()}); err != nil {
		return err
	}
	seat.Former = seat.Tenures()
	seat.Tenure = store.Tenure{Member: id, Since: g.Ledger.Entries, Epoch: tx.Member(id).Epoch}
	seat.StandIn = false
	seat.Leaving = false
	seat.Quiet = false
	seat.Defaulted = 0
	g.Watchers = slices.DeleteFunc(g.Watchers, func(watcher store.MemberID) bool { return watcher == id })
	g.Clock.Proposal = nil
	wasRated := g.Terms.Rated
	g.Terms.Rated = wasRated && id != 0 && countRateable(g) > 1

	announceReplacement(tx, g, seat, wasRated)
	brief(tx, g, seat)
	return g.WithdrawKeys(seat.Role)
}

func announceReplacement(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat, wasRated bool) {
	last := seat.Former[len(seat.Former)-1]
	note := templates.Note{Kind: templates.NoteReplaced, Game: g.Name, Role: seat.Role, Terms: new(catalog.ShownTerms(g.Terms))}
	note.Terms.Rated = false // A substitute is never rated.
	note.Unrated = seat.Member == 0 || wasRated != g.Terms.Rated
	note.Resigned = seat.Resigning || last.Resigned
	note.Masked = g.Masked()
	if !note.Masked {
		note.Who = tx.NameOf(seat.Member)
		note.Whom = tx.NameOf(last.Member)
	}
	tx.Announce(&g.Game, note)

	note.Kind = templates.NoteUnseated
	note.Number = last.Punctuality.Abandoned
	tx.Tell(note, last.Member)
}

// brief sends the position to someone who has just taken a seat. If they are awaited, they get the whole pace.
func brief(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) {
	g.ReportTo(seat.Role)
	if g.Status.Awaits(seat.Role) {
		clock.Restart(&g.Game, tx.Now)
		g.CallForOrders()
	}
}

// relieve closes a holder's account as another takes the seat, and brings the role back if it was out.
func relieve(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) error {
	if !g.CanReturn(seat.Role) {
		return CountOverdue(tx, &g.Game, seat)
	}
	seat.Resigned = seat.Punctuality.Abandoned == 0
	return Apply(tx, g, engine.Act{Kind: engine.ActReturn, Role: seat.Role, At: tx.At()})
}

// comeBack gives an empty seat to its last holder again. The turns that they missed still count.
func comeBack(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) error {
	if err := offers.WithdrawSeat(tx, seat); err != nil {
		return err
	}
	if err := Apply(tx, g, engine.Act{Kind: engine.ActReturn, Role: seat.Role, At: tx.At()}); err != nil {
		return err
	}
	seat.Punctuality.Abandoned = 0
	seat.MissedInARow = 0
	seat.Quiet = false
	tx.Announce(&g.Game, templates.Note{Kind: templates.NoteReclaimed, Role: seat.Role})
	brief(tx, g, seat)
	return nil
}

// Pardon forgives the turns that were missed in play that has just been taken back, and gives back any seat that one cost.
func Pardon(tx *clubtx.Tx, g *gametx.Game) error {
	for i := range g.Seats {
		if err := PardonSeat(tx, g, &g.Seats[i]); err != nil {
			return err
		}
	}
	return nil
}

// PardonSeat is Pardon for one seat, whose orders a master has put right.
func PardonSeat(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) error {
	if seat.Defaulted <= g.Ledger.ReturnedTo {
		return nil
	}
	seat.Defaulted = 0
	seat.Punctuality.Missed = max(0, seat.Punctuality.Missed-1)
	seat.MissedInARow = max(0, seat.MissedInARow-1)
	if seat.Punctuality.Abandoned == 0 || !g.CanReturn(seat.Role) || tx.HasLeft(seat.Member) {
		return nil
	}
	return comeBack(tx, g, seat)
}

// Rateable reports whether whoever began in a seat has kept it or given it up. Nobody is rated for another's position.
func Rateable(seat store.Seat) bool {
	return len(seat.Former) == 0 || seat.Former[0].Punctuality.Abandoned > 0 || seat.Former[0].Resigned
}

func countRateable(g *gametx.Game) int {
	count := 0
	for _, seat := range g.Seats {
		if !seat.Nobody && seat.Role != g.Options.Referee && Rateable(seat) {
			count++
		}
	}
	return count
}
