package mosaic

import (
	"math"
	"math/rand/v2"

	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/internal/canvas"
)

// plot is a province while it grows. It is measured in cells.
type plot struct {
	// share is the area that it should have, and sum adds up where its cells are.
	share, area float64
	sum         canvas.Point
	// anchor is where a board's own point puts it.
	anchor canvas.Point
}

// grower passes cells from one province to the next, to give each its share in a compact shape. No step divides a province, or parts two neighbours.
type grower struct {
	*Mosaic
	plots []plot
	// contact has the length of the border between each two provinces, and adjacent whether they should have one.
	contact  [][]int
	adjacent [][]bool
	anchored bool
}

func grow(b *board.Board, g graph, d *drawing) *Mosaic {
	const cell, sweeps = 6, 220
	box := boundsOf(d.at)
	width, height := sheetFor(len(g), box.Height()/box.Width())
	m := newMosaic(width, height, cell)
	m.grown = true
	d.untangle(canvas.XYWH(0, 0, float64(m.cols), float64(m.rows)))
	m.sow(d)
	gr := newGrower(m, b, g, d)
	rng := rand.New(rand.NewPCG(5, 6))
	for sweep := range sweeps {
		// A little chance lets a border creep where every single step would be uphill.
		gr.sweep(sweep, max(0, 1-1.15*float64(sweep)/sweeps), rng)
	}
	gr.widenNecks()
	gr.widenNecks()
	return m
}

// sow gives each province its point and the nearer half of each of its borders' lines, and lets those spread over the sheet.
func (m *Mosaic) sow(d *drawing) {
	seeds := make([]int, len(d.at))
	for i, p := range d.at {
		seeds[i] = int(p.Y)*m.cols + int(p.X)
		for m.cells[seeds[i]] != unclaimed {
			seeds[i] = (seeds[i] + 1) % len(m.cells)
		}
		m.cells[seeds[i]] = Region(i + 1)
	}
	for i, neighbours := range d.flat {
		for _, next := range neighbours {
			m.drawLine(seeds[i], d.at[i].Towards(d.at[next], 0.5), Region(i+1))
		}
	}
	m.flood(len(m.cells))
}

// drawLine goes from a cell towards a point by sides and never by corners, until it meets another region.
func (m *Mosaic) drawLine(from int, to canvas.Point, r Region) {
	col := from % m.cols
	row := from / m.cols
	across := int(to.X) - col
	down := int(to.Y) - row
	length := func(n int) int { return max(n, -n) }
	for x, y := 0, 0; x < length(across) || y < length(down); {
		if (2*x+1)*length(down) < (2*y+1)*length(across) {
			x++
			col += across / length(across)
		} else {
			y++
			row += down / length(down)
		}
		if here := m.region(col, row); here != unclaimed && here != r {
			return
		}
		m.cells[row*m.cols+col] = r
	}
}

func newGrower(m *Mosaic, b *board.Board, g graph, d *drawing) *grower {
	gr := &grower{Mosaic: m, plots: make([]plot, len(g)+1), anchored: d.given}
	total := 0.0
	for range gr.plots {
		gr.contact = append(gr.contact, make([]int, len(gr.plots)))
		gr.adjacent = append(gr.adjacent, make([]bool, len(gr.plots)))
	}
	for i, p := range b.Provinces {
		// Each neighbour needs some length of border, and each coast room for a fleet and a label.
		share := 0.5 + 0.08*float64(len(d.flat[i])) + 0.15*float64(max(0, len(d.flat[i])-7)) + 0.15*float64(len(g[i])-len(d.flat[i])) + 0.4*float64(len(p.Coasts()))
		if p.Centre() {
			share += 0.12
		}
		gr.plots[i+1] = plot{share: share, anchor: d.at[i]}
		total += share
		for _, next := range g[i] {
			gr.adjacent[i+1][next+1] = true
		}
	}
	for i := range gr.plots {
		gr.plots[i].share *= float64(len(m.cells)) / total
	}
	for i, r := range m.cells {
		col := i % m.cols
		row := i / m.cols
		gr.plots[r].area++
		gr.plots[r].sum = gr.plots[r].sum.Add(canvas.Pt(float64(col), float64(row)))
		for _, side := range sides[:2] {
			gr.touch(r, m.region(col+side[0], row+side[1]), 1)
		}
	}
	return gr
}

func (gr *grower) touch(a, b Region, change int) {
	if a != b && b != Edge {
		gr.contact[a][b] += change
		gr.contact[b][a] += change
	}
}

