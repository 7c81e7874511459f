package mosaic

import (
	"math"
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
)

// graph has the neighbours of each province. Here they are numbered from 0.
type graph [][]int

// edge is a border, with the lower number first.
type edge [2]int

func graphOf(b *board.Board) graph {
	g := make(graph, len(b.Provinces))
	for i, neighbours := range b.Touching()[1:] {
		for _, p := range neighbours {
			g[i] = append(g[i], p.Index()-1)
		}
	}
	return g
}

func (g graph) edges() (all []edge) {
	for a, neighbours := range g {
		for _, b := range neighbours {
			if a < b {
				all = append(all, edge{a, b})
			}
		}
	}
	return all
}

func (g graph) join(a, b int) {
	g[a] = append(g[a], b)
	g[b] = append(g[b], a)
}

// keeping returns the graph with only the edges that suit.
func (g graph) keeping(suits func(edge) bool) graph {
	kept := make(graph, len(g))
	for _, e := range g.edges() {
		if suits(e) {
			kept.join(e[0], e[1])
		}
	}
	return kept
}

// walk lists the provinces that can be reached from one, nearest first, and counts the borders to each. One that cannot has -1.
func (g graph) walk(from int) (order, steps []int) {
	steps = slices.Repeat([]int{-1}, len(g))
	steps[from] = 0
	order = append(make([]int, 0, len(g)), from)
	for i := 0; i < len(order); i++ {
		for _, next := range g[order[i]] {
			if steps[next] < 0 {
				steps[next] = steps[order[i]] + 1
				order = append(order, next)
			}
		}
	}
	return order, steps
}

func (g graph) connected() bool {
	order, _ := g.walk(0)
	return len(order) == len(g)
}

// near reports whether one province is within some borders of another.
func (g graph) near(a, b, borders int) bool {
	return a == b || borders > 0 && slices.ContainsFunc(g[a], func(next int) bool { return g.near(next, b, borders-1) })
}

// unrolled spreads out from one province, and keeps a border only if its two sides are close already. That cuts
// a board which wraps round the world, along the line where the two ways round meet. No border is kept across a
// barrier, which is some provinces that are each joined to one side only.
func (g graph) unrolled(from int, barrier []int) graph {
	const closeEnough = 3
	inner := g.keeping(func(e edge) bool { return !slices.Contains(barrier, e[0]) && !slices.Contains(barrier, e[1]) })
	order, _ := inner.walk(from)
	everyone, _ := g.walk(from)
	flat := make(graph, len(g))
	placed := make([]bool, len(g))
	placed[from] = true
	add := func(a int) {
		first := slices.IndexFunc(g[a], func(b int) bool { return placed[b] })
		if placed[a] || first < 0 {
			return
		}
		placed[a] = true
		// The first border is to whichever neighbour has the most of the others beside it.
		flat.join(a, slices.MaxFunc(g[a], func(b, c int) int { return flat.company(b, g[a], placed) - flat.company(c, g[a], placed) }))
		for range closeEnough {
			for _, b := range g[a] {
				if placed[b] && !slices.Contains(flat[a], b) && flat.near(a, b, closeEnough) {
					flat.join(a, b)
				}
			}
		}
	}
	for _, a := range slices.Concat(order, barrier, everyone, everyone) {
		add(a)
	}
	return flat
}

// company counts those of some provinces that are a placed one's neighbours. For one that is not placed it is -1.
func (g graph) company(a int, among []int, placed []bool) int {
	if !placed[a] {
		return -1
	}
	return g.shared(a, among)
}

// shared counts those of some provinces that are one's neighbours.
func (g graph) shared(a int, among []int) (n int) {
	for _, b := range among {
		if slices.Contains(g[a], b) {
			n++
		}
	}
	return n
}

// path is a shortest way between two provinces.
func (g graph) path(from, to int) []int {
	_, steps := g.walk(to)
	path := []int{from}
	for at := from; at != to; {
		at = g[at][slices.IndexFunc(g[at], func(next int) bool { return steps[next] == steps[at]-1 })]
		path = append(path, at)
	}
	return path
}

// length is how far apart two neighbours should be. A province with many neighbours must be large, as a coin must be to have many round it.
func (g graph) length(a, b int) float64 {
	radius := func(neighbours int) float64 { return 0.5 + 0.16*float64(min(max(neighbours, 5), 14)-6) }
	return radius(len(g[a])) + radius(len(g[b]))
}

// distances gives the length of the shortest way between each two provinces of a connected graph.
func (g graph) distances() [][]float64 {
	all := make([][]float64, len(g))
	var queue []int
	for from := range g {
		way := slices.Repeat([]float64{math.Inf(1)}, len(g))
		way[from] = 0
		queue = append(queue[:0], from)
		for i := 0; i < len(queue); i++ {
			a := queue[i]
			for _, b := range g[a] {
				if length := way[a] + g.length(a, b); length < way[b]-1e-9 {
					way[b] = length
					queue = append(queue, b)
				}
			}
		}
		all[from] = way
	}
	return all
}
