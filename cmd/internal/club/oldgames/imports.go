package oldgames

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/store"
)

// ImportSummary is an import as the host is shown it. Users' scripts rely on its JSON form.
type ImportSummary struct {
	store.Import
	// Games names those to which it added anything.
	Games []string `json:"games"`
}

// Imports lists them, oldest first.
func Imports(tx *store.Tx) ([]ImportSummary, error) {
	all, err := tx.OldGames().Imports().All()
	if err != nil {
		return nil, fmt.Errorf("reading the imports: %w", err)
	}
	summaries := []ImportSummary{}
	for _, i := range all {
		games, err := tx.OldGames().From(i.Number)
		if err != nil {
			return nil, fmt.Errorf("finding the games of import %d: %w", i.Number, err)
		}
		summaries = append(summaries, ImportSummary{Import: i, Games: games})
	}
	return summaries, nil
}

// Removal is a host's request to undo an import.
type Removal struct {
	Number int
	// WithComments allows what people have written about its games to go with them.
	WithComments bool
}

// Removed counts what has gone so far. A game is Reduced if other imports told of it too.
type Removed struct {
	Games, Reduced, People int
	// Done is false while the import has more games.
	Done bool
}

// gamesAtOnce is how many one transaction removes.
const gamesAtOnce = 500

// Remove takes an import out of some of its games, and adds to the counts.
func Remove(tx *clubtx.Tx, asked Removal, removed *Removed) error {
	if _, err := tx.Store.OldGames().Imports().Get(asked.Number); errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no import %d; to list them, run: `induna imports list`", asked.Number)
	}
	names, err := tx.Store.OldGames().From(asked.Number)
	if err != nil {
		return fmt.Errorf("finding the games of import %d: %w", asked.Number, err)
	}
	if first := *removed == (Removed{}); first && !asked.WithComments {
		if err := checkNoCommentsLost(tx, asked.Number, names); err != nil {
			return err
		}
	}
	var people []store.MemberID
	for _, name := range names[:min(len(names), gamesAtOnce)] {
		named, err := removeFrom(tx, name, asked.Number, removed)
		if err != nil {
			return fmt.Errorf("taking the import out of %s: %w", name, err)
		}
		people = append(people, named...)
	}
	if err := standings.Recompute(tx.Store); err != nil {
		return err
	}
	slices.Sort(people)
	forgotten, err := forgetUnused(tx, slices.Compact(people))
	removed.People += forgotten
	removed.Done = len(names) <= gamesAtOnce
	if err != nil || !removed.Done {
		return err
	}
	return tx.Store.OldGames().Imports().Delete(asked.Number)
}

func checkNoCommentsLost(tx *clubtx.Tx, number int, names []string) error {
	for _, name := range names {
		comments, err := tx.Store.Comments().On(name)
		if err != nil {
			return fmt.Errorf("reading the comments on %s: %w", name, err)
		}
		if comments == nil {
			continue
		}
		g, err := tx.Store.OldGames().Get(name)
		if err != nil {
			return fmt.Errorf("reading %s: %w", name, err)
		}
		if !slices.ContainsFunc(g.Parts, func(part store.OldPart) bool { return part.Import != number }) {
			return fmt.Errorf("%s has comments or statements, which would be lost with it; if they may be, add --with-comments", name)
		}
	}
	return nil
}

// removeFrom takes an import out of one game, and returns the members whom it named there.
func removeFrom(tx *clubtx.Tx, name string, number int, removed *Removed) (people []store.MemberID, err error) {
	g, err := tx.Store.OldGames().Get(name)
	if err != nil {
		return nil, err
	}
	var kept []store.OldPart
	for _, part := range g.Parts {
		if part.Import == number {
			people = append(people, part.Members()...)
		} else {
			kept = append(kept, part)
		}
	}
	if err := tx.Store.OldGames().Files().DeleteFrom(g.Name, number); err != nil {
		return nil, err
	}
	if kept != nil {
		removed.Reduced++
		g.Parts = kept
		_, err := save(tx, g)
		return people, err
	}
	removed.Games++
	if err := tx.Store.Comments().DeleteOn(g.Name); err != nil {
		return nil, err
	}
	return people, tx.Store.OldGames().Delete(g.Name)
}
