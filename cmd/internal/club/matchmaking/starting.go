package matchmaking

import (
	"errors"
	"fmt"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// StartFilled starts the games of the offers that a letter has filled. It comes after the letter's last command.
// If any could be refused for how the sides fell, its writer could search out a sealed bid, or draw lots until they won.
func StartFilled(tx *clubtx.Tx) error {
	for _, number := range tx.FilledOffers {
		o, err := tx.Store.Offers().Get(number)
		if errors.Is(err, store.ErrNotFound) {
			continue // A later command withdrew it.
		}
		if err != nil {
			return fmt.Errorf("reading offer %d: %w", number, err)
		}
		if len(o.Takers) < o.Seats || o.FirstLeg != "" {
			continue
		}
		if err := start(tx, o); err != nil {
			return err
		}
	}
	return nil
}

// start begins the game of an offer that is full.
func start(tx *clubtx.Tx, o store.Offer) error {
	bids := templates.Note{Kind: templates.NoteBids}
	for _, t := range o.Takers {
		bids.Lines = append(bids.Lines, fmt.Sprintf("%s: BID %d FOR %s", tx.NameOf(t.Member), t.Bid, t.Role))
	}
	handicap, err := giveSides(tx, &o)
	if err != nil {
		return err
	}
	game := gameOf(o)
	game.Handicap = handicap
	switch {
	case o.Ladder:
		game.Name = fmt.Sprint("ladder-", o.Number)
		game.Event.Kind = store.LadderGame
	case o.Sides == store.SplitMatch:
		game.Name += "a"
		game.Event.Kind = store.MatchGame
	}
	g, err := games.Start(tx, game)
	if err != nil {
		return err
	}

	switch {
	case o.Ladder:
		if err := ladder.Accepted(tx, o, g.Name); err != nil {
			return err
		}
	case o.Sides == store.ByBid:
		for role, points := range handicap {
			bids.Role = role
			bids.Number = points
		}
		tx.Announce(g, bids)
	case o.Sides == store.SplitMatch:
		// One event makes one letter to each, so the second game is an event of its own.
		tx.Announce(g, templates.Note{Kind: templates.NoteMatchBegun})
		o.FirstLeg = g.Name
		o.Takers[0].Role, o.Takers[1].Role = o.Takers[1].Role, o.Takers[0].Role
		return offers.KeepUntil(tx, o, tx.Now)
	}
	return offers.Delete(tx, o.Number)
}

func gameOf(o store.Offer) gametx.NewGame {
	game := gametx.NewGame{Name: fmt.Sprint(o.Rules, "-", o.Number), GameSpec: o.GameSpec, Teams: teamsOf(o)}
	if o.Refereed {
		game.Referee = referee
	}
	for _, t := range o.Takers {
		game.Seats = append(game.Seats, store.Seat{Role: t.Role, Tenure: store.Tenure{Member: t.Member}})
	}
	return game
}

// startSecondLeg begins the other game of a split match, and has each of the two name the other.
func startSecondLeg(tx *clubtx.Tx, o store.Offer) error {
	first, err := tx.Games.Load(o.FirstLeg)
	if err != nil {
		return err
	}
	game := gameOf(o)
	game.Name += "b"
	game.Event = store.Event{Kind: store.MatchGame, Name: o.FirstLeg}
	second, err := games.Start(tx, game)
	if err != nil {
		return err
	}
	first.Event.Name = second.Name
	tx.Announce(second, templates.Note{Kind: templates.NoteMatchBegun, Name: o.FirstLeg})
	return offers.Delete(tx, o.Number)
}
