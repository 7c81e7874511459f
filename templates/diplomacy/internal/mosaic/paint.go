package mosaic

import (
	"math"
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/internal/canvas"
)

// Shapes are a board's outlines. Those of its Provinces are by their Index.
type Shapes struct {
	Provinces         [][]board.Outline
	Impassable, Lakes []board.Outline
}

// Paint fills in the water and then the land, so that a sea's outline need not follow its shores. What no outline covers is impassable.
func Paint(b *board.Board, shapes Shapes) *Mosaic {
	outlines := shapes.Provinces
	const cell, sliver = 2, 3
	var corners []canvas.Point
	for _, corner := range slices.Concat(slices.Concat(slices.Concat(outlines...), shapes.Impassable, shapes.Lakes)...) {
		corners = append(corners, canvas.Point(corner))
	}
	box := boundsOf(corners)
	tallness := min(max(box.Height()/box.Width(), 0.3), 2)
	width := max(usualWidth, math.Sqrt(float64(len(b.Provinces))*leastRoom/tallness))
	m := newMosaic(width, width*tallness, cell)
	sheet := canvas.XYWH(0, 0, float64(m.cols), float64(m.rows))
	fill := func(some []board.Outline, r Region) {
		for _, shape := range some {
			var path canvas.Path
			for _, corner := range shape {
				path = append(path, within(canvas.Point(corner), box, sheet))
			}
			m.fill(path, r)
		}
	}
	fillProvinces := func(seas bool) {
		for _, p := range b.Provinces {
			if p.Sea() == seas {
				fill(outlines[p.Index()], Region(p.Index()))
			}
		}
	}
	fill(shapes.Lakes, Lake)
	fillProvinces(true)
	fill(shapes.Impassable, Shut)
	fillProvinces(false)
	m.flood(sliver)
	for i, r := range m.cells {
		if r == unclaimed {
			m.cells[i] = Shut
		}
	}
	m.rescue(outlines, box, sheet)
	return m
}

// rescue gives a few cells to any province whose outline was too small to get one, or lay under others.
func (m *Mosaic) rescue(outlines [][]board.Outline, box, sheet canvas.Rect) {
	const radius = 8
	present := make([]bool, len(outlines))
	for _, r := range m.cells {
		present[max(r, Shut)] = true
	}
	for i := 1; i < len(outlines); i++ {
		if !present[i] {
			m.fill(canvas.Circle(within(canvas.Point(outlines[i][0][0]), box, sheet.Inset(radius)), radius), Region(i))
		}
	}
}

// fill gives a region the cells whose middles are inside a path, which is measured in cells.
func (m *Mosaic) fill(path canvas.Path, r Region) {
	crossings := map[int][]float64{}
	path = path.Closed()
	for i, to := range path[1:] {
		from := path[i]
		for row := max(0, int(math.Ceil(min(from.Y, to.Y)-0.5))); row < m.rows && float64(row)+0.5 < max(from.Y, to.Y); row++ {
			crossings[row] = append(crossings[row], from.Towards(to, (float64(row)+0.5-from.Y)/(to.Y-from.Y)).X)
		}
	}
	for row, across := range crossings {
		slices.Sort(across)
		for i := 0; i+1 < len(across); i += 2 {
			for col := max(0, int(math.Ceil(across[i]-0.5))); col < m.cols && float64(col)+0.5 < across[i+1]; col++ {
				m.cells[row*m.cols+col] = r
			}
		}
	}
}
