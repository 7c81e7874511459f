package mosaic

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates/internal/canvas"
)

// drawing has a point for each province, and those of the borders that can be drawn flat.
type drawing struct {
	at   []canvas.Point
	flat graph
	// given is true if the points are the board's own.
	given bool
}

// layOut tries a graph whole, and cut open in several ways, and returns the drawing that loses fewest borders.
func layOut(g graph) *drawing {
	rng := rand.New(rand.NewPCG(1, 2))
	best := relaxed(g)
	least := best.faults(g)
	// A board that lies flat has few crossings, and a large one gets fewer tries.
	tries := min(60, 2_000_000/(len(g)*len(g)))
	for try := 0; try < tries && least > len(g)/4; try++ {
		from := rng.IntN(len(g))
		var barrier []int
		if try%3 > 0 {
			order, _ := g.walk(from)
			far := order[len(order)/2:]
			barrier = g.path(far[rng.IntN(len(far))], far[rng.IntN(len(far))])
		}
		flat := g.unrolled(from, barrier)
		if !flat.connected() {
			continue
		}
		d := relaxed(flat).mended(g)
		if faults := d.faults(g); faults < least {
			best = d
			least = faults
		}
	}
	if again := best.mended(g); again.faults(g) < least {
		best = again
	}
	return best.smoothed()
}

// mended lays a drawing out again, with every border that is short in it and none that is long.
func (d *drawing) mended(g graph) *drawing {
	const mostStretched = 2.6
	flat := g.keeping(func(e edge) bool { return distance(d.at[e[0]], d.at[e[1]]) < mostStretched*g.length(e[0], e[1]) })
	if !flat.connected() {
		return d
	}
	again := &drawing{at: slices.Clone(d.at), flat: flat}
	again.relax(flat.distances())
	return again
}

// faults weighs the borders that a drawing leaves out, and those that cross.
func (d *drawing) faults(g graph) int {
	const ofCutting = 4
	edges := d.flat.edges()
	return ofCutting*(len(g.edges())-len(edges)) + len(d.smoothed().crossings(edges))
}

// smoothed moves each province that is ringed by its neighbours to the middle of them. That undoes small tangles, and leaves any fold.
func (d *drawing) smoothed() *drawing {
	const rounds = 12
	var ringed []int
	for a, neighbours := range d.flat {
		hasGap := slices.ContainsFunc(neighbours, func(b int) bool { return d.flat.shared(b, neighbours) < 2 })
		if !hasGap {
			ringed = append(ringed, a)
		}
	}
	smooth := &drawing{at: slices.Clone(d.at), flat: d.flat}
	for range rounds {
		for _, a := range ringed {
			smooth.at[a] = smooth.amongNeighbours(a)
		}
	}
	return smooth
}

// crossings lists the pairs of some edges that cross.
func (d *drawing) crossings(edges []edge) (pairs [][2]edge) {
	for i, e := range edges {
		for _, other := range edges[:i] {
			if d.cross(e, other) {
				pairs = append(pairs, [2]edge{e, other})
			}
		}
	}
	return pairs
}

func (d *drawing) cross(e, other edge) bool {
	if e[0] == other[0] || e[0] == other[1] || e[1] == other[0] || e[1] == other[1] {
		return false
	}
	return d.straddles(e, other) && d.straddles(other, e)
}

// straddles reports whether the ends of one edge are on opposite sides of the line through another.
func (d *drawing) straddles(e, line edge) bool {
	from := d.at[line[0]]
	across := d.at[line[1]].Sub(from).Right()
	return dot(d.at[e[0]].Sub(from), across)*dot(d.at[e[1]].Sub(from), across) < 0
}

// relaxed draws a connected graph so that the distance between any two provinces is about that of the shortest way between them.
// It starts from classical scaling, which finds the two directions in which they are most spread.
func relaxed(g graph) *drawing {
	apart := g.distances()
	across := mainAxis(apart, nil)
	down := mainAxis(apart, across)
	d := &drawing{flat: g}
	for i := range g {
		// The nudge parts two provinces that have just the same neighbours.
		d.at = append(d.at, canvas.Pt(across[i], down[i]).Add(canvas.Polar(0.05, 0.381*float64(i))))
	}
	d.relax(apart)
	return d
}

// mainAxis finds each province's place along one of those directions, by power iteration, at right angles to any other that is given.
func mainAxis(apart [][]float64, other []float64) []float64 {
	const rounds = 20
	n := len(apart)
	axis := make([]float64, n)
	for i := range axis {
		axis[i] = math.Sin(float64(i*i + len(other)))
	}
	size := 0.0
	for range rounds {
		centre(axis)
		if other != nil {
			share := product(axis, other) / max(product(other, other), 1e-9)
			for i := range axis {
				axis[i] -= share * other[i]
			}
		}
		size = max(math.Sqrt(product(axis, axis)), 1e-9)
		next := make([]float64, n)
		for i, row := range apart {
			for j, s := range row {
				next[i] -= s * s * axis[j]
			}
			next[i] /= 2 * size
		}
		axis = next
	}
	centre(axis)
	for i := range axis {
		axis[i] /= math.Sqrt(size)
	}
	return axis
}

