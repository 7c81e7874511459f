package zuluwar

import (
	"cmp"
	"slices"
)

// route is a legal path.
type route struct {
	squares [longestMove]Square
	steps   int
	end     progress
}

func (r *route) path() []Square { return r.squares[:r.steps] }

// risks counts the risky squares that a route passes through.
func (g *ground) risks(r *route) (n int) {
	for _, sq := range r.squares[:r.steps-1] {
		if g.risky(sq) {
			n++
		}
	}
	return n
}

// search keeps the best route so far to each square in reach.
type search struct {
	*ground
	members []unitMove
	// x and y are the party's column and row, and trial is the route being tried.
	x, y  int
	trial route
	// found numbers the routes in best from 1, by their ends in a window centred on the party.
	found [window][window]uint8
	best  [mostRoutes]route
	count uint8
}

const (
	window     = 2*longestMove + 1
	mostRoutes = window * window / 2
)

// search finds the cheapest path to every square in reach. Of paths that cost the
// same it takes the one with least risk, then fewest steps.
func (g *ground) search(p party) (s search) {
	s.ground = g
	s.members = p.members
	s.x, s.y = g.place(p.at)
	s.explore(p.start(), 0, 0, 0)
	return s
}

// explore tries every way on after some steps, which have led so far east and south.
func (s *search) explore(from progress, steps, east, south int) {
	for _, h := range compass {
		east := east + h.east
		south := south + h.south
		cost := h.cost()
		if from.spent+cost > s.allowance || east == 0 && south == 0 || !s.holds(s.x+east, s.y+south) {
			continue
		}
		found := &s.found[longestMove+south][longestMove+east]
		if *found > 0 && s.best[*found-1].end.spent < from.spent+cost {
			continue
		}
		end, obstacle := s.step(s.members, from, s.square(s.x+east, s.y+south), cost)
		if obstacle != noObstacle {
			continue
		}
		s.trial.squares[steps] = end.at
		s.trial.steps = steps + 1
		s.trial.end = end
		if *found == 0 {
			s.count++
			*found = s.count
		} else if !s.better(&s.trial, &s.best[*found-1]) {
			continue
		}
		s.best[*found-1] = s.trial
		if end.spent < s.allowance {
			s.explore(end, steps+1, east, south)
		}
	}
}

// all yields the routes in order of square.
func (s *search) all(yield func(*route) bool) {
	for row := range s.found {
		for _, n := range s.found[row] {
			if n > 0 && !yield(&s.best[n-1]) {
				return
			}
		}
	}
}

// routes lists the best path to every square in reach, in order of square.
func (g *ground) routes(p party) (routes []route) {
	s := g.search(p)
	for r := range s.all {
		routes = append(routes, *r)
	}
	return routes
}

func (g *ground) better(a, b *route) bool {
	if a.end.spent != b.end.spent {
		return a.end.spent < b.end.spent
	}
	return cmp.Or(g.risks(a)-g.risks(b), a.steps-b.steps) < 0
}

// nearest picks the route that ends closest to a goal.
func (g *ground) nearest(routes []route, goal Square) route {
	return slices.MinFunc(routes, func(a, b route) int { return g.distance(a.end.at, goal) - g.distance(b.end.at, goal) })
}

func destinations(routes []route) []Square {
	squares := make([]Square, len(routes))
	for i, r := range routes {
		squares[i] = r.end.at
	}
	return squares
}
