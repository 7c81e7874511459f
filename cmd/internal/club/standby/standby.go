// Package standby keeps the list of members who have offered to take over a seat, and says which of them to ask when one falls empty.
package standby

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// mostOffered is how many places on the list one member may have.
	mostOffered = 10
	// mostAsked is how many are written to about one seat.
	mostAsked = 10
)

// Run carries out STANDBY, which puts the sender on the list or, with OFF, takes them off it.
func Run(tx *clubtx.Tx, w *command.Words) error {
	off := w.Take("OFF")
	w.Take("FOR", "IN")
	offered, err := takeSubject(tx, w)
	if err != nil {
		return err
	}
	off = w.Take("OFF") || off
	if err := w.End(); err != nil {
		return err
	}
	list, err := current(tx)
	if err != nil {
		return err
	}
	everything := offered == store.Standby{Member: offered.Member}
	list = slices.DeleteFunc(list, func(s store.Standby) bool { return s == offered || off && everything && s.Member == offered.Member })
	if !off {
		list = append(list, offered)
	}
	note := templates.Note{Kind: templates.NoteStandby}
	for _, s := range list {
		if s.Member == offered.Member {
			note.Lines = append(note.Lines, cmp.Or(s.Game, s.Tournament, "any game"+titleOf(tx, s.Pool)))
		}
	}
	if len(note.Lines) > mostOffered {
		return command.Wrong("You stand by for %d things, which is the most allowed. STANDBY OFF takes you off them all.", mostOffered)
	}
	tx.Answer(note)
	return tx.Store.Standbys().Put(list)
}

func titleOf(tx *clubtx.Tx, pool string) string {
	if pool == "" {
		return ""
	}
	return " of " + tx.Catalog.Title(pool)
}

// takeSubject takes the name of a game in play, a tournament, or some rules. With none, the sender stands by for any game.
func takeSubject(tx *clubtx.Tx, w *command.Words) (store.Standby, error) {
	offered := store.Standby{Member: tx.Sender.ID}
	if tx.Store.Games().Has(w.Peek()) {
		g, err := games.Take(tx, w)
		if err != nil {
			return offered, err
		}
		if g.HasSat(offered.Member) {
			return offered, command.Wrong("You have held a seat in %s, so you know too much to take another.", g.Name)
		}
		offered.Game = g.Name
		return offered, nil
	}
	if t, err := tx.Store.Tournaments().Get(w.Peek()); err == nil {
		w.Next()
		offered.Tournament = t.Name
		if !t.Unfinished() || !t.ForMany() {
			return offered, command.Wrong("Only a tournament of games for three or more takes standbys, and only until it is over.")
		}
		return offered, nil
	}
	if spec, named := tx.Catalog.TakePool(w); named {
		offered.Pool = spec.Pool()
	}
	return offered, nil
}

// current returns the list, less those who have left and whatever is over.
func current(tx *clubtx.Tx) ([]store.Standby, error) {
	list, err := tx.Store.Standbys().All()
	if err != nil {
		return nil, fmt.Errorf("reading the list of standbys: %w", err)
	}
	// A damaged record has already failed the transaction.
	return slices.DeleteFunc(list, func(s store.Standby) bool {
		if s.Game != "" {
			if g, _ := tx.Store.Games().Get(s.Game); g.Status.Over() {
				return true
			}
		}
		if s.Tournament != "" {
			if t, _ := tx.Store.Tournaments().Get(s.Tournament); !t.Unfinished() {
				return true
			}
		}
		return !tx.Store.Members().IsActive(s.Member)
	}), nil
}

// Add puts a member on the list for one game.
func Add(tx *clubtx.Tx, game string, id store.MemberID) error {
	list, err := current(tx)
	if err != nil {
		return err
	}
	tx.Tell(templates.Note{Kind: templates.NoteStandby, Lines: []string{game}, Host: true}, id)
	return tx.Store.Standbys().Put(append(list, store.Standby{Member: id, Game: game}))
}

// ToAsk lists those who are to have the first chance of a seat in a game. Those who stand by for
// that very game or its tournament come before the rest. Nobody is asked who is on vacation.
func ToAsk(tx *clubtx.Tx, g *store.Game) ([]store.MemberID, error) {
	list, err := current(tx)
	if err != nil {
		return nil, err
	}
	var particular, general []store.MemberID
	for _, s := range list {
		switch {
		case s.Game == g.Name, g.Event.Kind == store.TournamentGame && s.Tournament == g.Event.Name:
			particular = append(particular, s.Member)
		case s.Game == "" && s.Tournament == "" && (s.Pool == "" || s.Pool == g.Rules || s.Pool == g.Pool()):
			general = append(general, s.Member)
		}
	}
	var asked []store.MemberID
	for _, id := range slices.Concat(particular, general) {
		away := slices.ContainsFunc(tx.Member(id).Vacations, func(v store.Span) bool { return !v.From.After(tx.Now) && v.To.After(tx.Now) })
		if len(asked) < mostAsked && !away && !slices.Contains(asked, id) && !g.HasSat(id) && !games.InItsTournament(tx, g, id) {
			asked = append(asked, id)
		}
	}
	return asked, nil
}