func centre(values []float64) {
	mean := 0.0
	for _, v := range values {
		mean += v / float64(len(values))
	}
	for i := range values {
		values[i] -= mean
	}
}

func product(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// relax is stress majorisation, in which near provinces count for most.
func (d *drawing) relax(apart [][]float64) {
	const rounds = 14
	for range rounds {
		for i, row := range apart {
			var sum canvas.Point
			total := 0.0
			for j, s := range row {
				if s > 0 {
					weight := 1 / (s * s)
					sum = sum.Add(d.at[j].Add(d.at[i].Sub(d.at[j]).Unit().Mul(s)).Mul(weight))
					total += weight
				}
			}
			d.at[i] = sum.Mul(1 / total)
		}
	}
}

// drawingFromPoints puts a province that has none among its neighbours. It returns nil if fewer than half have one.
func drawingFromPoints(b *board.Board, g graph) *drawing {
	const rounds = 100
	d := &drawing{at: make([]canvas.Point, len(g)), flat: g, given: true}
	var known []canvas.Point
	var unknown []int
	for i, p := range b.Provinces {
		if p.Point() == nil {
			unknown = append(unknown, i)
			continue
		}
		d.at[i] = canvas.Point(*p.Point())
		known = append(known, d.at[i])
	}
	if len(unknown) > len(known) {
		return nil
	}
	box := boundsOf(known)
	spacing := math.Sqrt(box.Width() * box.Height() / float64(len(g)))
	for range rounds {
		for _, i := range unknown {
			d.at[i] = d.amongNeighbours(i).Add(canvas.Polar(spacing/5, 0.381*float64(i)))
		}
	}
	// A border that runs more than halfway across the map goes round the back of the world.
	d.flat = g.keeping(func(e edge) bool {
		return distance(d.at[e[0]], d.at[e[1]]) < max(6*spacing, 0.55*max(box.Width(), box.Height()))
	})
	return d
}

func (d *drawing) amongNeighbours(i int) (mean canvas.Point) {
	if len(d.flat[i]) == 0 {
		return d.at[i]
	}
	for _, next := range d.flat[i] {
		mean = mean.Add(d.at[next].Mul(1 / float64(len(d.flat[i]))))
	}
	return mean
}

// orient turns a drawing, and turns it over if need be, to agree with whichever landmarks name most of its provinces.
// With too few, it is stood on end if its map will be a tall one.
func (d *drawing) orient(b *board.Board, landmarks []Landmarks) {
	const enough = 4
	var drawn, given []canvas.Point
	for _, marks := range landmarks {
		var here, there []canvas.Point
		for i, p := range b.Provinces {
			if mark, known := marks[spelling.Fold(p.Name())]; known {
				here = append(here, d.at[i])
				there = append(there, mark)
			}
		}
		if len(here) > len(drawn) {
			drawn = here
			given = there
		}
	}
	turn := func(p canvas.Point) canvas.Point { return p }
	if len(drawn) >= enough {
		turn = bestTurn(drawn, given)
	} else if len(d.at)*leastRoom > usualWidth*usualWidth {
		turn = canvas.Point.Right
	}
	for i, p := range d.at {
		d.at[i] = turn(p)
	}
}

// bestTurn finds the rotation, with or without a reflection, that best fits some points to others.
func bestTurn(from, to []canvas.Point) func(canvas.Point) canvas.Point {
	fromMiddle := middleOf(from)
	toMiddle := middleOf(to)
	fit := func(mirror float64) (east canvas.Point) {
		for i := range from {
			a := from[i].Sub(fromMiddle)
			a.Y *= mirror
			b := to[i].Sub(toMiddle)
			east = east.Add(canvas.Pt(dot(a, b), dot(a.Right(), b)))
		}
		return east
	}
	mirror := 1.0
	if dot(fit(-1), fit(-1)) > dot(fit(1), fit(1)) {
		mirror = -1
	}
	east := fit(mirror).Add(canvas.Pt(1e-9, 0)).Unit()
	return func(p canvas.Point) canvas.Point { return east.Mul(p.X).Add(east.Right().Mul(mirror * p.Y)) }
}

func middleOf(points []canvas.Point) (middle canvas.Point) {
	for _, p := range points {
		middle = middle.Add(p.Mul(1 / float64(len(points))))
	}
	return middle
}
