package mosaic

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/templates/internal/canvas"
)

// untangler moves one province at a time, to wherever its borders cross fewest others and it has most room.
type untangler struct {
	*drawing
	sheet canvas.Rect
	// spacing is how far apart neighbours would be if all were spread evenly.
	spacing float64
	edges   []edge
	// start has the points as they were at first.
	start []canvas.Point

	// These are what lies near the province that is being moved.
	nearEdges     []edge
	nearProvinces []int
}

// untangle fits a drawing to a sheet, and takes out the borders that still cross after it has been improved.
func (d *drawing) untangle(sheet canvas.Rect) {
	const passes, tries = 90, 8
	spacing := math.Sqrt(sheet.Width() * sheet.Height() / float64(len(d.at)))
	u := &untangler{drawing: d, sheet: sheet.Inset(spacing / 4), spacing: spacing, edges: d.flat.edges()}
	box := boundsOf(d.at)
	for i, p := range d.at {
		d.at[i] = within(p, box, sheet.Inset(spacing/2))
	}
	u.start = slices.Clone(d.at)
	rng := rand.New(rand.NewPCG(3, 4))
	// A dense graph could not lie flat anyway, and would take long.
	for pass := range min(passes, 250_000/len(u.edges)) {
		if pass == 2*passes/3 {
			u.dropCrossings()
		}
		for i := range d.at {
			u.improve(i, tries, rng)
		}
	}
	u.dropCrossings()
	d.restore(u.edges)
}

func (u *untangler) improve(i, tries int, rng *rand.Rand) {
	reach := 2 * u.spacing
	for _, next := range u.flat[i] {
		reach = max(reach, distance(u.at[i], u.at[next])+u.spacing)
	}
	u.gather(i, reach)
	best := u.at[i]
	least := u.cost(i, math.Inf(1))
	for try := range tries {
		u.at[i] = best.Add(canvas.Polar(u.spacing*math.Pow(rng.Float64(), 2)*1.5, rng.Float64()))
		if try == 0 {
			u.at[i] = u.amongNeighbours(i)
		}
		if !u.sheet.Contains(u.at[i]) {
			continue
		}
		if cost := u.cost(i, least); cost < least {
			least = cost
			best = u.at[i]
		}
	}
	u.at[i] = best
}

func (u *untangler) gather(i int, reach float64) {
	u.nearEdges = u.nearEdges[:0]
	u.nearProvinces = u.nearProvinces[:0]
	for _, e := range u.edges {
		if e[0] != i && e[1] != i && squaredGap(u.at[i], u.at[e[0]], u.at[e[1]]) < reach*reach {
			u.nearEdges = append(u.nearEdges, e)
		}
	}
	for j, p := range u.at {
		if offset := p.Sub(u.at[i]); j != i && dot(offset, offset) < reach*reach {
			u.nearProvinces = append(u.nearProvinces, j)
		}
	}
}

// cost is that of a province's place. It may stop counting once it has passed a limit.
func (u *untangler) cost(i int, limit float64) (cost float64) {
	const crossing, ofLength, ofCrowding, ofGrazing, ofStraying = 14, 0.3, 0.8, 0.05, 1.2
	unit := u.spacing * u.spacing
	at := u.at[i]
	// A border that nearly touches a province is bad, but never worse than one that crosses.
	grazing := func(p, from, to canvas.Point) float64 {
		return min(ofGrazing*unit/(squaredGap(p, from, to)+1e-9), crossing/2)
	}
	if strayed := at.Sub(u.start[i]); u.given {
		cost += ofStraying * dot(strayed, strayed) / unit
	}
	for _, j := range u.nearProvinces {
		apart := at.Sub(u.at[j])
		cost += min(ofCrowding*unit/(dot(apart, apart)+1e-9), 3*crossing)
	}
	for _, e := range u.nearEdges {
		cost += grazing(at, u.at[e[0]], u.at[e[1]])
	}
	for _, next := range u.flat[i] {
		if cost > limit {
			break
		}
		length := at.Sub(u.at[next])
		cost += ofLength * dot(length, length) / unit / u.flat.length(i, next)
		for _, e := range u.nearEdges {
			if u.cross(edge{i, next}, e) {
				cost += crossing
			}
		}
		for _, j := range u.nearProvinces {
			if j != next {
				cost += grazing(u.at[j], at, u.at[next])
			}
		}
	}
	return cost
}

// squaredGap is the square of the distance from a point to a line between two others.
func squaredGap(p, from, to canvas.Point) float64 {
	along := to.Sub(from)
	share := dot(p.Sub(from), along) / (dot(along, along) + 1e-9)
	if share < 0 {
		share = 0
	} else if share > 1 {
		share = 1
	}
	gap := p.Sub(from.Add(along.Mul(share)))
	return dot(gap, gap)
}

// dropCrossings takes out the border that crosses most others, or the longest of such, until none does.
func (u *untangler) dropCrossings() {
	edges := u.flat.edges()
	crosses := map[edge][]edge{}
	count := map[edge]float64{}
	for _, pair := range u.crossings(edges) {
		for i, e := range pair {
			crosses[e] = append(crosses[e], pair[1-i])
			count[e]++
		}
	}
	dropped := map[edge]bool{}
	crossed := slices.DeleteFunc(edges, func(e edge) bool { return count[e] == 0 })
	for ; len(crossed) > 0; crossed = slices.DeleteFunc(crossed, func(e edge) bool { return dropped[e] || count[e] == 0 }) {
		weight := func(e edge) float64 { return count[e] + distance(u.at[e[0]], u.at[e[1]])/u.sheet.Width() }
		worst := slices.MaxFunc(crossed, func(a, b edge) int { return int(math.Copysign(1, weight(a)-weight(b))) })
		dropped[worst] = true
		for _, other := range crosses[worst] {
			count[other]--
		}
	}
	u.flat = u.flat.keeping(func(e edge) bool { return !dropped[e] })
}

// restore puts back any of some borders that no longer crosses another.
func (d *drawing) restore(edges []edge) {
	drawn := d.flat.edges()
	for _, e := range edges {
		if !slices.Contains(d.flat[e[0]], e[1]) && !slices.ContainsFunc(drawn, func(other edge) bool { return d.cross(e, other) }) {
			d.flat.join(e[0], e[1])
			drawn = append(drawn, e)
		}
	}
}
