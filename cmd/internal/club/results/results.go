// Package results scores a game that has ended: for its players' ratings and punctuality, and for any match, ladder or tournament.
//
// Only whoever began in a seat is rated for it, a referee never is, and a practice game is not scored at all.
package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/club/tournament"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Score is called once for each game, as it ends.
func Score(tx *clubtx.Tx, played *gametx.Game) error {
	g := &played.Game
	if err := offers.WithdrawSeats(tx, g); err != nil {
		return err
	}
	if g.Terms.Anonymous {
		unmask(tx, g)
	}
	scores := announceScores(tx, played)
	result := resultOf(tx, played, scores)
	if g.Event.Kind == store.PracticeGame || len(result.Finishes) == 0 {
		return nil
	}
	for _, f := range result.Finishes {
		member := tx.Member(f.Member)
		member.Punctuality = member.Punctuality.Plus(f.Punctuality)
		if err := tx.SaveMember(member); err != nil {
			return err
		}
	}
	if err := standings.Record(tx, result); err != nil {
		return err
	}
	switch g.Event.Kind {
	case store.MatchGame:
		return scoreMatch(tx, g)
	case store.LadderGame:
		return ladder.Score(tx, g)
	case store.TournamentGame:
		return tournament.Score(tx, g, scores)
	default:
		return nil
	}
}

// Rescore works out again all that followed from a game, now that its result has been corrected.
func Rescore(tx *clubtx.Tx, played *gametx.Game) error {
	g := &played.Game
	scores := announceScores(tx, played)
	if err := standings.Correct(tx, resultOf(tx, played, scores)); err != nil {
		return err
	}
	switch g.Event.Kind {
	case store.MatchGame:
		return scoreMatch(tx, g)
	case store.LadderGame:
		return ladder.Rescore(tx, g)
	case store.TournamentGame:
		return tournament.Rescore(tx, g, scores)
	default:
		return nil
	}
}

// resultOf is a game as the ratings see it. Nobody is scored for a role that was out of the game from its start.
func resultOf(tx *clubtx.Tx, g *gametx.Game, scores []store.BoardSeat) store.Result {
	unplayed := g.Unplayed()
	result := store.Result{
		At: tx.Now.UTC(), Pool: g.Pool(), Game: g.Name, Summary: g.Status.Result.Summary,
		Scoring: g.Terms.Scoring, ByScore: g.Terms.ByScore, Manners: g.Terms.Manners,
	}
	for _, f := range finishes(&g.Game) {
		if i := slices.IndexFunc(scores, func(s store.BoardSeat) bool { return s.Role == f.Role && s.Member == f.Member }); i >= 0 {
			f.Score = scores[i].Score
		}
		if f.Role != g.Options.Referee && !slices.Contains(unplayed, f.Role) {
			result.Finishes = append(result.Finishes, f)
		}
	}
	return result
}

// unmask tells all who were in an anonymous game, or watching it, who was who.
func unmask(tx *clubtx.Tx, g *store.Game) {
	readers := slices.Clone(g.Watchers)
	note := templates.Note{Kind: templates.NoteUnmasked, Game: g.Name, Players: games.Players(tx, *g)}
	for _, seat := range g.Seats {
		readers = append(readers, seat.Member)
		for _, t := range seat.Former {
			note.Lines = append(note.Lines, fmt.Sprint(cmp.Or(t.Name, tx.NameOf(t.Member), "the bot"), " played ", seat.Role))
		}
	}
	tx.Tell(note, readers...)
}

// finishes says how the game ended for each member who ever held a seat.
func finishes(g *store.Game) (all []store.Finish) {
	for _, seat := range g.Seats {
		for i, t := range seat.Tenures() {
			if t.Member == 0 {
				continue
			}
			f := store.Finish{Member: t.Member, Role: seat.Role, Fate: store.Left, Punctuality: t.Punctuality, Team: g.Options.TeamOf(seat.Role)}
			if i == len(seat.Former) {
				f.Fate = FateOf(g, seat)
			}
			f.Rated = g.Terms.Rated && !g.Status.Result.Void && i == 0 && seats.Rateable(seat)
			all = append(all, f)
		}
	}
	return all
}

// FateOf is that of whoever holds a seat at the end.
func FateOf(g *store.Game, seat store.Seat) store.Fate {
	switch result := g.Status.Result; {
	case slices.Contains(result.Winners, seat.Role):
		return store.Won
	case slices.Contains(result.Drawn, seat.Role):
		return store.Drew
	case seat.Punctuality.Abandoned > 0:
		return store.Left
	case result.Draws(seat.Role) && !g.Ledger.Out(seat.Role):
		return store.Drew
	}
	return store.Lost
}

// scoreMatch announces who has won a split match, once both its games are over.
func scoreMatch(tx *clubtx.Tx, g *store.Game) error {
	other, err := tx.Store.Games().Get(g.Event.Name)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("reading the other game of the match: %w", err)
	}
	if !other.Status.Over() {
		return nil
	}
	wins := map[store.MemberID]int{}
	wins[games.Winner(g)]++
	wins[games.Winner(&other)]++
	a := g.Seats[0].Tenures()[0].Member
	b := g.Seats[1].Tenures()[0].Member
	note := templates.Note{Kind: templates.NoteMatchOver, Name: other.Name, Number: max(wins[a], wins[b])}
	note.Void = g.Status.Result.Void && other.Status.Result.Void
	if wins[a] > wins[b] {
		note.Who = tx.NameOf(a)
	} else if wins[b] > wins[a] {
		note.Who = tx.NameOf(b)
	}
	tx.Announce(g, note)
	return nil
}
