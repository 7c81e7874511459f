package oldgames

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// settle works out what a game's parts say together. Its history has the first word, and then the earliest part.
func settle(tx *clubtx.Tx, g store.OldGame) (store.OldGame, error) {
	history, err := History(tx, g)
	if err != nil {
		return g, err
	}
	g.OldFacts = store.OldFacts{}
	if history != nil {
		outline, err := history.Outline()
		if err != nil {
			return g, fmt.Errorf("replaying %s: %w", g.Name, err)
		}
		g.OldFacts = store.OldFacts{
			Source: outline.Source, Status: outline.Status, Played: outline.Played, Disputed: outline.Disputed, Gaps: outline.Gaps,
		}
		spec := store.SpecOn(g.Rules, outline.Board)
		g.Board = spec.Board
		g.Title = spec.Title
		for _, role := range outline.Board.Roles {
			seat := store.OldSeat{Role: role}
			if g.Status.Over() {
				seat.Fate = fateOf(*g.Status.Result, role)
			}
			g.Seats = append(g.Seats, seat)
		}
	}
	wantsRating := false
	for _, part := range g.Parts {
		addSeats(&g, part, history != nil)
		addFacts(&g, part)
		wantsRating = wantsRating || part.Rated
	}
	giveDates(&g)
	g.Rated = wantsRating && canBeRated(tx, g)
	return g, nil
}

func fateOf(result engine.Result, role engine.Role) store.Fate {
	switch {
	case slices.Contains(result.Winners, role):
		return store.Won
	case !result.Void && result.Draws(role):
		return store.Drew
	}
	return store.Lost
}

// addSeats gives each seat the players of whichever part names most of them.
func addSeats(g *store.OldGame, part store.OldPart, hasHistory bool) {
	if g.Seats == nil {
		g.Seats = slices.Clone(part.Seats)
		return
	}
	for _, seat := range part.Seats {
		i := slices.IndexFunc(g.Seats, func(known store.OldSeat) bool { return known.Role == seat.Role })
		switch {
		case seat.Role == "":
		case i < 0 && !hasHistory:
			g.Seats = append(g.Seats, seat)
		case i >= 0 && len(seat.Holders) > len(g.Seats[i].Holders):
			g.Seats[i].Holders = seat.Holders
		}
	}
	if g.Campaign {
		slices.SortFunc(g.Seats, func(a, b store.OldSeat) int { return compareFactions(a.Role, b.Role) })
	}
}

func addFacts(g *store.OldGame, part store.OldPart) {
	g.Source = cmp.Or(g.Source, part.Source)
	g.Event = cmp.Or(g.Event, part.Event)
	if g.Campaign {
		g.Status.Turn = max(g.Status.Turn, part.Status.Turn)
	}
	if !g.Status.Over() && part.Status.Over() {
		takeResult(g, part)
	}
}

// giveDates takes those of the game's history or, if that has none, the first that are to the day, or else any.
func giveDates(g *store.OldGame) {
	dated := slices.DeleteFunc(slices.Clone(g.Parts), func(part store.OldPart) bool { return part.Last.IsZero() })
	for _, part := range dated {
		if part.History == (engine.Digest{}) {
			continue
		}
		if g.Last.IsZero() || part.Started.Before(g.Started) {
			g.Started = part.Started
		}
		if part.Last.After(g.Last) {
			g.Last = part.Last
		}
		g.YearOnly = part.YearOnly
	}
	if !g.Last.IsZero() || len(dated) == 0 {
		return
	}
	best := dated[max(0, slices.IndexFunc(dated, func(part store.OldPart) bool { return !part.YearOnly }))]
	g.Started = best.Started
	g.Last = best.Last
	g.YearOnly = best.YearOnly
}

