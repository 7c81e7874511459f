package store

import (
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// SpecOn is a game on a board, with no terms yet.
func SpecOn(rules string, b engine.Board) GameSpec {
	spec := GameSpec{Rules: rules}
	if b.ID == "" {
		return spec
	}
	spec.Board = b.ID
	spec.Title = b.Title
	spec.Roles = b.Roles
	if !b.BuiltIn {
		spec.Box = string(b.Opening)
	}
	return spec
}

// Boards are those that members have brought and played on, kept so that they can be played again by name.
type Boards struct{ tx *Tx }

// Boards returns them.
func (rs Ratings) Boards() Boards { return Boards(rs) }

// Get returns a game on the board of a pool, or ErrNotFound.
func (bs Boards) Get(pool string) (GameSpec, error) {
	return get[GameSpec](bs.tx, clubBucket, key("board", pool))
}

// Named returns the ID of the first board that had a title, or ErrNotFound.
func (bs Boards) Named(rules, title string) (string, error) {
	return get[string](bs.tx, clubBucket, key("board named", rules, spelling.Fold(title)))
}

// Add keeps the board of a game, unless it is kept already.
func (bs Boards) Add(spec GameSpec) error {
	club := bs.tx.bucket(clubBucket)
	if club.has(key("board", spec.Pool())) {
		return nil
	}
	if name := key("board named", spec.Rules, spelling.Fold(spec.Title)); !club.has(name) {
		if err := putRow(bs.tx, clubBucket, name, spec.Board); err != nil {
			return err
		}
	}
	return putRow(bs.tx, clubBucket, key("board", spec.Pool()), spec)
}
