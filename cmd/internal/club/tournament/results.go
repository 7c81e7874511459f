package tournament

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/pairing"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Score enters a game's result. The seats are each role's score, if it is a game for many. What follows from it is an event of its own.
func Score(tx *clubtx.Tx, g *store.Game, seats []store.BoardSeat) error {
	t, found, err := Find(tx, g.Event.Name)
	if err != nil || !found || t.Stage != store.Playing {
		return err
	}
	b := boardOf(t.LastRound(), g.Name)
	if b == nil || b.Replays == g.Name {
		return nil
	}
	enter(tx, t, b, g, seats, true)
	tellOfSecondChance(tx, t, *b, g)

	// Someone who has fallen silent would hold up every later round.
	for _, seat := range g.Seats {
		if first := seat.Tenures()[0]; first.Punctuality.Abandoned > 0 && t.Plays(first.Member) {
			scratch(tx, &t, first.Member)
		}
	}
	return advance(tx, t)
}

// Rescore enters a result that has been corrected. Later rounds stand as they were paired, so whoever
// has gone on in a knockout stays in it. A tournament that had finished is finished again, with its new table.
func Rescore(tx *clubtx.Tx, g *store.Game, seats []store.BoardSeat) error {
	t, found, err := Find(tx, g.Event.Name)
	if err != nil || !found {
		return err
	}
	for i, round := range t.Rounds {
		if b := boardOf(round, g.Name); b != nil {
			correct(tx, t, b, g, seats, i == len(t.Rounds)-1)
		}
	}
	if t.Stage == store.Cancelled {
		return put(tx, t)
	}
	t.Stage = store.Playing
	return advance(tx, t)
}

func correct(tx *clubtx.Tx, t store.Tournament, b *store.Board, g *store.Game, seats []store.BoardSeat, inLastRound bool) {
	var wentOn store.MemberID
	if t.Format.Eliminates() && !inLastRound {
		wentOn = pairing.Through(t, *b)
	}
	// A game that is no longer drawn needed no replay.
	if b.Replays == g.Name {
		*b = store.Board{First: b.Second, Second: b.First, Game: g.Name, Bracket: b.Bracket}
	}
	b.Through = 0
	enter(tx, t, b, g, seats, inLastRound && t.Stage != store.Cancelled)
	if wentOn != 0 && wentOn != pairing.Through(t, *b) {
		b.Through = wentOn
		tx.Answer(templates.Note{Kind: templates.NoteRoundsStand, Name: t.Name, Who: entrantName(tx, t, wentOn)})
	}
}

// boardOf finds the one that a game was played for.
func boardOf(round []store.Board, game string) *store.Board {
	for i, b := range round {
		inMatch := b.Match != nil && slices.ContainsFunc(b.Match.Games, func(m store.TeamGame) bool { return m.Game == game })
		if b.Game == game || b.Replays == game || inMatch {
			return &round[i]
		}
	}
	return nil
}

// enter gives a board its game's result. In a knockout, a first draw is played again if that can still be done.
func enter(tx *clubtx.Tx, t store.Tournament, b *store.Board, g *store.Game, seats []store.BoardSeat, mayReplay bool) {
	switch {
	case t.ForMany():
		b.Outcome = store.Scored
		if g.Status.Result.Void {
			b.Outcome = store.NoResult
		}
		b.Seats = seats
	case t.ForTeams():
		i := slices.IndexFunc(b.Match.Games, func(m store.TeamGame) bool { return m.Game == g.Name })
		b.Match.Games[i].Outcome = outcomeOf(g, b.Match.Games[i].First)
		settleMatch(t, b)
	case outcomeOf(g, b.First) == store.Drawn && t.Format.Eliminates() && b.Replays == "" && mayReplay:
		*b = store.Board{First: b.Second, Second: b.First, Replays: g.Name, Bracket: b.Bracket}
		tx.Announce(g, templates.Note{Kind: templates.NoteReplay, Name: t.Name})
	default:
		b.Outcome = outcomeOf(g, b.First)
	}
}

// outcomeOf says how a game for two ended, given which of its players is named first.
func outcomeOf(g *store.Game, first store.MemberID) store.Outcome {
	switch winner := games.Winner(g); {
	case winner == first:
		return store.FirstWon
	case winner != 0:
		return store.SecondWon
	case g.Status.Result.Void:
		return store.NoResult
	}
	return store.Drawn
}

// tellOfSecondChance writes to someone whose first loss has not put them out, since their next game may be a while.
func tellOfSecondChance(tx *clubtx.Tx, t store.Tournament, b store.Board, g *store.Game) {
	if t.Format != store.DoubleKnockout || b.Outcome == "" {
		return
	}
	loser := b.First
	if pairing.Through(t, b) == b.First {
		loser = b.Second
	}
	if pairing.HasSecondChance(t, loser) {
		tx.Tell(templates.Note{Kind: templates.NoteSecondChance, Name: t.Name, Game: g.Name}, t.PlayersOf(loser)...)
	}
}
