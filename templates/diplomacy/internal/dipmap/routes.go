package dipmap

import (
	"math"
	"slices"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

func distance(a, b canvas.Point) float64 { return canvas.Path{a, b}.Length() }

// trimmed takes lengths off the ends of a path, but always leaves some of it.
func trimmed(path canvas.Path, start, end float64) canvas.Path {
	total := path.Length()
	if start+end > 0.9*total {
		share := 0.9 * total / (start + end)
		start *= share
		end *= share
	}
	path, _ = path.Split(total - end)
	if _, rest := path.Split(start); len(rest) > 0 {
		return rest
	}
	return path
}

// back is the point at a distance before the end of a path.
func back(path canvas.Path, length float64) canvas.Point {
	path = trimmed(path, 0, length)
	return path[len(path)-1]
}

// gate is the best point at which to cross between two provinces on the way
// from one point to another. It keeps clear of the border's ends, where a third
// province begins. There is none if they do not touch.
func (g *geography) gate(a, b *diplomacy.Place, from, to canvas.Point) (best canvas.Point, found bool) {
	least := math.Inf(1)
	for _, line := range g.borders {
		sides := [2]region{line.Right, line.Left}
		if sides != [2]region{regionOf(a), regionOf(b)} && sides != [2]region{regionOf(b), regionOf(a)} {
			continue
		}
		for path := trimmed(line.Path, 9, 9); len(path) > 0; _, path = path.Split(3) {
			if way := distance(from, path[0]) + distance(path[0], to); way < least {
				best = path[0]
				least = way
				found = true
			}
		}
	}
	return best, found
}

// route joins points in two places, bowing towards the border between them
// if a straight line would miss it.
func (g *geography) route(a, b *diplomacy.Place, from, to canvas.Point) canvas.Path {
	if lane := g.lanes[[2]int{a.Index(), b.Index()}]; lane != nil {
		return slices.Concat(canvas.Path{from}, lane, canvas.Path{to}).Smooth()
	}
	gate, found := g.gate(a.Province(), b.Province(), from, to)
	if !found || from == to {
		return canvas.Path{from, to}
	}
	length := distance(from, to)
	along := to.Sub(from).Unit()
	offset := gate.Sub(from)
	ahead := (offset.X*along.X + offset.Y*along.Y) / length
	aside := offset.Y*along.X - offset.X*along.Y
	if math.Abs(aside) < 3 {
		aside = 0
	}
	return bowed(from, to, min(max(2*ahead-0.5, 0.15), 0.85), min(max(aside, -0.24*length), 0.24*length))
}

// voyage is a smooth course between points in two places, by way of the fleets in a chain of seas.
func (g *geography) voyage(a, b *diplomacy.Place, from, to canvas.Point, seas []*diplomacy.Place) canvas.Path {
	path := canvas.Path{from}
	sail := func(next *diplomacy.Place, at canvas.Point) {
		if lane := g.lanes[[2]int{a.Index(), next.Index()}]; lane != nil {
			path = append(path, lane...)
		} else {
			leg := g.route(a, next, path[len(path)-1], at)
			path = append(path, back(leg, leg.Length()/2))
		}
		a = next
		path = append(path, at)
	}
	for _, water := range seas {
		sail(water, g.spot(water, false))
	}
	sail(b, to)
	return path.Smooth()
}

// bowed is a curve that swings to the right of the straight line by a width,
// leaning towards the point that is a fraction of the way along.
func bowed(from, to canvas.Point, fraction, width float64) canvas.Path {
	const steps = 16
	control := from.Towards(to, fraction).Add(to.Sub(from).Unit().Right().Mul(2 * width))
	path := make(canvas.Path, steps+1)
	for i := range path {
		t := float64(i) / steps
		path[i] = from.Towards(control, t).Towards(control.Towards(to, t), t)
	}
	return path
}

// shifted moves a path to its own right by a width.
func shifted(path canvas.Path, width float64) canvas.Path {
	beside := make(canvas.Path, len(path))
	for i, p := range path {
		beside[i] = p.Add(path[min(i+1, len(path)-1)].Sub(path[max(i-1, 0)]).Unit().Right().Mul(width))
	}
	return beside
}

// keptRight moves a path over, to pass one that comes the other way.
func keptRight(path canvas.Path) canvas.Path { return shifted(path, 9) }

// alongside leads from a point to the nearer side of a path, and then follows it.
func alongside(from canvas.Point, path canvas.Path) canvas.Path {
	const (
		width   = 19
		skipped = 16
	)
	var best canvas.Path
	for _, side := range []canvas.Path{shifted(path, width), shifted(path, -width)} {
		for ; len(side) > 0; _, side = side.Split(3) {
			if best == nil || distance(from, side[0]) < distance(from, best[0]) {
				best = side
			}
		}
	}
	return append(canvas.Path{from}, trimmed(best, skipped, 0)...)
}

// passage is the shortest chain of the given seas from one shore to another, or nil.
func passage(from, to *diplomacy.Place, seas []*diplomacy.Place) []*diplomacy.Place {
	seen := map[*diplomacy.Place]bool{}
	for queue := [][]*diplomacy.Place{{from}}; len(queue) > 0; queue = queue[1:] {
		chain := queue[0]
		last := chain[len(chain)-1]
		if len(chain) > 1 && washes(last, to) {
			return chain[1:]
		}
		for _, next := range seas {
			if !seen[next] && washes(next, last) {
				seen[next] = true
				queue = append(queue, append(slices.Clone(chain), next))
			}
		}
	}
	return nil
}

func washes(water, p *diplomacy.Place) bool { return water.Reaches(diplomacy.Fleet, p) }

// clearOf returns a path, or another between its ends if it runs into a unit.
func clearOf(unit canvas.Point, path canvas.Path) canvas.Path {
	choices := []canvas.Path{path}
	for _, width := range []float64{0, 8, -8, 16, -16, 24, -24, 32, -32, 40, -40} {
		choices = append(choices, bowed(path[0], path[len(path)-1], 0.75, width))
	}
	return choices[max(0, slices.IndexFunc(choices, func(choice canvas.Path) bool { return !passes(choice, unit, unitRadius+7) }))]
}

// passes reports whether any of a path's points is within reach of another point.
func passes(path canvas.Path, at canvas.Point, reach float64) bool {
	return slices.ContainsFunc(path, func(p canvas.Point) bool { return distance(p, at) < reach })
}
