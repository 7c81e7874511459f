package diplomacy

import "github.com/induna/induna/engine/diplomacy/board"

// ferry reports whether a province has a fleet that is to be counted on to convoy.
type ferry func(*Place) bool

func noFerry(*Place) bool { return false }

// mayConvoy is the ferry of every fleet that could convoy, and of any that fog could be hiding.
func (pos *position) mayConvoy(p *Place) bool {
	return p.Convoys() && (pos.unitAt(p).Kind == Fleet || pos.unseen.Has(p))
}

// linked reports whether a line of one or more ferries leads from one province to another. Neither end can be among them.
func linked(from, to *Place, carries ferry) bool {
	var seen board.Set
	seen.Add(from)
	seen.Add(to)
	var room [16]*Place
	for stack := append(room[:0], from); len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, next := range at.Waters() {
			if next == to && at != from {
				return true
			}
			if !seen.Has(next) && carries(next) {
				seen.Add(next)
				stack = append(stack, next)
			}
		}
	}
	return false
}

// canConvoy reports whether some ferries could carry an army from one shore to another.
func canConvoy(carries ferry, from, to *Place) bool {
	return from != to && to.Admits(Army) && linked(from, to, carries)
}

// onRoute reports whether a fleet is in some line of ferries from one shore to another.
func onRoute(fleet *Place, carries ferry, from, to *Place) bool {
	between := func(p *Place) bool { return p != from && p != to && carries(p) }
	leads := func(a, b *Place) bool { return sailsTo(a, b) || linked(a, b, between) }
	return from != to && to.Admits(Army) && between(fleet) && leads(from, fleet) && leads(fleet, to)
}

func sailsTo(from, to *Place) bool {
	for _, next := range from.Waters() {
		if next == to {
			return true
		}
	}
	return false
}
