// Package mosaic divides a sheet among a board's provinces, so that neighbours touch wherever a flat map allows.
//
// Paint follows a board's outlines. Grow lays one out from its points or from its graph alone, and grows its
// provinces from those. The same board always gives the same mosaic.
package mosaic

import (
	"math"
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/internal/canvas"
)

// Region is the Index of a province, or one of the parts of a map where no unit can go.
type Region int16

// Shut is impassable land, Lake impassable water, and Edge whatever is off the sheet.
const (
	Shut Region = -iota
	Lake
	Edge
	// unclaimed is for a cell that is in no region yet.
	unclaimed
)

// Mosaic is a sheet in square cells, each of which is in one region.
type Mosaic struct {
	// Cell is the side of one, in the map's units.
	Cell       float64
	cols, rows int
	cells      []Region
	// grown is true if the shapes are Induna's own, and not a board's.
	grown bool
}

// Landmarks are where some provinces are on a real map, by their folded names. They tell which way up a board goes.
type Landmarks map[string]canvas.Point

// Grow returns a mosaic for a board that has no outlines.
func Grow(b *board.Board, landmarks []Landmarks) *Mosaic {
	g := graphOf(b)
	d := drawingFromPoints(b, g)
	if d == nil {
		d = layOut(g)
		d.orient(b, landmarks)
	}
	return grow(b, g, d)
}

// These are in the map's units. A map keeps to the usual width if it can, and grows downwards, since that is how a phone shows it.
const (
	usualWidth = 1400
	// leastRoom is what a province needs on average, and mostRoom what it has any use for.
	leastRoom, mostRoom = 12500, 40000
)

// sheetFor gives the size of a map of some provinces, whose own shape has a ratio of height to width.
func sheetFor(provinces int, tallness float64) (width, height float64) {
	const mostStretch, leastHeight, tallest = 1.9, 600, 1.5
	tallness = min(max(tallness, 0.35), tallest)
	n := float64(provinces)
	area := min(max(usualWidth*usualWidth*tallness, n*leastRoom), n*mostRoom)
	width = max(usualWidth, math.Sqrt(area/min(tallness*mostStretch, tallest)))
	return width, max(leastHeight, area/width)
}

func newMosaic(width, height, cell float64) *Mosaic {
	m := &Mosaic{Cell: cell, cols: int(math.Round(width / cell)), rows: int(math.Round(height / cell))}
	m.cells = slices.Repeat([]Region{unclaimed}, m.cols*m.rows)
	return m
}

// Size is that of the sheet.
func (m *Mosaic) Size() (width, height float64) {
	return float64(m.cols) * m.Cell, float64(m.rows) * m.Cell
}

func (m *Mosaic) region(col, row int) Region {
	if col < 0 || row < 0 || col >= m.cols || row >= m.rows {
		return Edge
	}
	return m.cells[row*m.cols+col]
}

// At returns the region that a point is in.
func (m *Mosaic) At(p canvas.Point) Region {
	return m.region(int(math.Floor(p.X/m.Cell)), int(math.Floor(p.Y/m.Cell)))
}

// sides are the steps to the four cells that share one with a cell.
var sides = [4][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// flood lets every region spread into the unclaimed cells beside it, for up to some steps.
func (m *Mosaic) flood(steps int) {
	var front []int
	for i, r := range m.cells {
		if r != unclaimed {
			front = append(front, i)
		}
	}
	for ; steps > 0 && front != nil; steps-- {
		var beyond []int
		for _, i := range front {
			for _, side := range sides {
				col := i%m.cols + side[0]
				row := i/m.cols + side[1]
				if m.region(col, row) == unclaimed {
					m.cells[row*m.cols+col] = m.cells[i]
					beyond = append(beyond, row*m.cols+col)
				}
			}
		}
		front = beyond
	}
}

func distance(a, b canvas.Point) float64 { return math.Sqrt(dot(a.Sub(b), a.Sub(b))) }

func dot(a, b canvas.Point) float64 { return a.X*b.X + a.Y*b.Y }

func boundsOf(points []canvas.Point) canvas.Rect {
	box := canvas.Rect{Min: points[0], Max: points[0]}
	for _, p := range points {
		box.Min = canvas.Pt(min(box.Min.X, p.X), min(box.Min.Y, p.Y))
		box.Max = canvas.Pt(max(box.Max.X, p.X), max(box.Max.Y, p.Y))
	}
	// Points in a line must still have some breadth.
	return box.Inset(-1e-3 * max(box.Width(), box.Height(), 1e-3))
}

// within moves a point from one rectangle to the same part of another.
func within(p canvas.Point, from, to canvas.Rect) canvas.Point {
	p = p.Sub(from.Min)
	return to.Min.Add(canvas.Pt(p.X*to.Width()/from.Width(), p.Y*to.Height()/from.Height()))
}
