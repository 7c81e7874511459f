package dipmap

import (
	"slices"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

// likeness has, for each place of one board, the same place on another.
type likeness map[*diplomacy.Place]*diplomacy.Place

// likenessOf returns nil unless two boards have the same provinces, coasts and borders. Some of their names and codes may differ.
func likenessOf(known, b *board.Board) likeness {
	if len(known.Places) != len(b.Places) || len(known.Provinces) != len(b.Provinces) {
		return nil
	}
	like := likeness{}
	taken := map[*diplomacy.Place]bool{}
	pair := func(same func(p, q *diplomacy.Place) bool) {
		for _, p := range known.Provinces {
			fits := slices.DeleteFunc(slices.Clone(b.Provinces), func(q *diplomacy.Place) bool { return like[p] != nil || taken[q] || !same(p, q) })
			if len(fits) == 1 {
				like[p] = fits[0]
				taken[fits[0]] = true
			}
		}
	}
	pair(func(p, q *diplomacy.Place) bool { return p == q })
	pair(func(p, q *diplomacy.Place) bool { return spelling.Fold(p.Name()) == spelling.Fold(q.Name()) })
	for range 3 {
		pair(func(p, q *diplomacy.Place) bool {
			return !slices.ContainsFunc(p.Borders(), func(next *diplomacy.Place) bool {
				return like[next] != nil && !slices.Contains(q.Borders(), like[next])
			})
		})
	}
	for _, coast := range known.Places[len(known.Provinces):] {
		like[coast] = b.Place(like[coast.Province()].Code() + "/" + labelText(coast))
	}
	if slices.ContainsFunc(known.Places, like.fails) {
		return nil
	}
	return like
}

// fails reports whether a place has no like, or one with other neighbours.
func (like likeness) fails(p *diplomacy.Place) bool {
	q := like[p]
	if q == nil || p.Sea() != q.Sea() || len(p.Borders()) != len(q.Borders()) {
		return true
	}
	return slices.ContainsFunc(p.Borders(), func(next *diplomacy.Place) bool { return !slices.Contains(q.Borders(), like[next]) })
}
