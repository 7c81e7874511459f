package games

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// mostWatchers is small because each observer costs a letter a step.
const mostWatchers = 20

// Watch carries out WATCH. A player who is out of the game, and had stopped its reports, gets them again.
func Watch(tx *clubtx.Tx, w *command.Words) error {
	g, err := TakeLast(tx, w)
	if err != nil {
		return err
	}
	me := tx.Sender.ID
	g.Watchers = slices.DeleteFunc(g.Watchers, func(id store.MemberID) bool {
		return id == me || tx.Member(id).Membership != store.Active
	})
	switch seat := g.SeatOf(me); {
	case seat != nil && seat.Quiet:
		seat.Quiet = false
		g.ReportTo(seat.Role)
		return nil
	case seat != nil:
		return command.Wrong("You play in %s, so you get its reports already.", g.Name)
	case len(g.Watchers) >= mostWatchers:
		return command.Wrong("%s has %d observers, which is the most allowed.", g.Name, mostWatchers)
	}
	g.Watchers = append(g.Watchers, me)
	g.ShowTo(me)
	tx.Answer(templates.Note{Kind: templates.NoteWatching, Game: g.Name, Players: Players(tx, g.Game)})
	return nil
}

// Unwatch carries out UNWATCH, for an observer or a player who is out of the game.
func Unwatch(tx *clubtx.Tx, w *command.Words) error {
	g, err := TakeLast(tx, w)
	if err != nil {
		return err
	}
	i := slices.Index(g.Watchers, tx.Sender.ID)
	switch seat := g.SeatOf(tx.Sender.ID); {
	case seat != nil && g.Ledger.Out(seat.Role):
		seat.Quiet = true
	case i < 0:
		return command.Wrong("You are not watching %s.", g.Name)
	default:
		g.Watchers = slices.Delete(g.Watchers, i, i+1)
	}
	tx.Answer(templates.Note{Kind: templates.NoteUnwatched, Game: g.Name})
	return nil
}
