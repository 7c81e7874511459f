package dipmap

import (
	"github.com/induna/induna/templates/internal/canvas"
)

// stroke is a way to draw an order that reaches from one place to another.
type stroke uint8

// Lines are drawn in this order, so that moves lie on top.
const (
	// expected is a move that one's own order aids, but that is another's to make.
	expected stroke = iota
	supportToHold
	supportToMove
	retreat
	voyage
	march
)

const (
	// holdRadius is that of the ring round a unit that is supported where it stands.
	holdRadius = 26
	// aidRadius is that of the ring on an arrow that is supported.
	aidRadius = 6.5
	// neck is how far short of its tip an arrow's shaft stops.
	neck = 13
)

// line is an order as it is shown.
type line struct {
	stroke stroke
	ink    canvas.Ink
	// path ends at the tip of an arrow or the middle of a ring.
	path   canvas.Path
	failed bool
}

func (l line) end() canvas.Point { return l.path[len(l.path)-1] }

func (l line) arrow() (shaft, head canvas.Path) {
	if l.failed {
		return trimmed(l.path, 0, 6), nil
	}
	return canvas.Arrow(l.path, canvas.Line(0, 0, -19, 9.5, -15, 0, -19, -9.5), neck)
}

// cased draws in a power's livery between dark edges, which show on any ground.
func (l line) cased(c canvas.Canvas, path canvas.Path, width float64, dashes ...float64) {
	c.Stroke(pen(black, width+2.4, dashes...), path)
	c.Stroke(pen(l.ink, width, dashes...), path)
}

func (l line) drawShaft(c canvas.Canvas) {
	shaft, _ := l.arrow()
	width := 4.6
	if l.failed {
		width = 2.6
	}
	switch l.stroke {
	case expected:
		c.Stroke(pen(sepia, 1.6), l.path)
		return
	case supportToHold:
		l.cased(c, trimmed(l.path, 0, holdRadius), 1.8, 6, 7)
		if !l.failed {
			l.cased(c, canvas.Circle(l.end(), holdRadius).Closed(), 1.8)
		}
	case supportToMove:
		l.cased(c, trimmed(l.path, 0, aidRadius), 1.8, 6, 7)
	case retreat:
		l.cased(c, shaft, 4.6, 0.1, 8.5)
	case voyage:
		l.cased(c, wavy(shaft), width-0.8)
	case march:
		l.cased(c, shaft, width)
	}
	// The dot shows where a unit was, once it has gone.
	c.Shape(l.ink, pen(black, 1.3), canvas.Circle(l.path[0], 5))
}

func (l line) drawEnd(c canvas.Canvas) {
	switch {
	case l.stroke == expected:
		_, head := canvas.Arrow(l.path, canvas.Line(-11, 6, 0, 0, -11, -6), neck)
		c.Stroke(pen(sepia, 1.6), head)
	case l.failed && l.stroke == supportToHold:
		drawCross(c, back(l.path, holdRadius+2), 4.5)
	case l.failed && l.stroke == supportToMove:
		drawCross(c, back(l.path, 2*aidRadius), 4.5)
	case l.failed:
		drawCross(c, back(l.path, 6), 6.5)
	case l.stroke == supportToMove:
		c.Fill(white, canvas.Circle(l.end(), aidRadius))
		l.cased(c, canvas.Circle(l.end(), aidRadius).Closed(), 1.8)
	case l.stroke != supportToHold:
		_, head := l.arrow()
		c.Stroke(pen(white, 3.6), head.Closed())
		c.Shape(l.ink, pen(black, 1.4), head)
	}
}

// wavy makes a path ripple, but for its ends.
func wavy(path canvas.Path) canvas.Path {
	const (
		step       = 2.0
		wavelength = 20.0
		height     = 3.2
	)
	total := path.Length()
	wave := canvas.Path{path[0]}
	for gone := step; gone < total; gone += step {
		before := path[0]
		_, path = path.Split(step)
		if len(path) == 0 {
			break
		}
		swell := canvas.Polar(height*min(1, gone/8, (total-gone)/8), gone/wavelength).Y
		wave = append(wave, path[0].Add(path[0].Sub(before).Unit().Right().Mul(swell)))
	}
	return wave
}
