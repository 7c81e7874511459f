package rulings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/results"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Correct carries out CORRECT, which is for a finished game's result, an imported rating or the order of a ladder.
func Correct(tx *clubtx.Tx, w *command.Words) error {
	switch {
	case tx.Store.Games().Has(w.Peek()):
		return correctResult(tx, w)
	case !tx.Sender.Host && !tx.Policy.IsMaster(tx.Sender.Member):
		return command.Wrong("Only a master can send CORRECT. To write to one, use APPEAL.")
	case w.Take("RATING"):
		return correctRating(tx, w)
	case w.Take("LADDER"):
		return correctLadder(tx, w)
	}
	return w.Lacks("the name of a finished game, or RATING, or LADDER")
}

func correctResult(tx *clubtx.Tx, w *command.Words) error {
	g, err := tx.Games.Load(w.Next())
	if err != nil {
		return err
	}
	if err := authority.CheckMayRule(tx, &g.Game); err != nil {
		return err
	}
	switch {
	case !g.Status.Over() || g.JustEnded():
		return command.Wrong("The game %s has no result to correct yet. ADJUDICATE or END would give it one.", g.Name)
	case g.Club != "" || g.Hold != nil:
		return command.Wrong("The game %s is on hold, or was played at another club, so its result cannot be corrected here.", g.Name)
	}
	w.Take("RESULT", "TO")
	played := slices.DeleteFunc(g.Options.Contenders(g.Ledger.Roles), func(role engine.Role) bool { return slices.Contains(g.Unplayed(), role) })
	result := engine.Result{Void: true, Summary: "void"}
	if !w.Take("VOID") {
		result, err = takeResult(tx, w, g, played)
	}
	if err := cmp.Or(err, w.End()); err != nil {
		return err
	}
	// If a resignation ended the game, a draw must take in whoever resigned.
	if result.Winners == nil && !result.Void && result.Drawn == nil && g.Options.OneSide(g.Contenders()) {
		result.Drawn = slices.DeleteFunc(played, func(role engine.Role) bool { return slices.Contains(g.Ledger.Eliminated, role) })
	}
	if !differs(g, result) {
		return command.Wrong("That is the result of %s already.", g.Name)
	}
	result.Summary = fmt.Sprintf("%s corrected the result to %s.", ruler(tx), result.Summary)
	if err := g.Apply(engine.Act{Kind: engine.ActCorrect, At: tx.At(), Result: &result}); err != nil {
		return err
	}
	note := authority.Signed(tx, g, templates.Note{Kind: templates.NoteResultCorrected, Name: result.Summary})
	tx.Answer(note)
	for _, seat := range g.Seats {
		tx.Tell(note, slices.DeleteFunc([]store.MemberID{seat.Member}, tx.HasLeft)...)
	}
	if err := results.Rescore(tx, g); err != nil {
		return err
	}
	return record(tx, store.Correction{Kind: store.OfResult, Pool: g.Pool(), Game: g.Name, Summary: result.Summary})
}

// differs reports whether a result would change how a game had ended for anyone.
func differs(g *gametx.Game, result engine.Result) bool {
	old := g.Status.Result
	return old.Void != result.Void || slices.ContainsFunc(g.Ledger.Roles, func(role engine.Role) bool {
		drawsOtherwise := old.Draws(role) != result.Draws(role) && !g.Ledger.Out(role)
		return drawsOtherwise || slices.Contains(old.Winners, role) != slices.Contains(result.Winners, role)
	})
}

// record keeps a correction for the club's site.
func record(tx *clubtx.Tx, c store.Correction) error {
	c.At = tx.Now.UTC()
	if !tx.Sender.Host {
		c.Master = tx.Sender.ID
	}
	if err := tx.Store.Corrections().Add(c); err != nil {
		return fmt.Errorf("recording a correction: %w", err)
	}
	return nil
}

func correctRating(tx *clubtx.Tx, w *command.Words) error {
	w.Take("OF")
	member, err := directory.Take(tx, w)
	if err != nil {
		return err
	}
	w.Take("IN", "AT")
	spec, named := tx.Catalog.TakePool(w)
	overall := !named && w.Take("OVERALL")
	w.Take("TO")
	value, given := w.Number()
	if !given || value < 100 || value > 4000 || !w.Empty() {
		return w.Lacks("a member's name, any game, and then the rating that they should have come with, from 100 to 4000")
	}
	shared, err := authority.SharedGame(tx, tx.Sender.ID, member.ID)
	switch {
	case err != nil:
		return err
	case member.ID == tx.Sender.ID:
		return command.Wrong("A master cannot correct their own rating, so an assistant must. The club's master can APPOINT one.")
	case shared != "":
		return command.Wrong("You play against %s in %s, so an assistant must do that.", member.PublicName(), shared)
	}
	old, err := standings.CorrectBrought(tx, member, func(pool string) bool {
		return !named && !overall || named && pool == spec.Pool() || overall && pool == store.Overall
	}, float64(value))
	if err != nil {
		return err
	}
	now := standings.Shown(tx, standings.Rating(tx, old.Pool, member.ID))
	note := templates.Note{
		Kind: templates.NoteRatingCorrected, Who: authority.Signature(tx), Host: tx.Sender.Host, Whom: member.PublicName(), Number: value,
		Changes: []templates.RatingChange{{Title: tx.Catalog.Title(old.Pool), Before: standings.Shown(tx, old), After: now}},
	}
	tx.Answer(note)
	note.Own = true
	tx.Tell(note, slices.DeleteFunc([]store.MemberID{member.ID}, tx.HasLeft)...)
	return record(tx, store.Correction{Kind: store.OfRating, Pool: old.Pool, Member: member.ID, From: int(math.Round(old.Value)), To: value})
}

func correctLadder(tx *clubtx.Tx, w *command.Words) error {
	spec, _ := tx.Catalog.TakePool(w)
	var top []store.MemberID
	for top == nil || !w.Empty() {
		member, err := directory.Take(tx, w)
		if err != nil {
			return err
		}
		top = append(top, member.ID)
		w.Take("AND", "THEN")
	}
	if err := ladder.SetOrder(tx, spec.Pool(), top, authority.Signature(tx)); err != nil {
		return err
	}
	return record(tx, store.Correction{Kind: store.OfLadder, Pool: spec.Pool()})
}
