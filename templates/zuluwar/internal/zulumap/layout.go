package zulumap

import (
	"math"
	"math/rand/v2"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

// The board is drawn in units of which a square has side. From the top, a
// square has a head for its number and badges, a body for counters, and a foot
// for its name.
const (
	side = 144.0
	foot = 21.0
)

// The title and the legend are drawn in units of which the sheet has sheetWidth.
const (
	sheetWidth   = 1044.0
	margin       = 18.0
	titleHeight  = 84.0
	legendHeight = 190.0
)

// Bounds on a square, in pixels.
const (
	smallestSquare = 96
	largestSquare  = 252
)

// layout is where everything goes for one board.
type layout struct {
	*zuluwar.Board
	// width, height, corner and square are in pixels.
	width, height int
	corner        canvas.Point
	square        float64
	// zoom is the pixels in one unit of the sheet.
	zoom float64
	// numberSize grows with the columns, since a phone shrinks a wide map more.
	numberSize float64
}

func newLayout(b *zuluwar.Board) layout {
	const inner = sheetWidth - 2*margin
	square := max(smallestSquare, min(inner/b.Columns, largestSquare))
	if square*b.Rows > 2*inner {
		square = min(square, side)
	}
	across := float64(square * b.Columns)
	down := float64(square * b.Rows)
	l := layout{Board: b, square: float64(square), zoom: max(1, across/inner)}
	l.width = int(math.Round(sheetWidth * l.zoom))
	l.height = int(down + math.Round((titleHeight+legendHeight)*l.zoom))
	l.corner = canvas.Pt(math.Round((float64(l.width)-across)/2), math.Round(titleHeight*l.zoom))
	l.numberSize = max(29, min(29*l.zoom*side/l.square, 58))
	return l
}

func (l layout) boardFrame(c canvas.Canvas) canvas.Canvas { return c.Frame(l.corner, l.square/side) }

func (l layout) bounds() canvas.Rect {
	return canvas.XYWH(0, 0, side*float64(l.Columns), side*float64(l.Rows))
}

func (l layout) position(sq zuluwar.Square) (column, row int) {
	return int(sq-1) % l.Columns, int(sq-1) / l.Columns
}

// squareAt returns zero off the board.
func (l layout) squareAt(column, row int) zuluwar.Square {
	if column < 0 || column >= l.Columns || row < 0 || row >= l.Rows {
		return 0
	}
	return zuluwar.Square(row*l.Columns + column + 1)
}

func (l layout) cell(sq zuluwar.Square) canvas.Rect {
	column, row := l.position(sq)
	return canvas.XYWH(side*float64(column), side*float64(row), side, side)
}

func (l layout) head() float64 { return 0.73*l.numberSize + 11 }

func (l layout) numberStyle(sq zuluwar.Square) canvas.Style {
	s := bold(sepia, l.numberSize, canvas.Left)
	s.Halo = 2.5
	s.HaloInk = l.ground(sq)
	return s.Fit(sq.String(), 0.6*side)
}

// numberBox is kept for the square's number alone.
func (l layout) numberBox(sq zuluwar.Square) canvas.Rect {
	at := l.cell(sq).Min
	return canvas.XYWH(at.X, at.Y, l.numberStyle(sq).Width(sq.String())+9, l.head())
}

// foot is where a square's name goes.
func (l layout) foot(sq zuluwar.Square) canvas.Rect {
	r := l.cell(sq)
	r.Min.Y = r.Max.Y - foot - 4
	return r
}

// body takes in the foot if that is empty.
func (l layout) body(sq zuluwar.Square) canvas.Rect {
	r := l.cell(sq).Inset(8)
	r.Min.Y += l.head() - 7
	if t := l.At(sq); t.Place != "" || t.Drift {
		r.Max.Y -= foot - 6
	}
	return r
}

func (l layout) ground(sq zuluwar.Square) canvas.Ink {
	if l.At(sq).Natal {
		return natal
	}
	return veld
}

// jitter is a square's own fixed source of irregularity, from -1 to 1.
func jitter(sq zuluwar.Square, purpose uint64) func() float64 {
	source := rand.NewPCG(uint64(sq)*0x9e3779b97f4a7c15, purpose)
	return func() float64 { return float64(source.Uint64()>>40)/(1<<23) - 1 }
}
