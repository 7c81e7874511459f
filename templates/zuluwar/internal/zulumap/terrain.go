package zulumap

import (
	"math"
	"strings"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

func drawTerrain(c canvas.Canvas, l layout, capital zuluwar.Square) {
	for _, t := range l.Squares() {
		drawGround(c, l, t)
	}
	border := l.border()
	for _, edge := range border {
		c.Box(borderWash, edge.wash)
	}
	reaches := l.reaches()
	drawValleys(c, reaches)
	for column := 1; column < l.Columns; column++ {
		c.Box(gridLine, canvas.XYWH(side*float64(column)-1, 0, 2, l.bounds().Height()))
	}
	for row := 1; row < l.Rows; row++ {
		c.Box(gridLine, canvas.XYWH(0, side*float64(row)-1, l.bounds().Width(), 2))
	}
	for _, edge := range border {
		c.Stroke(borderPen(), edge.line)
	}
	drawRivers(c, reaches)
	drawCountry(c, l, "NATAL", true)
	drawCountry(c, l, "ZULULAND", false)
	drawRiverNames(c, l)
	for _, t := range l.Squares() {
		switch {
		case t.Drift:
			drawCrossing(c, l.bend(t.Square), flowAt(reaches, l.bend(t.Square)))
		case t.Place != "" && !t.River():
			drawSettlement(c, l.body(t.Square).Centre(), t.Square == capital)
		}
	}
}

// drawGround hatches Natal, and dots Zululand with grass.
func drawGround(c canvas.Canvas, l layout, t zuluwar.Terrain) {
	cell := l.cell(t.Square)
	c.Box(l.ground(t.Square), cell)
	c = c.Frame(cell.Min, 1)
	if t.Natal {
		for y := 6.0; y < side; y += 12 {
			c.Box(natalHatch, canvas.XYWH(0, y-0.75, side, 1.5))
		}
		return
	}
	random := jitter(t.Square, 1)
	for i := range 3 {
		at := canvas.Pt(side/2, side/2+8).Add(canvas.Polar(42+8*random(), float64(i)/3+float64(t.Square)*0.37+0.08*random()))
		c.Frame(at, 1+0.2*random()).Stroke(pen(scrub, 1.5),
			canvas.Line(0, 0, 0, -8), canvas.Line(-3, 0, -6, -6), canvas.Line(3, 0, 6, -6))
	}
}

// frontier is one side of a square of Natal that faces Zululand.
type frontier struct {
	line canvas.Path
	wash canvas.Rect
}

func borderPen() canvas.Pen { return pen(maroon, 4.5, 16, 9.95, 0.1, 9.95) }

func (l layout) border() []frontier {
	const wash = 11
	var edges []frontier
	for _, t := range l.Squares() {
		column, row := l.position(t.Square)
		faces := func(east, south int) bool {
			other := l.squareAt(column+east, row+south)
			return t.Natal && other != 0 && !l.At(other).Natal
		}
		r := l.cell(t.Square)
		x, y := r.Min.X, r.Min.Y
		if faces(0, -1) {
			edges = append(edges, frontier{canvas.Line(x, y, x+side, y), canvas.XYWH(x, y, side, wash)})
		}
		if faces(0, 1) {
			edges = append(edges, frontier{canvas.Line(x, y+side, x+side, y+side), canvas.XYWH(x, y+side-wash, side, wash)})
		}
		if faces(-1, 0) {
			edges = append(edges, frontier{canvas.Line(x, y, x, y+side), canvas.XYWH(x, y, wash, side)})
		}
		if faces(1, 0) {
			edges = append(edges, frontier{canvas.Line(x+side, y, x+side, y+side), canvas.XYWH(x+side-wash, y, wash, side)})
		}
	}
	return edges
}

// drawCountry spreads a name over the longest row of its empty squares, the
// nearest to the middle of the map among equals.
func drawCountry(c canvas.Canvas, l layout, name string, inNatal bool) {
	var best canvas.Rect
	bestScore := 0.0
	run := 0
	for _, t := range l.Squares() {
		if column, _ := l.position(t.Square); column == 0 {
			run = 0
		}
		if t.Natal != inNatal || t.Place != "" || t.River() {
			run = 0
			continue
		}
		run = min(run+1, len(name)/2)
		span := l.cell(t.Square)
		span.Min.X -= side * float64(run-1)
		off := span.Centre().Sub(l.bounds().Centre())
		if score := float64(run) - math.Hypot(off.X, off.Y)/(40*side); score > bestScore {
			best = span
			bestScore = score
		}
	}
	if bestScore == 0 {
		return
	}
	pitch := min((best.Width()-16)/float64(len(name)), side/2)
	if best.Width() >= side/2*float64(len(name)) {
		pitch = side / 2
	}
	style := canvas.Style{Face: canvas.SmallCaps, Size: min(1.25*pitch, 46), Ink: shadow, Align: canvas.Centre, HaloInk: veld}
	if inNatal {
		style.HaloInk = natal
	}
	style.Halo = style.Size / 14
	for i, letter := range name {
		c.Text(style, best.Centre().Add(canvas.Pt(pitch*(float64(i)-float64(len(name)-1)/2), l.head()/4)), string(letter))
	}
}

// drawPlace fills a square's foot. A drift is marked here as well as on its
// river, where counters may hide it.
func drawPlace(c canvas.Canvas, l layout, t zuluwar.Terrain, capital bool) {
	if t.Place == "" && !t.Drift {
		return
	}
	style := canvas.Style{Face: canvas.Italic, Size: 21, Ink: black, Halo: 2.5, HaloInk: l.ground(t.Square)}
	var signs []func(canvas.Canvas)
	name := canvas.Printable(t.Place)
	if illegible(name) {
		name = ""
	}
	if capital {
		signs = append(signs, drawCapital)
		name = strings.ToUpper(name)
		style.Face = canvas.Bold
	}
	if t.Drift {
		signs = append(signs, drawDrift)
	}
	const signWidth = 22
	indent := signWidth * float64(len(signs))
	room := side - 12 - indent
	name = clipped(name, style, room*1.15)
	style = style.Fit(name, room)
	cell := l.cell(t.Square)
	at := canvas.Pt(cell.Centre().X-(style.Width(name)+indent)/2, cell.Max.Y-foot/2-2)
	for i, sign := range signs {
		sign(c.Frame(at.Add(canvas.Pt(signWidth*float64(i)+9, 0)), 1))
	}
	c.Text(style, at.Add(canvas.Pt(indent, 0)), name)
}

// drawSettlement is a ring of huts, which is a double ring for the capital.
func drawSettlement(c canvas.Canvas, at canvas.Point, capital bool) {
	ring := func(radius float64, huts int) {
		for i := range huts {
			c.Fill(sepia, canvas.Circle(at.Add(canvas.Polar(radius, float64(i)/float64(huts))), 2.8))
		}
	}
	if capital {
		c.Shape(paper, pen(sepia, 1.5), canvas.Circle(at, 29))
		ring(22, 16)
	} else {
		c.Shape(paper, pen(sepia, 1.5), canvas.Circle(at, 17))
	}
	ring(10, 7)
}
