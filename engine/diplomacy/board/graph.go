package board

import (
	"slices"

	"github.com/induna/induna/engine/tomlfile"
)

// checkGraph finds the mistakes that no line shows by itself: a border that only one side lists, and a province that is cut off.
func (b *builder) checkGraph(f file) {
	for _, p := range b.Provinces {
		at := tomlfile.Path{"provinces", p.code}
		oneWay := b.provinces(f.Provinces[p.code].OneWay, "provinces", p.code, "one_way")
		unreturned := p.unreturnedMoves()
		for _, m := range unreturned {
			if !slices.Contains(oneWay, m.to.province) {
				b.fault(at, "%s can go from %s to %s, but not back; add it to the neighbours of %[3]s, or write one_way = %q",
					plural(m.kind), m.from.code, m.to.code, m.to.province.code)
			}
		}
		for _, to := range oneWay {
			if !slices.ContainsFunc(unreturned, func(m move) bool { return m.to.province == to }) {
				b.fault(at, "the border from %s to %s is not one way", p.code, to.code)
			}
		}
		for _, coast := range p.coasts {
			if coast.moves[Fleet] == nil {
				b.fault(at, "%s has no neighbours", coast.code)
			}
		}
	}
	if cutOff := b.cutOff(); cutOff != nil {
		b.fault(tomlfile.Path{"provinces", cutOff[0].code}, "no border joins %.200s to the rest of the board; leave out any province that is impassable",
			codesOf(cutOff))
	}
}

// move is one that a unit can make without a convoy.
type move struct {
	kind     Kind
	from, to *Place
}

// unreturnedMoves lists those out of a province that cannot be made in reverse.
func (p *Place) unreturnedMoves() (found []move) {
	for _, from := range append(p.coasts, p) {
		for _, kind := range []Kind{Army, Fleet} {
			for _, to := range from.moves[kind] {
				if !to.Adjoins(kind, from) {
					found = append(found, move{kind: kind, from: from, to: to})
				}
			}
		}
	}
	return found
}

// Touching lists, by the Index of each province, those with which it has a border in either direction.
func (b *Board) Touching() [][]*Place {
	touching := make([][]*Place, len(b.Provinces)+1)
	for _, p := range b.Provinces {
		for _, next := range p.borders {
			touching[p.index] = append(touching[p.index], next)
			touching[next.index] = append(touching[next.index], p)
		}
	}
	for i := range touching {
		touching[i] = inOrder(touching[i])
	}
	return touching
}

// cutOff lists the provinces that are not in the board's largest part.
func (b *Board) cutOff() []*Place {
	touching := b.Touching()
	var seen Set
	var largest []*Place
	for _, start := range b.Provinces {
		if seen.Has(start) {
			continue
		}
		seen.Add(start)
		part := []*Place{start}
		for i := 0; i < len(part); i++ {
			for _, next := range touching[part[i].index] {
				if !seen.Has(next) {
					seen.Add(next)
					part = append(part, next)
				}
			}
		}
		if len(part) > len(largest) {
			largest = part
		}
	}
	if len(largest) == len(b.Provinces) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(b.Provinces), func(p *Place) bool { return slices.Contains(largest, p) })
}
