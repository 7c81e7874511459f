package zulumap

import (
	"math"
	"strconv"

	"github.com/induna/induna/templates/internal/canvas"
)

// Symbols that take only a canvas are centred on its origin, at these sizes.
const (
	shieldWidth  = 52.0
	shieldHeight = 92.0
	gunWidth     = 26.0
)

// pointed is the shape of everything Zulu: a shield on its side.
func pointed(r canvas.Rect) canvas.Path {
	point := min(0.32*r.Height(), 11)
	y := r.Centre().Y
	return canvas.Line(r.Min.X, y, r.Min.X+point, r.Min.Y, r.Max.X-point, r.Min.Y,
		r.Max.X, y, r.Max.X-point, r.Max.Y, r.Min.X+point, r.Max.Y)
}

// shieldOutline is the outline of a cowhide war shield.
func shieldOutline() canvas.Path {
	const steps = 24
	outline := make(canvas.Path, steps)
	for i := range outline {
		p := canvas.Polar(1, float64(i)/steps)
		outline[i] = canvas.Pt(math.Copysign(23*(1-p.Y*p.Y*math.Abs(p.Y)*0.35)*math.Abs(p.X), p.X), 39*p.Y)
	}
	return outline
}

func drawShield(c canvas.Canvas) {
	c.Stroke(pen(black, 4), canvas.Line(0, -43, 0, 44))
	c.Fill(black, canvas.Circle(canvas.Pt(0, -42), 4))
	outline := shieldOutline()
	c.Fill(black, outline.Placed(canvas.Point{}, canvas.Pt(1.07, 0)))
	c.Shape(black, pen(white, 2.5), outline.Placed(canvas.Point{}, canvas.Pt(0.93, 0)))
	var lacing []canvas.Path
	for y := -22.0; y <= 22; y += 8.8 {
		lacing = append(lacing, canvas.Line(-8, y, -3.5, y), canvas.Line(3.5, y, 8, y))
	}
	c.Stroke(pen(white, 3.8), lacing...)
}

// drawSmallShield leans, because an upright one reads as a nought beside a figure.
func drawSmallShield(c canvas.Canvas) {
	lean := canvas.Polar(1, 0.1)
	c.Fill(stone, shieldOutline().Placed(canvas.Point{}, lean.Mul(0.9)))
	c.Stroke(pen(stone, 7), canvas.Line(0, -50, 0, 50).Placed(canvas.Point{}, lean))
}

func drawGhost(c canvas.Canvas) {
	c.Shape(paper, pen(shadow, 3, 6, 7.5), shieldOutline())
	c.Stroke(pen(scrub, 3), canvas.Line(0, -26, 0, 26))
}

func drawCannon(c canvas.Canvas, ink canvas.Ink) {
	c.Fill(ink, canvas.Ribbon(canvas.Line(-6, -3, 11, -8), 6.5, 4))
	c.Stroke(pen(ink, 2.4), canvas.Circle(canvas.Pt(1, 3), 5.5).Closed(), canvas.Line(0, 2, -12, 9))
}

// drawGatling is a ring of barrels seen from the muzzle.
func drawGatling(c canvas.Canvas, ink canvas.Ink) {
	barrels := []canvas.Path{canvas.Circle(canvas.Point{}, 2.4)}
	for i := range 6 {
		barrels = append(barrels, canvas.Circle(canvas.Polar(7, float64(i)/6), 2.9))
	}
	c.Fill(ink, barrels...)
}

// drawTower is a redoubt, with the number on its marker.
func drawTower(c canvas.Canvas, r canvas.Rect, number int) {
	notch := r.Min.Y + 5
	top := r.Min.Y
	x := func(fifths float64) float64 { return r.Min.X + r.Width()*fifths/5 }
	c.Shape(stone, pen(black, 1.6), canvas.Line(
		x(0), r.Max.Y, x(0), top, x(1.6), top, x(1.6), notch, x(3.4), notch, x(3.4), top, x(5), top, x(5), r.Max.Y))
	text := strconv.Itoa(number)
	if number == mixedRedoubts {
		text = "~"
	}
	c.Text(bold(black, min(r.Height()-5, 24), canvas.Centre), canvas.Pt(r.Centre().X, r.Centre().Y+2.5), text)
}

func drawDrift(c canvas.Canvas) {
	c.Shape(water, pen(deepWater, 1.2), canvas.Around(canvas.Point{}, 19, 9).Rounded(1))
	c.Box(white, canvas.Around(canvas.Point{}, 6, 14))
	c.Stroke(pen(black, 2), canvas.Line(-6.5, -8.5, -3, -5, -3, 5, -6.5, 8.5), canvas.Line(6.5, -8.5, 3, -5, 3, 5, 6.5, 8.5))
}

func drawCapital(c canvas.Canvas) {
	c.Shape(white, pen(black, 2), canvas.Circle(canvas.Point{}, 8))
	c.Fill(black, canvas.Circle(canvas.Point{}, 4.2))
}

// drawBurst marks the whole of a square in which a battle was fought.
func drawBurst(c canvas.Canvas, cell canvas.Rect) {
	burst := canvas.Star(canvas.Point{}, 1, 0.72, 16)
	for i, p := range burst {
		// Stretched towards the corners, so that it shows around a full square.
		stretch := math.Pow(max(math.Abs(p.X), math.Abs(p.Y))/math.Hypot(p.X, p.Y), -0.75)
		burst[i] = cell.Centre().Add(p.Mul(stretch * (cell.Width()/2 - 3)))
	}
	c.Shape(flame, pen(maroon, 2), burst)
}

func times(count int) string { return "×" + strconv.Itoa(count) }
