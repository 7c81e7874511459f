package dipmap

import (
	"math"
	"slices"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/diplomacy/internal/mosaic"
	"github.com/induna/induna/templates/internal/canvas"
)

// visibleBorder is the shortest that a player is expected to see, and longestCrossing the widest gap that a line is drawn over.
const visibleBorder, longestCrossing = 9, 110

// leastWall is the shortest false border that needs one. Anything less looks like a corner.
const leastWall = 6

// mend adds walls, crossings and one-way signs. It returns, by each province's Index, the neighbours that are too far away for a crossing.
func (g *geography) mend() (far [][]*diplomacy.Place) {
	touching := g.board.Touching()
	longest := map[[2]region]mosaic.Border{}
	for _, b := range g.borders {
		right := g.province(b.Right)
		left := g.province(b.Left)
		pair := [2]region{min(b.Right, b.Left), max(b.Right, b.Left)}
		switch {
		case right == nil || left == nil:
		case !slices.Contains(touching[right.Index()], left):
			if b.Path.Length() >= leastWall {
				g.walls = append(g.walls, b.Path)
			}
		case b.Path.Length() > longest[pair].Path.Length():
			longest[pair] = b
		}
	}
	far = make([][]*diplomacy.Place, len(touching))
	for _, p := range g.board.Provinces {
		for _, next := range touching[p.Index()] {
			if next.Index() < p.Index() {
				continue
			}
			way := across(longest[[2]region{regionOf(p), regionOf(next)}], regionOf(p))
			if way == nil {
				way = g.shortestWay(p, next)
				if way.Length() > longestCrossing {
					far[p.Index()] = append(far[p.Index()], next)
					far[next.Index()] = append(far[next.Index()], p)
					continue
				}
				g.crossings = append(g.crossings, way)
			}
			g.markOneWay(p, next, way)
		}
	}
	return far
}

// markOneWay is given a way from one province to the other.
func (g *geography) markOneWay(from, to *diplomacy.Place, way canvas.Path) {
	switch {
	case !slices.Contains(to.Borders(), from):
		g.oneWays = append(g.oneWays, way)
	case !slices.Contains(from.Borders(), to):
		g.oneWays = append(g.oneWays, reversed(way))
	}
}

// across is a short line out of a region, over the middle of a border. It is nil if the border is too short to be seen.
func across(b mosaic.Border, from region) canvas.Path {
	const reach = 14
	if b.Path.Length() < visibleBorder {
		return nil
	}
	middle := back(b.Path, b.Path.Length()/2)
	right := back(b.Path, b.Path.Length()/2-4).Sub(middle).Unit().Right().Mul(reach)
	if b.Right == from {
		right = right.Mul(-1)
	}
	return canvas.Path{middle.Sub(right), middle.Add(right)}
}

// shortestWay is a line from a little inside one province to a little inside another.
func (g *geography) shortestWay(from, to *diplomacy.Place) canvas.Path {
	const inside = 9
	way := canvas.Path{{}, {X: g.width, Y: g.height}}
	least := math.Inf(1)
	ends := g.shoreline(to, inside)
	for _, a := range g.shoreline(from, inside) {
		for _, b := range ends {
			if gap := a.Sub(b); gap.X*gap.X+gap.Y*gap.Y < least {
				least = gap.X*gap.X + gap.Y*gap.Y
				way = canvas.Path{a, b}
			}
		}
	}
	return way
}

// shoreline lists points at some depth inside a province's outline.
func (g *geography) shoreline(p *diplomacy.Place, depth float64) (points []canvas.Point) {
	const step = 12
	for _, outline := range g.outlines[regionOf(p)] {
		for len(outline) > 1 {
			var part canvas.Path
			part, outline = outline.Split(step)
			end := part[len(part)-1]
			inner := part[0].Towards(end, 0.5).Add(end.Sub(part[0]).Unit().Right().Mul(depth))
			if encloses(g.outlines[regionOf(p)], inner, depth/2) {
				points = append(points, inner)
			}
		}
	}
	return points
}

// encloses reports whether a point is inside some closed paths, and so are those at a distance on each side of it.
func encloses(outlines []canvas.Path, at canvas.Point, clearance float64) bool {
	for quarter := range 4 {
		p := at.Add(canvas.Polar(clearance, float64(quarter)/4))
		inside := false
		for _, outline := range outlines {
			for i, b := range outline[1:] {
				if a := outline[i]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.Towards(b, (p.Y-a.Y)/(b.Y-a.Y)).X {
					inside = !inside
				}
			}
		}
		if !inside {
			return false
		}
	}
	return true
}
