// Package games starts the club's games, finds the one that a command names, lists them, and lets members watch them.
//
// Nothing that it shows names a player of an anonymous game before that game is over.
package games

import (
	"cmp"
	"fmt"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/catalog"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Start begins a game under its name or, if that is taken, one like it.
func Start(tx *clubtx.Tx, arranged gametx.NewGame) (*store.Game, error) {
	base := spelling.Fold(arranged.Name)
	for n := 2; tx.Store.NameTaken(arranged.Name) || !record.PlainName.MatchString(arranged.Name); n++ {
		arranged.Name = fmt.Sprintf("%.34s-%d", base, n)
	}
	g, err := tx.Games.Start(arranged)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", arranged.Name, err)
	}
	return &g.Game, AnnounceStart(tx, &g.Game)
}

// AnnounceStart tells the players of a new game who they are playing, and on what terms.
func AnnounceStart(tx *clubtx.Tx, g *store.Game) error {
	tx.Announce(g, templates.Note{Kind: templates.NoteBegun, Terms: new(catalog.ShownTerms(g.Terms)), Players: Players(tx, *g)})
	return tx.Store.Ratings().AddPoolTitle(g.Spec())
}

// Players lists who holds each seat. It lists nobody while a game is anonymous.
func Players(tx *clubtx.Tx, g store.Game) (players []templates.Seated) {
	if g.Masked() {
		return nil
	}
	for _, seat := range g.Seats {
		if !seat.Nobody {
			players = append(players, templates.Seated{Role: seat.Role, Name: cmp.Or(seat.Name, tx.NameOf(seat.Member))})
		}
	}
	return players
}

// Winner is who began in the seat that won a game for two. It is 0 if neither won.
func Winner(g *store.Game) store.MemberID {
	if winners := g.Status.Result.Winners; len(winners) == 1 {
		return g.Seat(winners[0]).Tenures()[0].Member
	}
	return 0
}

// Take takes the name of a game that is not over, and loads it. In a reply about a game, the name may be left out.
func Take(tx *clubtx.Tx, w *command.Words) (*gametx.Game, error) {
	var name string
	switch {
	case tx.Store.Games().Has(w.Peek()):
		name = w.Next()
	case tx.Sender.Seat != nil && w.Verb.Name != "WATCH":
		name = tx.Sender.Seat.Game
	default:
		return nil, unknown(tx, w)
	}
	g, err := tx.Games.Load(name)
	if err != nil {
		return nil, err
	}
	hostResumes := tx.Sender.Host && w.Verb.Name == "RESUME"
	switch {
	case g.Status.Over():
		return nil, command.Wrong("The game %s is over.", g.Name)
	case g.Moved() && !hostResumes:
		return nil, command.Wrong("The game %s has moved to another host.", g.Name)
	}
	return g, nil
}

// TakeLast takes a name that must end the command.
func TakeLast(tx *clubtx.Tx, w *command.Words) (*gametx.Game, error) {
	g, err := Take(tx, w)
	if err != nil {
		return nil, err
	}
	return g, w.End()
}

// unknown explains a word that names no game.
func unknown(tx *clubtx.Tx, w *command.Words) error {
	if tx.Store.Campaigns().Has(w.Peek()) {
		return command.Wrong("%s is a campaign, so its commands go in a reply to one of its letters. "+
			"The host gives them with induna campaign master.", w.Peek())
	}
	if tx.MayGuess() {
		names, err := running(tx)
		if err != nil {
			return err
		}
		if near, ok := spelling.Nearest(w.Peek(), names); ok {
			return command.Wrong("There is no game called %s. Is it %s?", w.Peek(), near)
		}
	}
	return command.Wrong("%s needs the name of a game first. GAMES lists them.", w.Verb)
}
