// Package rulings carries out a master's commands about one game, from moving its deadline to correcting its result,
// and those that correct a rating or a ladder.
//
// Each is refused to a master who has a stake in the game, and each is announced to all its players.
package rulings

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/pauses"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates"
)

// takeGame takes the name of a game that the sender may rule on. One that is on hold can only be ended.
func takeGame(tx *clubtx.Tx, w *command.Words) (*gametx.Game, error) {
	g, err := games.Take(tx, w)
	if err != nil {
		return nil, err
	}
	if err := authority.CheckMayRule(tx, &g.Game); err != nil {
		return nil, err
	}
	if g.Hold != nil && w.Verb.Name != "END" && w.Verb.Name != "ADJUDICATE" {
		return nil, command.Wrong("The game %s is on hold. RESUME lets it go on.", g.Name)
	}
	return g, nil
}

// MoveDeadline carries out DEADLINE.
func MoveDeadline(tx *clubtx.Tx, w *command.Words) error {
	g, err := takeGame(tx, w)
	if err != nil {
		return err
	}
	w.Take("TO")
	when, err := w.Deadline(tx.Calendar())
	if err != nil {
		return err
	}
	if err := w.End(); err != nil {
		return err
	}
	if err := pauses.Reprieve(tx, &g.Game); err != nil {
		return err
	}
	if g.Clock.Paused {
		return command.Wrong("The game %s is paused. Put RESUME on the line before.", g.Name)
	}
	clock.Set(&g.Game, tx.Now, when.Sub(tx.Now))
	times, err := clock.Of(tx.Store, g.Game, tx.Now)
	if err != nil {
		return err
	}
	g.CallForOrders()
	return authority.Announce(tx, g, w.Verb.Name, templates.Note{Kind: templates.NoteDeadlineMoved, At: times.Deadline})
}

// ruler starts the summary of a ruling. It has no name, since the journal keeps it for good.
func ruler(tx *clubtx.Tx) string {
	if tx.Sender.Host {
		return "The club's host"
	}
	return "A master"
}

// Adjudicate carries out ADJUDICATE, which ends a game with a draw or with some winners.
func Adjudicate(tx *clubtx.Tx, w *command.Words) error {
	g, err := takeGame(tx, w)
	if err != nil {
		return err
	}
	result, err := takeResult(tx, w, g, g.Contenders())
	if err != nil {
		return err
	}
	result.Summary = fmt.Sprintf("%s ruled the game %s.", ruler(tx), result.Summary)
	return endWith(tx, w, g, result)
}

// takeResult takes DRAW, with any sides that are to share it, or else the winners. They must be among some roles.
// The result's summary is only a phrase, such as "a draw".
func takeResult(tx *clubtx.Tx, w *command.Words, g *gametx.Game, roles []engine.Role) (engine.Result, error) {
	drawn := w.Take("DRAW", "DRAWN")
	if drawn && w.Empty() {
		return engine.Result{Summary: "a draw"}, nil
	}
	var named []engine.Role
	for named == nil || !w.Empty() {
		w.Take("FOR", "AMONG", "BETWEEN")
		role, ok := takeSide(tx, w, g, roles)
		if !ok || slices.Contains(named, role) {
			return engine.Result{}, command.Wrong("After the game, write DRAW or name the winner: %s.", listSides(tx, g, roles))
		}
		named = append(named, role)
		w.Take("WIN", "WINS", "WON", "AND")
	}
	if g.Options.Teams != nil {
		named = g.Options.WithTeammates(named, roles)
	}
	if !drawn {
		return engine.Result{Winners: named, Summary: "a win for " + nameSides(named)}, nil
	}
	leftOut := slices.DeleteFunc(g.Contenders(), func(role engine.Role) bool { return slices.Contains(named, role) })
	switch {
	case len(named) < 2 || slices.ContainsFunc(named, g.Ledger.Out):
		return engine.Result{}, command.Wrong("A draw is shared by two or more sides that are in play.")
	case len(leftOut) > 0 && !g.Options.PartialDraws:
		return engine.Result{}, command.Wrong("By the terms of %s, a draw takes in all who are in play, and this leaves out %s.", g.Name, nameSides(leftOut))
	}
	return engine.Result{Drawn: named, Summary: "a draw among " + nameSides(named)}, nil
}

// nameSides lists some roles as a sentence names them.
func nameSides(roles []engine.Role) string {
	var names []string
	for _, role := range roles {
		names = append(names, spelling.Capitalise(string(role)))
	}
	return spelling.List(names, "and")
}

// End carries out END, which ends a game with no result.
func End(tx *clubtx.Tx, w *command.Words) error {
	g, err := takeGame(tx, w)
	if err != nil {
		return err
	}
	return endWith(tx, w, g, engine.Result{Void: true, Summary: ruler(tx) + " ended the game with no result."})
}

func endWith(tx *clubtx.Tx, w *command.Words, g *gametx.Game, result engine.Result) error {
	if err := w.End(); err != nil {
		return err
	}
	// The players of a game on hold may have seen later keys, so its last entries go under a new seed too.
	if g.Hold != nil {
		if err := g.Resume(); err != nil {
			return err
		}
	}
	for _, seat := range seats.Silent(&g.Game) {
		if err := seats.CountOverdue(tx, &g.Game, seat); err != nil {
			return err
		}
	}
	note := authority.Signed(tx, g, templates.Note{Kind: templates.NoteRuled})
	tx.Announce(&g.Game, note)
	// The players read the result in their last report, which the master does not get.
	note.Name = result.Summary
	tx.Answer(note)
	if err := authority.JournalHost(tx, g, w.Verb.Name); err != nil {
		return err
	}
	return seats.Apply(tx, g, engine.Act{Kind: engine.ActRuling, At: tx.At(), Result: &result})
}

// TakeBack carries out TAKEBACK, which undoes the last step.
func TakeBack(tx *clubtx.Tx, w *command.Words) error {
	g, err := takeGame(tx, w)
	if err != nil {
		return err
	}
	if err := w.End(); err != nil {
		return err
	}
	err = seats.Apply(tx, g, engine.Act{Kind: engine.ActTakeBack, At: tx.At()})
	if errors.Is(err, engine.ErrNothingPlayed) {
		return command.Wrong("The game %s stands at its start, so there is no turn to take back.", g.Name)
	}
	if err != nil {
		return err
	}
	if err := authority.Announce(tx, g, w.Verb.Name, templates.Note{Kind: templates.NoteTakenBack, Sealed: g.Status.Sealed}); err != nil {
		return err
	}
	if err := seats.Pardon(tx, g); err != nil {
		return err
	}
	return withdrawAllKeys(g)
}
