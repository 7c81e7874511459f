package board

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// Place is where a unit can stand: a province, or one coast of a province that has several.
// A nil Place is nowhere. It has no name and no neighbours.
type Place struct {
	index    int
	province *Place
	// moves has the places that each kind of unit can move to, and reach their provinces.
	moves, reach [Fleet + 1][]*Place
	admits       [Fleet + 1]bool
	// borders has the provinces that any unit can move to from this one, and waters those that a fleet can.
	borders, waters []*Place
	coasts          []*Place

	sea, centre, convoys bool
	home, firstHolder    *Power

	code, label, name string
	otherNames        []string
	point             *Point
	outlines          []Outline
}

var nowhere Place

func (p *Place) orNowhere() *Place {
	if p == nil {
		return &nowhere
	}
	return p
}

// Index numbers the board's Places from 1.
func (p *Place) Index() int { return p.orNowhere().index }

// Compare orders two places as the board lists them.
func Compare(a, b *Place) int { return cmp.Compare(a.Index(), b.Index()) }

// Province is the one that the place is, or is in.
func (p *Place) Province() *Place { return p.orNowhere().province }

// IsCoast reports whether the place is only one coast of its province.
func (p *Place) IsCoast() bool { return p != p.Province() }

// Code is as in a file: stp/nc.
func (p *Place) Code() string { return p.orNowhere().code }

// String is as in an order: Stp/nc.
func (p *Place) String() string { return p.orNowhere().label }

// Name is the full name, with any coast in brackets.
func (p *Place) Name() string { return p.orNowhere().name }

// OtherNames are those that the board's file also allows.
func (p *Place) OtherNames() []string { return p.orNowhere().otherNames }

// MarshalText gives the place's code.
func (p *Place) MarshalText() ([]byte, error) { return []byte(p.Code()), nil }

// Sea reports whether only fleets can enter.
func (p *Place) Sea() bool { return p.orNowhere().sea }

// Convoys reports whether a fleet there can convoy.
func (p *Place) Convoys() bool { return p.orNowhere().convoys }

// Centre reports whether it is a supply centre.
func (p *Place) Centre() bool { return p.orNowhere().centre }

// Home is the power whose home centre it is, if any.
func (p *Place) Home() *Power { return p.orNowhere().home }

// FirstHolder is the power that has the province at the start, if any.
func (p *Place) FirstHolder() *Power { return p.orNowhere().firstHolder }

// Coasts lists a province's, if it has several.
func (p *Place) Coasts() []*Place { return p.orNowhere().coasts }

// Admits reports whether a kind of unit can stand in the place. A fleet in a province with several coasts stands on one of those.
func (p *Place) Admits(kind Kind) bool { return p.orNowhere().admits[kind] }

// Neighbours lists where a kind of unit can move from the place without a convoy.
func (p *Place) Neighbours(kind Kind) []*Place { return p.orNowhere().moves[kind] }

// Reach lists the provinces of the Neighbours.
func (p *Place) Reach(kind Kind) []*Place { return p.orNowhere().reach[kind] }

// Adjoins reports whether another place is among the Neighbours.
func (p *Place) Adjoins(kind Kind, to *Place) bool { return slices.Contains(p.Neighbours(kind), to) }

// Reaches reports whether a kind of unit can move from the place to any part of a province.
func (p *Place) Reaches(kind Kind, province *Place) bool {
	return slices.Contains(p.Reach(kind), province)
}

// Borders lists the provinces that any unit could move to from some part of a province.
func (p *Place) Borders() []*Place { return p.orNowhere().borders }

// Waters lists the provinces that a fleet could move to from some part of a province.
func (p *Place) Waters() []*Place { return p.orNowhere().waters }

// Point is where the board's file puts a province, or nil.
func (p *Place) Point() *Point { return p.orNowhere().point }

// Outlines are those that the board's file gives a province.
func (p *Place) Outlines() []Outline { return p.orNowhere().outlines }

// Set is some of one board's provinces.
type Set [MostProvinces/64 + 1]uint64

// Add puts in the province of a place.
func (s *Set) Add(p *Place) {
	i := p.Province().Index()
	s[i/64] |= 1 << (i % 64)
}

// Remove takes out the province of a place.
func (s *Set) Remove(p *Place) {
	i := p.Province().Index()
	s[i/64] &^= 1 << (i % 64)
}

// Has reports whether the province of a place is in the set.
func (s *Set) Has(p *Place) bool {
	i := uint(p.Province().Index())
	return s[i/64]>>(i%64)&1 != 0
}

// Indexes yields that of each province, in order.
func (s *Set) Indexes() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
