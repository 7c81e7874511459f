package zuluwar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/engine/spelling"
)

// Movement allowances. Rule 6.
const (
	zuluAllowance    = 3
	britishAllowance = 2
)

// legs is the movement of one marker, ibutho or column in this phase. Ruling 2.
type legs struct {
	began Square
	spent int
	// engaged is set on entering an enemy's square.
	engaged bool
}

// party is everything that moves together under one order.
type party struct {
	at      Square
	members []legs
}

// ground is the map as one side has to cross it.
type ground struct {
	*Board
	allowance int
	// stops reports whether entering a square is known to end a move, and
	// risky whether a free choice of path had better avoid it.
	stops, risky func(Square) bool
}

// obstacle is why a step cannot be taken.
type obstacle int

const (
	noObstacle obstacle = iota
	notAdjacent
	engaged
	riverTooLate
	outOfPoints
)

// step moves a party one square.
func (g ground) step(p party, to Square) (party, obstacle) {
	if !g.touches(p.at, to) {
		return p, notAdjacent
	}
	next := party{to, make([]legs, len(p.members))}
	terrain, stops := g.At(to), g.stops(to)
	for i, l := range p.members {
		// Ruling 1: an unforded river takes the whole move, unless the unit began on it.
		wading := terrain.River() && !terrain.Drift && terrain.rivers&g.At(l.began).rivers == 0
		cost := g.distance(p.at, to)
		if wading {
			cost = g.allowance
		}
		switch {
		case l.engaged:
			return p, engaged
		case wading && l.spent > 0:
			return p, riverTooLate
		case l.spent+cost > g.allowance:
			return p, outOfPoints
		}
		next.members[i] = legs{l.began, l.spent + cost, stops}
	}
	return next, noObstacle
}

// spent is the most that any member has used.
func (p party) spent() int {
	most := 0
	for _, l := range p.members {
		most = max(most, l.spent)
	}
	return most
}

// route is a legal path, with the party as it stands at the end.
type route struct {
	path  []Square
	end   party
	risks int
}

// routes finds the cheapest path to every square in reach, in order of square.
// Of paths that cost the same it takes the one with least risk, then fewest steps.
func (g ground) routes(start party) []route {
	var best []route
	var explore func(route)
	explore = func(r route) {
		for _, h := range compass {
			to := g.beside(r.end.at, h)
			if to == offMap || to == start.at {
				continue
			}
			end, obstacle := g.step(r.end, to)
			if obstacle != noObstacle {
				continue
			}
			next := route{append(slices.Clip(r.path), to), end, r.risks}
			i, found := slices.BinarySearchFunc(best, to, func(r route, sq Square) int { return int(r.end.at - sq) })
			if !found {
				best = slices.Insert(best, i, next)
			} else if old := best[i]; cmp.Or(
				end.spent()-old.end.spent(), next.risks-old.risks, len(next.path)-len(old.path)) < 0 {
				best[i] = next
			}
			if g.risky(to) {
				next.risks++
			}
			if end.spent() < g.allowance {
				explore(next)
			}
		}
	}
	explore(route{end: start})
	return best
}

// follow checks a unit's ordered path. A lone square is a destination.
func (g ground) follow(unit string, start party, squares []Square) (route, *fault) {
	if len(squares) > 1 && squares[0] == start.at {
		squares = squares[1:]
	}
	goal := squares[len(squares)-1]
	if len(squares) == 1 && goal == start.at {
		return route{}, faultf("%s is already in square %d. A unit with no order stays where it is.", unit, goal)
	}
	r := route{path: squares, end: start}
	var why *fault
	for _, to := range squares {
		next, obstacle := g.step(r.end, to)
		if obstacle != noObstacle {
			why = g.explain(obstacle, unit, r.end, to)
			break
		}
		r.end = next
	}
	// One legal step is never dearer than a way round, so it needs no search.
	if why == nil {
		return r, nil
	}
	routes := g.routes(start)
	if len(routes) == 0 {
		if !g.touches(start.at, squares[0]) {
			why = faultf("%s can move no farther this turn.", unit)
		}
		return route{}, why
	}
	// "3 2" is more likely 32 than a march toward 2.
	if joined := squares[0]*10 + goal; len(squares) == 2 && goal < 10 && slices.Contains(destinations(routes), joined) {
		goal = joined
	}
	nearest := g.nearest(routes, goal)
	if len(squares) == 1 {
		if nearest.end.at == goal {
			return nearest, nil
		}
		if !g.touches(start.at, goal) {
			why = faultf("%s cannot reach square %d this turn. From %d it can reach %s.",
				unit, goal, start.at, spelling.List(destinations(routes), "or"))
		}
	}
	return route{}, why.suggest(moveOrder(unit, nearest.path))
}

func (g ground) explain(o obstacle, unit string, p party, to Square) *fault {
	switch o {
	case notAdjacent:
		return faultf("Square %d does not touch square %d. Give every square of the path, or only the last.", to, p.at)
	case engaged:
		return faultf("%s must stop in square %d, where it meets British troops in the open.", unit, p.at)
	case riverTooLate:
		return faultf("Square %d is a river with no drift. Entering it takes a whole move, so it must be the only step.", to)
	default:
		return faultf("%s has used %d of its %d movement points on reaching square %d, and the step to %d costs %d.",
			unit, p.spent(), g.allowance, p.at, to, g.distance(p.at, to))
	}
}

// nearest picks the route that ends closest to a goal.
func (g ground) nearest(routes []route, goal Square) route {
	return slices.MinFunc(routes, func(a, b route) int { return g.distance(a.end.at, goal) - g.distance(b.end.at, goal) })
}

func destinations(routes []route) []Square {
	squares := make([]Square, len(routes))
	for i, r := range routes {
		squares[i] = r.end.at
	}
	return squares
}

func moveOrder(unit string, path []Square) string {
	order := "MOVE " + unit
	for _, sq := range path {
		order += fmt.Sprintf(" %d", sq)
	}
	return order
}
