package zulumap

import (
	"math"
	"slices"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

// reach is an unbroken length of river, and its width at each end.
type reach struct {
	line        canvas.Path
	first, last float64
}

func (r reach) outline(extra float64) canvas.Path {
	return canvas.Ribbon(r.line, r.first+extra, r.last+extra)
}

func (l layout) reaches() []reach {
	var all []reach
	for _, river := range l.Rivers {
		runs := l.runs(river.Course)
		for i, run := range runs {
			meets := func(other []zuluwar.Square) bool { return slices.Contains(other, run[0]) }
			rises := !slices.ContainsFunc(runs[:i], meets) && !slices.ContainsFunc(runs[i+1:], meets)
			r := reach{line: l.meander(run, rises, l.outlet(river, run)), first: 9, last: 11}
			if rises && len(run) > 1 {
				r.first = 4
				r.last = min(8+1.5*float64(len(run)), 16)
			}
			all = append(all, r)
		}
	}
	return all
}

// steps is 1 for squares that share a side, 2 for a corner, and otherwise 0.
func (l layout) steps(a, b zuluwar.Square) int {
	ax, ay := l.position(a)
	bx, by := l.position(b)
	across := max(ax-bx, bx-ax)
	down := max(ay-by, by-ay)
	if max(across, down) > 1 {
		return 0
	}
	return across + down
}

// runs divides a course into chains of touching squares. Squares listed out of
// order are joined where they touch, and never across a square without a river.
func (l layout) runs(course []zuluwar.Square) [][]zuluwar.Square {
	var runs [][]zuluwar.Square
	system := map[zuluwar.Square]int{}
	var squares []zuluwar.Square
	for i, sq := range course {
		if _, seen := system[sq]; seen {
			continue
		}
		if i == 0 || l.steps(squares[len(squares)-1], sq) == 0 {
			runs = append(runs, nil)
		}
		last := len(runs) - 1
		runs[last] = append(runs[last], sq)
		system[sq] = last
		squares = append(squares, sq)
	}
	joined := map[zuluwar.Square]bool{}
	for steps := 1; steps <= 2; steps++ {
		for i, a := range squares {
			for _, b := range squares[:i] {
				if l.steps(a, b) != steps || system[a] == system[b] {
					continue
				}
				runs = append(runs, []zuluwar.Square{b, a})
				joined[a] = true
				joined[b] = true
				from := system[a]
				to := system[b]
				for sq := range system {
					if system[sq] == from {
						system[sq] = to
					}
				}
			}
		}
	}
	return slices.DeleteFunc(runs, func(run []zuluwar.Square) bool { return len(run) == 1 && joined[run[0]] })
}

// bend is where every river in a square passes, so that two of them meet.
func (l layout) bend(sq zuluwar.Square) canvas.Point {
	random := jitter(sq, 2)
	return l.cell(sq).Centre().Add(canvas.Pt(10*random(), 4+10*random()))
}

// outlet is the way off the board for a run that ends its river at an edge,
// unless it has joined another river there.
func (l layout) outlet(river zuluwar.River, run []zuluwar.Square) canvas.Point {
	end := run[len(run)-1]
	if len(run) == 1 || end != river.Course[len(river.Course)-1] {
		return canvas.Point{}
	}
	for _, other := range l.Rivers {
		if i := slices.Index(other.Course, end); i >= 0 && i < len(other.Course)-1 {
			return canvas.Point{}
		}
	}
	column, row := l.position(end)
	flow := l.cell(end).Min.Sub(l.cell(run[len(run)-2]).Min)
	var best canvas.Point
	most := -1.0
	for _, way := range canvas.Line(0, 1, 1, 0, -1, 0, 0, -1) {
		if along := way.X*flow.X + way.Y*flow.Y; along > most && l.squareAt(column+int(way.X), row+int(way.Y)) == 0 {
			best = way
			most = along
		}
	}
	return best
}

// meander winds through a run. It crosses between diagonal squares exactly at
// their corner, so that it never seems to run through a third.
func (l layout) meander(run []zuluwar.Square, rises bool, outlet canvas.Point) canvas.Path {
	start := l.bend(run[0])
	if len(run) == 1 {
		return canvas.Line(-54, 14, -36, -6, -16, 8, 0, 0, 18, -10, 38, 6, 54, -8).Placed(start, canvas.Pt(1, 0)).Smooth()
	}
	line := canvas.Path{start}
	if rises {
		line = canvas.Line(46, -6, 24, 6, 0, 0).Placed(start, start.Sub(l.bend(run[1])).Unit())
	}
	swing := 1.0
	flow := func(to canvas.Point, random func() float64) {
		from := line[len(line)-1]
		swing = -swing
		aside := to.Sub(from).Unit().Right().Mul(swing * (9 + 6*random()))
		line = append(line, from.Towards(to, 0.5+0.1*random()).Add(aside), to)
	}
	for i, sq := range run[1:] {
		random := jitter(sq, 3)
		flow(l.cell(run[i]).Centre().Towards(l.cell(sq).Centre(), 0.5), random)
		flow(l.bend(sq), random)
	}
	if end := run[len(run)-1]; outlet != (canvas.Point{}) {
		flow(l.cell(end).Centre().Add(outlet.Mul(side/2+6)), jitter(end, 4))
	}
	return line.Smooth()
}

func drawValleys(c canvas.Canvas, reaches []reach) {
	for _, r := range reaches {
		// Discs, because a ribbon this wide would fold over itself on a bend.
		for i := 0; i < len(r.line); i += 2 {
			width := r.first + (r.last-r.first)*float64(i)/float64(len(r.line))
			c.Fill(valley, canvas.Circle(r.line[i], 11+width*0.8))
		}
	}
}

// drawRivers draws all the banks first, so that waters run together where they meet.
func drawRivers(c canvas.Canvas, reaches []reach) {
	for _, r := range reaches {
		c.Fill(deepWater, r.outline(3.5))
	}
	for _, r := range reaches {
		c.Fill(water, r.outline(0))
	}
}

// flowAt is the direction of the river nearest to a point.
func flowAt(reaches []reach, at canvas.Point) canvas.Point {
	flow := canvas.Pt(1, 0)
	least := math.Inf(1)
	for _, r := range reaches {
		for i := 1; i < len(r.line)-1; i++ {
			if off := math.Hypot(r.line[i].X-at.X, r.line[i].Y-at.Y); off < least {
				flow = r.line[i+1].Sub(r.line[i-1]).Unit()
				least = off
			}
		}
	}
	return flow
}

// drawCrossing is a track through a river.
func drawCrossing(c canvas.Canvas, at, flow canvas.Point) {
	c.Fill(paper, canvas.Line(-7, -17, 7, -17, 7, 17, -7, 17).Placed(at, flow))
	c.Stroke(pen(black, 3),
		canvas.Line(-14, -24, -7, -16, -7, 16, -14, 24).Placed(at, flow),
		canvas.Line(14, -24, 7, -16, 7, 16, 14, 24).Placed(at, flow))
}

// drawRiverNames letters each river beside its clearest step.
func drawRiverNames(c canvas.Canvas, l layout) {
	taken := map[zuluwar.Square]bool{}
	for _, river := range l.Rivers {
		name := canvas.Printable(river.Name)
		if len(river.Course) == 0 || illegible(name) {
			continue
		}
		a, b := l.clearestStep(river.Course, taken)
		if taken[a] || taken[b] {
			continue
		}
		taken[a] = true
		taken[b] = true
		from := l.cell(min(a, b)).Centre()
		to := l.cell(max(a, b)).Centre()
		along := to.Sub(from).Unit()
		room := 1.4 * side
		switch {
		case a == b:
			along = canvas.Pt(1, 0)
			room = side - 16
		case along.X < 0:
			along = along.Mul(-1)
		}
		style := canvas.Style{Face: canvas.Italic, Size: 22, Ink: deepWater, Align: canvas.Centre, Halo: 2, HaloInk: l.ground(a)}
		name = clipped(name, style, room)
		aside := 42.0
		if along.Y == 1 {
			aside = -aside
		}
		c.Slant(style.Fit(name, room), from.Towards(to, 0.5).Add(along.Right().Mul(aside)), along, name)
	}
}

// clearestStep prefers a straight step between squares with nothing else
// written in them. It returns one square twice if no two touch.
func (l layout) clearestStep(course []zuluwar.Square, taken map[zuluwar.Square]bool) (a, b zuluwar.Square) {
	a, b = course[0], course[0]
	least := math.MaxInt
	for i, to := range course[1:] {
		clutter := l.steps(course[i], to)
		if clutter == 0 {
			continue
		}
		for _, sq := range course[i : i+2] {
			if t := l.At(sq); t.Place != "" || t.Drift {
				clutter += 2
			}
			if taken[sq] {
				clutter += 10
			}
		}
		if clutter < least {
			a = course[i]
			b = to
			least = clutter
		}
	}
	return a, b
}
