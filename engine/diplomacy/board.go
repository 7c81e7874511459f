package diplomacy

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// Province is one of the board's 75, numbered from 1 in the order of their codes.
type Province uint8

// Place is where a unit can stand: a province, or one coast of a province that has two.
type Place uint8

const provinces, places = 75, 81

// placeSet is a set of places. A province counts as the place of its own number.
type placeSet [2]uint64

func (a *placeSet) add(p Place)             { a[p>>6&1] |= 1 << (p & 63) }
func (a placeSet) has(p Place) bool         { return a[p>>6&1]>>(p&63)&1 != 0 }
func (a placeSet) and(b placeSet) placeSet  { return placeSet{a[0] & b[0], a[1] & b[1]} }
func (a placeSet) or(b placeSet) placeSet   { return placeSet{a[0] | b[0], a[1] | b[1]} }
func (a placeSet) less(b placeSet) placeSet { return placeSet{a[0] &^ b[0], a[1] &^ b[1]} }
func (a placeSet) size() int                { return bits.OnesCount64(a[0]) + bits.OnesCount64(a[1]) }
func (a placeSet) empty() bool              { return a == placeSet{} }

func (a placeSet) all() iter.Seq[Place] {
	return func(yield func(Place) bool) {
		for i, word := range a {
			for ; word != 0; word &= word - 1 {
				if !yield(Place(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// placeInfo is what the board says of a place.
type placeInfo struct {
	code, name string
	province   Province
	centre     bool
	home       Power
	// moves has the places that each kind of unit can move to, and reach their provinces.
	moves, reach [Fleet + 1]placeSet
	// borders has every province that this one touches, and coasts its two coasts, if it has two.
	borders, coasts placeSet
}

var board, placeByCode = parseMap()

func parseMap() (sites *[places + 1]placeInfo, byCode map[string]Place) {
	sites = new([places + 1]placeInfo)
	byCode = map[string]Place{}
	lines := strings.Split(standardMap, "\n")
	for p := Place(1); p <= places; p++ {
		cells := strings.Split(lines[p], "|")
		byCode[cells[0]] = p
		sites[p] = placeInfo{
			code: cells[0], name: cells[1], province: Province(byCode[cells[0][:3]]),
			centre: cells[2] != "", home: powerOf(cells[2]),
		}
	}
	for p := Place(1); p <= places; p++ {
		s := &sites[p]
		cells := strings.Split(lines[p], "|")
		whole := &sites[s.province]
		for kind, list := range map[Kind]string{Army: cells[3], Fleet: cells[4]} {
			for code := range strings.FieldsSeq(list) {
				s.moves[kind].add(byCode[code])
				s.reach[kind].add(byCode[code[:3]])
				whole.borders.add(byCode[code[:3]])
			}
		}
		if p > provinces {
			whole.coasts.add(p)
		}
	}
	return sites, byCode
}

// Provinces lists every province, in order.
func Provinces() []Province {
	all := make([]Province, provinces)
	for i := range all {
		all[i] = Province(i + 1)
	}
	return all
}

// Place is the province as a whole.
func (p Province) Place() Place { return Place(p) }

// String is the usual abbreviation, such as Par.
func (p Province) String() string { return p.Place().String() }

// Name is the full name, such as Paris.
func (p Province) Name() string { return board[p].name }

// Sea reports whether only fleets can enter.
func (p Province) Sea() bool { return board[p].moves[Army].empty() }

// Centre reports whether it is a supply centre.
func (p Province) Centre() bool { return board[p].centre }

// Home is the power that may build there, if any.
func (p Province) Home() Power { return board[p].home }

// Coasts lists the province's coasts, if it has two.
func (p Province) Coasts() []Place { return slices.Collect(board[p].coasts.all()) }

// Province is the one that the place is in.
func (p Place) Province() Province { return board[p].province }

func (p Place) whole() Place { return Place(board[p].province) }

// String is the usual abbreviation, such as Stp/nc.
func (p Place) String() string { return spelling.Capitalise(board[p].code) }

// Name is the full name, with any coast in brackets.
func (p Place) Name() string {
	if p > provinces {
		return p.Province().Name() + " (" + board[p].name + ")"
	}
	return board[p].name
}

// Neighbours lists where a kind of unit can move from the place without a convoy.
func (p Place) Neighbours(kind Kind) []Place { return slices.Collect(board[p].moves[kind].all()) }

// admits reports whether a kind of unit can stand in the place.
func (p Place) admits(kind Kind) bool { return !board[p].moves[kind].empty() }

// MarshalText gives the place's code.
func (p Place) MarshalText() ([]byte, error) { return []byte(board[p].code), nil }

// UnmarshalText reads a code.
func (p *Place) UnmarshalText(code []byte) error {
	*p = placeByCode[string(code)]
	if *p == 0 {
		return fmt.Errorf("no place has the code %q", code)
	}
	return nil
}
