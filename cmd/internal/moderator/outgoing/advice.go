package outgoing

import (
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// A hint may take the bot a second, and a review a replay and many trial battles. Both are long answers, so neither holds up
// the database. Each is kept in its letter's draft, and so is not worked out again for the HTML.

func asksForHint(note templates.Note) bool {
	return note.Question != nil && note.Question.List == templates.HintQuestion
}

// fillInHint answers any request for one from the letter's own view, which is all that the bot is given.
func (h *Handler) fillInHint(letter *templates.Letter) {
	if i := slices.IndexFunc(letter.Notes, asksForHint); i >= 0 {
		hint := engine.HintFor(letter.Game.View, letter.Game.Status.Turn, h.m.Skill)
		letter.Notes[i] = templates.Note{Kind: templates.NoteHint, Hint: &hint}
	}
}

// fillInReview has a finished game's rules look back over it.
func (h *Handler) fillInReview(review *templates.Review) error {
	replayer, err := h.Replayer(review.Game, h.m.Zone)
	if err != nil {
		return fmt.Errorf("reading the record: %w", err)
	}
	reviewer, reviews := replayer.Game.(engine.Reviewer)
	if !reviews {
		return fmt.Errorf("the rules of %s offer no review", review.Game)
	}
	r := replayer.Record
	review.Review, err = reviewer.Review(r.Setup, r.Seeds, r.Journal(), review.Role)
	return err
}

// restoreTruths gives a review the positions that its maps are drawn from.
func (h *Handler) restoreTruths(review *templates.Review) error {
	return h.m.View(func(t *moderator.Tx) error {
		g, err := t.Games.Open(review.Game)
		if err != nil {
			return err
		}
		for _, moment := range review.Moments {
			state, err := g.Engine.Restore(moment.Position)
			if err != nil {
				return fmt.Errorf("restoring a position of a review: %w", err)
			}
			review.Truths = append(review.Truths, templates.Game{Rules: g.About.Name, Role: engine.Umpire, Bygone: true, View: state.View(engine.Umpire)})
		}
		return nil
	})
}
