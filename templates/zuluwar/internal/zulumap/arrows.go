package zulumap

import (
	"slices"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

type moveKind int

const (
	march moveKind = iota
	impiMove
	dummyMove
	britishWithdrawal
	zuluWithdrawal
)

// move is two or more squares, in the order that they were passed through.
type move struct {
	kind    moveKind
	squares []zuluwar.Square
}

// route curves through the squares, and stops short of the pieces in the last.
func (m move) route(l layout, pieces []piece) arrow {
	// Each kind has its own lane to the right of centre, so that an advance and
	// the withdrawal from it both show.
	lane := [...]float64{march: 6, impiMove: 12, dummyMove: -14, britishWithdrawal: 24, zuluWithdrawal: 26}[m.kind]
	last := len(m.squares) - 1
	centre := func(i int) canvas.Point { return l.cell(m.squares[max(0, min(i, last))]).Centre() }
	line := make(canvas.Path, len(m.squares))
	for i := range line {
		way := centre(i + 1).Sub(centre(i - 1))
		aside := way.Unit().Right().Mul(lane)
		// A diagonal keeps close to the corner, clear of the squares on either side.
		if way.X != 0 && way.Y != 0 {
			aside = aside.Mul(0.35)
		}
		line[i] = centre(i).Add(aside)
	}
	line = line.Smooth()
	blocked := func(p canvas.Point) bool {
		return l.numberBox(m.squares[last]).Contains(p) ||
			slices.ContainsFunc(pieces, func(k piece) bool { return k.box.Inset(-1).Contains(p) })
	}
	const stride = 3
	length := line.Length() - 0.75*side
	_, ahead := line.Split(length)
	for len(ahead) > 0 && !blocked(ahead[0]) {
		length += stride
		_, ahead = ahead.Split(stride)
	}
	line, _ = line.Split(length)
	return newArrow(m.kind, line)
}

// arrow is drawn in two parts, since its shaft goes under counters and its head over.
type arrow struct {
	kind        moveKind
	shaft, head canvas.Path
}

// newArrow gives British moves a broad head, and Zulu moves an assegai's barbs.
func newArrow(kind moveKind, line canvas.Path) arrow {
	shape := canvas.Line(0, 0, -24, 15, -24, -15)
	if kind != march && kind != britishWithdrawal {
		shape = canvas.Line(0, 0, -30, 14, -21, 0, -30, -14)
	}
	shaft, head := canvas.Arrow(line, shape, 20)
	return arrow{kind, shaft, head}
}

func (a arrow) ink() canvas.Ink {
	if a.kind == march || a.kind == britishWithdrawal {
		return scarlet
	}
	return black
}

func (a arrow) drawShaft(c canvas.Canvas) {
	switch a.kind {
	case march:
		c.Fill(white, canvas.Ribbon(a.shaft, 10, 15))
		c.Fill(scarlet, canvas.Ribbon(a.shaft, 6, 11))
	case impiMove:
		c.Stroke(pen(white, 10), a.shaft)
		c.Stroke(pen(black, 6), a.shaft)
	case dummyMove:
		c.Stroke(pen(black, 5.5, 0.5, 10), a.shaft)
	case britishWithdrawal, zuluWithdrawal:
		c.Stroke(pen(a.ink(), 13), a.shaft)
		c.Stroke(pen(white, 7, 7, 11), a.shaft)
	}
}

func (a arrow) drawHead(c canvas.Canvas) {
	if a.kind == march || a.kind == impiMove {
		c.Stroke(pen(white, 4), a.head.Closed())
		c.Fill(a.ink(), a.head)
		return
	}
	c.Shape(white, pen(a.ink(), 3), a.head)
}
