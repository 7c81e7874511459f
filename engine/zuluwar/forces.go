package zuluwar

import "slices"

// Column is a British unit.
type Column struct {
	Name string `json:"name"`
	// Square is zero before the column arrives and after it is destroyed.
	Square    Square `json:"square,omitempty"`
	Strength  int    `json:"strength"`
	Full      int    `json:"full"`
	Artillery int    `json:"artillery,omitempty"`
	Gatlings  int    `json:"gatlings,omitempty"`
	// Redoubt is the number on its redoubt marker, or zero in the open.
	Redoubt int `json:"redoubt,omitempty"`
	// Arrives and Entry are the turn and square of a reinforcement still to come.
	Arrives int    `json:"arrives,omitempty"`
	Entry   Square `json:"entry,omitempty"`
}

// Frozen reports whether a redoubt keeps the column from moving. Rule 6.42.
func (c Column) Frozen() bool { return c.Redoubt > 1 }

// britishArmy is every British column, in the scenario's order.
type britishArmy []Column

func (a britishArmy) at(sq Square) bool {
	for i := range a {
		if a[i].Square == sq {
			return true
		}
	}
	return false
}

// inOpenAt reports whether any column in a square is outside a redoubt.
func (a britishArmy) inOpenAt(sq Square) bool {
	for i := range a {
		if a[i].Square == sq && a[i].Redoubt == 0 {
			return true
		}
	}
	return false
}

func (a britishArmy) strengthAt(sq Square) int {
	total := 0
	for _, c := range a {
		if c.Square == sq {
			total += c.Strength
		}
	}
	return total
}

func (a britishArmy) lost() int {
	total := 0
	for _, c := range a {
		total += c.Full - c.Strength
	}
	return total
}

// Ibutho is a Zulu regiment.
type Ibutho struct {
	Name     string `json:"name"`
	Strength int    `json:"strength"`
}

// zuluArmy is the markers and what each hides, which is the secret of the game. Both lists are in the scenario's
// order.
type zuluArmy struct {
	// Markers holds each impi marker's square, or offMap for a spare.
	Markers []Square   `json:"markers"`
	Ibuthos []regiment `json:"ibuthos"`
}

type regiment struct {
	Strength int `json:"strength"`
	Marker   int `json:"marker"`
}

// with reports whether the ibutho is alive and under a marker.
func (r regiment) with(marker int) bool { return r.Strength > 0 && r.Marker == marker }

func (h zuluArmy) clone() zuluArmy {
	return zuluArmy{Markers: slices.Clone(h.Markers), Ibuthos: slices.Clone(h.Ibuthos)}
}

// under lists the living ibuthos that a marker holds.
func (h zuluArmy) under(marker int) []int { return h.appendUnder(nil, marker) }

func (h zuluArmy) appendUnder(held []int, marker int) []int {
	for i, r := range h.Ibuthos {
		if r.with(marker) {
			held = append(held, i)
		}
	}
	return held
}

func (h zuluArmy) dummy(marker int) bool {
	return !slices.ContainsFunc(h.Ibuthos, func(r regiment) bool { return r.with(marker) })
}

func (h zuluArmy) strength(marker int) int {
	total := 0
	for _, r := range h.Ibuthos {
		if r.Marker == marker {
			total += r.Strength
		}
	}
	return total
}

func (h zuluArmy) squareOf(ibutho int) Square {
	if h.Ibuthos[ibutho].Strength == 0 {
		return offMap
	}
	return h.Markers[h.Ibuthos[ibutho].Marker]
}

// at reports whether warriors, and not just dummies, stand in a square.
func (h zuluArmy) at(sq Square) bool {
	for marker, at := range h.Markers {
		if at == sq && !h.dummy(marker) {
			return true
		}
	}
	return false
}

func (h zuluArmy) marked(sq Square) bool { return slices.Contains(h.Markers, sq) }

// removeDummies takes the empty markers out of a square and counts them.
func (h zuluArmy) removeDummies(sq Square) int {
	removed := 0
	for marker, at := range h.Markers {
		if at == sq && h.dummy(marker) {
			h.Markers[marker] = offMap
			removed++
		}
	}
	return removed
}

// faceDown is all that the British see. Sorting loses which marker is which. Ruling 4.
func (h zuluArmy) faceDown() []Square {
	squares := make([]Square, 0, len(h.Markers))
	for _, sq := range h.Markers {
		if sq != offMap {
			squares = append(squares, sq)
		}
	}
	slices.Sort(squares)
	return squares
}

// strongestFirst sorts without disturbing the order of equals.
func strongestFirst[T any](units []T, strength func(T) int) {
	slices.SortStableFunc(units, func(a, b T) int { return strength(b) - strength(a) })
}

// weaponsOf totals the columns that a test picks out.
func weaponsOf(columns []Column, in func(column int) bool) (w Weapons) {
	for i, c := range columns {
		if c.Strength > 0 && in(i) {
			w.Artillery += c.Artillery
			w.Gatlings += c.Gatlings
			w.Rifles += c.Strength
		}
	}
	return w
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}