// ring is the steps to the eight cells round one, in order. Those at even places share a side with it.
var ring = [8][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// sweep offers each cell on a border to one of the provinces beside it. It goes in a different direction each time.
func (gr *grower) sweep(number int, heat float64, rng *rand.Rand) {
	for y := range gr.rows {
		for x := range gr.cols {
			col := [2]int{x, gr.cols - 1 - x}[number%2]
			row := [2]int{y, gr.rows - 1 - y}[number/2%2]
			side := sides[(x+2*y+number+number/4)%4]
			taker := gr.region(col+side[0], row+side[1])
			if taker != Edge && taker != gr.cells[row*gr.cols+col] {
				gr.offer(col, row, side, 0.9*heat*rng.ExpFloat64())
			}
		}
	}
}

// offer gives a cell to the province on one side of it, if that costs no more than some allowance.
func (gr *grower) offer(col, row int, side [2]int, allowance float64) {
	taker := gr.region(col+side[0], row+side[1])
	giver := gr.cells[row*gr.cols+col]
	var round [8]Region
	for i, step := range ring {
		round[i] = gr.region(col+step[0], row+step[1])
	}
	if !canSpare(giver, round) {
		return
	}
	at := canvas.Pt(float64(col), float64(row))
	cost := gr.costOfCell(taker, at, round) - gr.costOfCell(giver, at, round)
	for i := 0; i < len(round); i += 2 {
		cost += gr.changeContact(taker, round[i], 1)
		cost += gr.changeContact(giver, round[i], -1)
	}
	if cost > allowance {
		for i := 0; i < len(round); i += 2 {
			gr.touch(taker, round[i], -1)
			gr.touch(giver, round[i], 1)
		}
		return
	}
	gr.cells[row*gr.cols+col] = taker
	gr.plots[taker].area++
	gr.plots[taker].sum = gr.plots[taker].sum.Add(at)
	gr.plots[giver].area--
	gr.plots[giver].sum = gr.plots[giver].sum.Sub(at)
}

// canSpare reports whether a region would still be in one piece without a cell, since its cells round that one make a single run.
func canSpare(r Region, round [8]Region) bool {
	runs := 0
	for i := 0; i < len(round); i += 2 {
		joinsNext := round[i+1] == r && round[(i+2)%len(round)] == r
		if round[i] == r && !joinsNext {
			runs++
		}
	}
	return runs == 1
}

// costOfCell is what it is to a province to have one: more if it is far from its middle or juts out, and less if the province is short of room.
func (gr *grower) costOfCell(r Region, at canvas.Point, round [8]Region) float64 {
	const ofSprawl, ofArea, ofJutting, ofAnchor = 2.2, 7, 0.75, 0.3
	p := &gr.plots[r]
	middle := p.sum.Mul(1 / p.area)
	if gr.anchored {
		middle = middle.Towards(p.anchor, ofAnchor)
	}
	offset := at.Sub(middle)
	cost := ofSprawl*min(dot(offset, offset)/p.share, 2) + ofArea*math.Log(p.area/p.share)
	for _, next := range round {
		if next != r {
			cost += ofJutting
		}
	}
	return cost
}

// widenNecks gives each part of a province that is too thin to be seen the cells beside it, wherever they can be spared.
func (gr *grower) widenNecks() {
	const allowance = 14
	thin := make([]bool, len(gr.cells))
	for i := range gr.cells {
		thin[i] = gr.isThin(i%gr.cols, i/gr.cols)
	}
	for i := range gr.cells {
		col := i % gr.cols
		row := i / gr.cols
		for _, side := range sides {
			taker := gr.region(col+side[0], row+side[1])
			if !thin[i] && taker != Edge && taker != gr.cells[i] && thin[i+side[0]+side[1]*gr.cols] {
				gr.offer(col, row, side, allowance)
			}
		}
	}
}

// isThin reports whether a cell's province has few of the cells round about it.
func (gr *grower) isThin(col, row int) bool {
	const reach, enough = 3, 17
	own := 0
	for y := row - reach; y <= row+reach; y++ {
		for x := col - reach; x <= col+reach; x++ {
			if r := gr.region(x, y); r == gr.region(col, row) || r == Edge {
				own++
			}
		}
	}
	return own < enough
}

// changeContact lengthens or shortens the border between two provinces, and returns what that costs.
func (gr *grower) changeContact(a, b Region, change int) float64 {
	if a == b || b == Edge {
		return 0
	}
	before := gr.costOfContact(a, b)
	gr.touch(a, b, change)
	return gr.costOfContact(a, b) - before
}

// costOfContact is high for neighbours whose border is too short to be seen, and for any others that touch.
func (gr *grower) costOfContact(a, b Region) float64 {
	const ofMeeting, ofWall = 6, 0.3
	shortness := [...]float64{200, 42, 27, 16, 8.5, 3.5, 1, 0}
	length := gr.contact[a][b]
	if gr.adjacent[a][b] {
		return shortness[min(length, len(shortness)-1)]
	}
	return ofMeeting*float64(min(length, 1)) + ofWall*float64(length)
}
