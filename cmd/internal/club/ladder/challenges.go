package ladder

import (
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// reach is how many rungs up a challenge may go.
	reach = 3
	// rematchWait keeps two players from holding each other's rungs against all comers.
	rematchWait = 14 * clock.Day
	// mostIgnored is the number of challenges in a row, left unanswered, that takes a player off the ladder.
	mostIgnored = 2
)

// Outcome is how a challenge ended.
type Outcome int

const (
	// Void changes nothing.
	Void Outcome = iota
	// Defended leaves both on their rungs.
	Defended
	// Conceded is for a defender who lost or declined.
	Conceded
	// Ignored is for a defender who never answered.
	Ignored
)

// gameTerms are those of every game on a ladder.
func gameTerms(tx *clubtx.Tx) store.Terms {
	terms := policy.ContestTerms(tx.Policy.Terms)
	terms.Rated = true
	return terms
}

// challengeOf finds the one that a member is in, or returns -1.
func challengeOf(l store.Ladder, id store.MemberID) int {
	return slices.IndexFunc(l.Challenges, func(c store.Challenge) bool { return c.Challenger == id || c.Defender == id })
}

func challenge(tx *clubtx.Tx, l store.Ladder, spec store.GameSpec, defender store.Member) error {
	me := tx.Sender.ID
	own := rungOf(l, me)
	theirs := rungOf(l, defender.ID)
	sinceLast := tx.Now.Sub(l.Rungs[own].Ended)
	switch name := defender.PublicName(); {
	case theirs < 0:
		return command.Wrong("%s is not on this ladder. CHALLENGE offers a game outside it.", name)
	case theirs >= own || theirs < own-reach:
		return command.Wrong("You are on rung %d, and can challenge up to %d rungs above you. %s is on rung %d.", own+1, reach, name, theirs+1)
	case challengeOf(l, me) >= 0:
		return command.Wrong("You are in a challenge on this ladder already, and must finish that first.")
	case challengeOf(l, defender.ID) >= 0:
		return command.Wrong("%s is in another challenge on this ladder.", name)
	case l.Rungs[own].Met == defender.ID && sinceLast < rematchWait:
		return command.Wrong("Your last challenge was with %s, so you must wait %s more, or meet someone else first.",
			name, spelling.Length(rematchWait-sinceLast))
	}
	spec.Terms = gameTerms(tx)
	number, err := offers.Publish(tx, store.Offer{
		GameSpec: spec, Seats: 2, Sides: store.ByLot, Ladder: true,
		Takers: []store.Taker{{Member: me}}, Invited: []store.MemberID{defender.ID},
	})
	if err != nil {
		return err
	}
	l.Challenges = append(l.Challenges, store.Challenge{Challenger: me, Defender: defender.ID, Offer: number})
	return tx.Store.Ladders().Put(l)
}

// Accepted notes the game that the offer of a challenge has become.
func Accepted(tx *clubtx.Tx, o store.Offer, game string) error {
	l, err := load(tx, o.Pool())
	if err != nil {
		return err
	}
	for i, c := range l.Challenges {
		if c.Offer == o.Number {
			l.Challenges[i].Game = game
		}
	}
	return tx.Store.Ladders().Put(l)
}

// Unplayed ends a challenge whose offer was not taken up.
func Unplayed(tx *clubtx.Tx, o store.Offer, outcome Outcome) error {
	l, err := load(tx, o.Pool())
	if err != nil {
		return err
	}
	i := slices.IndexFunc(l.Challenges, func(c store.Challenge) bool { return c.Offer == o.Number })
	if i < 0 {
		return nil
	}
	return endChallenge(tx, l, i, outcome)
}

// Score ends the challenge of a game that is over.
func Score(tx *clubtx.Tx, g *store.Game) error {
	l, err := load(tx, g.Pool())
	if err != nil {
		return err
	}
	i := slices.IndexFunc(l.Challenges, func(c store.Challenge) bool { return c.Game == g.Name })
	switch {
	case i < 0:
		return nil
	case g.Status.Result.Void:
		return endChallenge(tx, l, i, Void)
	case games.Winner(g) == l.Challenges[i].Challenger:
		return endChallenge(tx, l, i, Conceded)
	}
	return endChallenge(tx, l, i, Defended)
}

// endChallenge frees its players. Unless it was defended or void, the challenger takes the defender's rung, and those between move down.
func endChallenge(tx *clubtx.Tx, l store.Ladder, i int, outcome Outcome) error {
	c := l.Challenges[i]
	l.Challenges = slices.Delete(l.Challenges, i, i+1)
	won := outcome == Conceded || outcome == Ignored
	if err := move(tx, &l, store.LadderMove{Challenger: c.Challenger, Defender: c.Defender, Game: c.Game, Won: won}); err != nil {
		return err
	}
	from := rungOf(l, c.Challenger)
	to := rungOf(l, c.Defender)
	if outcome == Void || from < 0 || to < 0 {
		return tx.Store.Ladders().Put(l)
	}
	challenger := store.Rung{Member: c.Challenger, Met: c.Defender, Ended: tx.Now.UTC()}
	defender := store.Rung{Member: c.Defender, Met: c.Challenger, Ended: tx.Now.UTC()}
	if outcome == Ignored {
		defender.Ignored = l.Rungs[to].Ignored + 1
	}
	l.Rungs[from] = challenger
	l.Rungs[to] = defender
	if defender.Ignored >= mostIgnored {
		if err := move(tx, &l, store.LadderMove{Left: c.Defender}); err != nil {
			return err
		}
		tx.Tell(templates.Note{Kind: templates.NoteLadderLeft, Name: tx.Catalog.Title(l.Rules), Number: mostIgnored}, c.Defender)
	}
	for _, id := range []store.MemberID{c.Challenger, c.Defender} {
		if rungOf(l, id) < 0 {
			continue
		}
		note := pageNote(tx, templates.NoteLadderMoved, l, ownPage(tx, l, id))
		note.Game = c.Game
		if c.Game != "" {
			note.Paging = nil // The game's last report does not show the ladder.
		}
		tx.Tell(note, id)
	}
	return tx.Store.Ladders().Put(l)
}
