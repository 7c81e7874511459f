package results

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/scoring"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// announceScores tells a game's players what each role has scored, if it has a system of scoring. It returns the
// scores as they count for whoever began in each seat, which is only if they also finished in it.
func announceScores(tx *clubtx.Tx, g *gametx.Game) (seats []store.BoardSeat) {
	if g.Terms.Scoring == "" {
		return nil
	}
	card := scorecardOf(g)
	var scores map[engine.Role]float64
	if !g.Status.Result.Void {
		scores = scoring.Scores(g.Terms.Scoring, scoring.Game{
			Result: *g.Status.Result, Scorecard: card, Out: slices.Concat(g.Ledger.Resigned, g.Ledger.Eliminated),
		})
	}
	note := templates.Note{Kind: templates.NoteScored, Game: g.Name, Name: string(g.Terms.Scoring)}
	var readers []store.MemberID
	for _, h := range card.Holdings {
		seat := g.Seat(h.Role)
		counted := store.BoardSeat{Member: seat.Tenures()[0].Member, Role: h.Role}
		counted.Left = seat.Former != nil || slices.Contains(g.Ledger.Resigned, h.Role)
		if !counted.Left {
			counted.Score = scores[h.Role]
			counted.Centres = h.Centres
		}
		seats = append(seats, counted)
		note.Scores = append(note.Scores, templates.BoardSeat{Role: h.Role, Score: scores[h.Role], Centres: h.Centres, Left: counted.Left})
		readers = append(readers, seat.Member)
	}
	if scores != nil {
		tx.Tell(note, slices.DeleteFunc(readers, tx.HasLeft)...)
	}
	return seats
}

// scorecardOf has a holding for each role that was played, even if the game has no centres.
func scorecardOf(g *gametx.Game) (card engine.Scorecard) {
	if scorer, is := g.Match.State.(engine.Scorer); is {
		card = scorer.Scorecard()
	} else {
		for _, role := range g.Options.Contenders(g.Ledger.Roles) {
			card.Holdings = append(card.Holdings, engine.Holding{Role: role})
		}
	}
	unplayed := g.Unplayed()
	card.Holdings = slices.DeleteFunc(card.Holdings, func(h engine.Holding) bool { return slices.Contains(unplayed, h.Role) })
	return card
}
