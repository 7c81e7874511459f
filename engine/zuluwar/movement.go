package zuluwar

import (
	"slices"
	"strconv"

	"github.com/induna/induna/engine/spelling"
)

// Movement allowances. Rule 6.
const (
	zuluAllowance    = 3
	britishAllowance = 2
	longestMove      = max(zuluAllowance, britishAllowance)
)

// unitMove is the movement of one marker, ibutho or column in this phase. Ruling 2.
type unitMove struct {
	began Square
	spent int
	// engaged is set on entering an enemy's square.
	engaged bool
}

// party is everything that moves together under one order, as it sets out.
type party struct {
	at      Square
	members []unitMove
}

// alone is a party of one that has yet to move.
func alone(sq Square) party { return party{at: sq, members: []unitMove{{began: sq}}} }

// progress is how far a party has come under its order.
type progress struct {
	at Square
	// walked is the cost over clear ground, and spent the most that any member has used in the phase.
	walked, spent int
	engaged       bool
}

func (p party) start() progress {
	start := progress{at: p.at}
	for _, l := range p.members {
		start.spent = max(start.spent, l.spent)
		start.engaged = start.engaged || l.engaged
	}
	return start
}

// ground is the map as one side has to cross it.
type ground struct {
	*Board
	allowance int
	// The enemy is columns or markers. A free choice of path avoids both, but only columns in the
	// open are known to end a move, since a marker may be a dummy. Ruling 6.
	columns britishArmy
	markers []Square
}

func (g *ground) risky(sq Square) bool { return g.columns.at(sq) || slices.Contains(g.markers, sq) }

// obstacle is why a step cannot be taken.
type obstacle int

const (
	noObstacle obstacle = iota
	notAdjacent
	engaged
	riverTooLate
	outOfPoints
)

// wades reports whether entering a square takes a member's whole move: an unforded
// river does, unless the member began on it. Ruling 1.
func (g *ground) wades(l unitMove, to Square) bool {
	return g.unforded(to) && g.squares[to-1].rivers&g.squares[l.began-1].rivers == 0
}

// step moves a party into a neighbouring square, at its cost over clear ground.
func (g *ground) step(members []unitMove, p progress, to Square, cost int) (progress, obstacle) {
	if p.engaged {
		return p, engaged
	}
	spent := p.spent + cost
	if g.unforded(to) {
		for _, l := range members {
			switch {
			case !g.wades(l, to):
			case l.spent+p.walked > 0:
				return p, riverTooLate
			default:
				spent = max(spent, g.allowance)
			}
		}
	}
	if spent > g.allowance {
		return p, outOfPoints
	}
	return progress{at: to, walked: p.walked + cost, spent: spent, engaged: g.columns.inOpenAt(to)}, noObstacle
}

// after is a member's movement once its party has come so far. Only the last step can have been waded.
func (g *ground) after(l unitMove, p progress) unitMove {
	if g.wades(l, p.at) {
		return unitMove{began: l.began, spent: g.allowance, engaged: p.engaged}
	}
	return unitMove{began: l.began, spent: l.spent + p.walked, engaged: p.engaged}
}

// follow checks a unit's ordered path. A lone square is a destination.
func (g *ground) follow(unit string, start party, squares []Square) (route, *fault) {
	if len(squares) > 1 && squares[0] == start.at {
		squares = squares[1:]
	}
	goal := squares[len(squares)-1]
	if len(squares) == 1 && goal == start.at {
		return route{}, faultf("%s is already in square %d. A unit with no order stays where it is.", unit, goal)
	}
	r := route{end: start.start()}
	var why *fault
	for _, to := range squares {
		next := r.end
		obstacle := notAdjacent
		if g.touches(r.end.at, to) {
			next, obstacle = g.step(start.members, r.end, to, g.distance(r.end.at, to))
		}
		if obstacle != noObstacle {
			why = g.explain(obstacle, unit, r.end, to)
			break
		}
		r.squares[r.steps] = to
		r.end = next
		r.steps++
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
	return route{}, why.suggest(moveOrder(unit, nearest.path()))
}

func (g *ground) explain(o obstacle, unit string, p progress, to Square) *fault {
	switch o {
	case notAdjacent:
		return faultf("Square %d does not touch square %d. Give every square of the path, or only the last.", to, p.at)
	case engaged:
		return faultf("%s must stop in square %d, where it meets British troops in the open.", unit, p.at)
	case riverTooLate:
		return faultf("Square %d is a river with no drift. Entering it takes a whole move, so it must be the only step.", to)
	default:
		return faultf("%s has used %d of its %d movement points on reaching square %d, and the step to %d costs %d.",
			unit, p.spent, g.allowance, p.at, to, g.distance(p.at, to))
	}
}

func moveOrder(unit string, path []Square) string {
	order := append(append(make([]byte, 0, 64), "MOVE "...), unit...)
	for _, sq := range path {
		order = strconv.AppendInt(append(order, ' '), int64(sq), 10)
	}
	return string(order)
}