// takeResult gives a game the result that a part has in its seats.
func takeResult(g *store.OldGame, part store.OldPart) {
	result := engine.Result{Void: part.Status.Result.Void, Summary: part.Status.Result.Summary}
	for i, seat := range g.Seats {
		if seat.Role == "" {
			continue
		}
		g.Seats[i].Fate = store.Lost
		if at := slices.IndexFunc(part.Seats, func(given store.OldSeat) bool { return given.Role == seat.Role }); at >= 0 {
			g.Seats[i].Fate = part.Seats[at].Fate
		}
		switch g.Seats[i].Fate {
		case store.Won:
			result.Winners = append(result.Winners, seat.Role)
		case store.Drew:
			result.Drawn = append(result.Drawn, seat.Role)
		default:
		}
	}
	g.Status.Result = &result
}

// canBeRated reports whether a game has a date and a result, and at least two players, each in one seat.
func canBeRated(tx *clubtx.Tx, g store.OldGame) bool {
	if !g.Status.Over() || g.Status.Result.Void || g.Last.IsZero() || g.Campaign {
		return false
	}
	starters := map[store.MemberID]bool{}
	for _, seat := range g.Seats {
		if seat.Holders == nil {
			continue
		}
		id := seat.Holders[0].Member
		id = cmp.Or(tx.Member(id).Into, id)
		if starters[id] {
			return false
		}
		starters[id] = true
	}
	return len(starters) > 1
}

// save stores a game whose parts have changed, and returns it as it then is.
func save(tx *clubtx.Tx, g store.OldGame) (store.OldGame, error) {
	g, err := settle(tx, g)
	if err != nil {
		return g, err
	}
	if err := moveComments(tx, g); err != nil {
		return g, fmt.Errorf("keeping the comments on %s in their places: %w", g.Name, err)
	}
	return g, tx.Store.OldGames().Put(g)
}

// moveComments keeps each on the step that it was written about, whose number changes if steps come or go before it.
func moveComments(tx *clubtx.Tx, g store.OldGame) error {
	comments, err := tx.Store.Comments().On(g.Name)
	if err != nil || comments == nil {
		return err
	}
	titles, err := StepTitles(tx, g)
	if err != nil {
		return err
	}
	if err := tx.Store.Comments().DeleteOn(g.Name); err != nil {
		return err
	}
	for i, c := range comments {
		if c.Title != "" {
			c.Step = slices.Index(titles, c.Title)
		}
		// One whose step has gone waits, unpublished, for that to be imported again.
		if c.Step < 0 {
			c.Step = -1 - i
		}
		if err := tx.Store.Comments().Put(c); err != nil {
			return err
		}
	}
	return nil
}

// Check reports whether a game can be read, and still follows from its parts.
func Check(tx *clubtx.Tx, name string) error {
	g, err := tx.Store.OldGames().Get(name)
	if err != nil {
		return err
	}
	if _, err := settle(tx, g); err != nil {
		return err
	}
	for _, turn := range turnsOf(g) {
		files, err := TurnFiles(tx.Store, g.Name, turn)
		if err != nil {
			return err
		}
		for _, file := range files {
			if _, err := file.Text(); err != nil {
				return fmt.Errorf("turn %d: unpacking %s: %w", turn, file.Name, err)
			}
		}
	}
	return nil
}

// Continue notes that an unfinished game has been taken up under a new name.
func Continue(tx *clubtx.Tx, old, name string) error {
	g, err := Unfinished(tx, old)
	if err != nil {
		return err
	}
	g.ContinuedAs = name
	return tx.Store.OldGames().Put(g)
}

// Unfinished returns a game that can be taken up.
func Unfinished(tx *clubtx.Tx, name string) (store.OldGame, error) {
	g, err := tx.Store.OldGames().Get(name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return g, fmt.Errorf("there is no imported game called %q", name)
	case err != nil:
		return g, err
	case g.Campaign:
		return g, fmt.Errorf("%s is a campaign, which goes on from its world, by: `induna game new --rules campaign --world`", g.Name)
	case g.Status.Over():
		return g, fmt.Errorf("%s is over: %s", g.Name, Status(tx, g).Result.Summary)
	case g.ContinuedAs != "":
		return g, fmt.Errorf("%s has been taken up already, as %s", g.Name, g.ContinuedAs)
	}
	return g, nil
}
