package dipmap

import (
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

const legendColumns, legendRow = 7, 48

// entry is a sample of a mark, drawn about the origin, and what it means.
type entry struct {
	meaning string
	draw    func(canvas.Canvas)
}

// The samples belong to nobody, so that none is taken for a power's.
func legend() []entry {
	sample := func(p piece) func(canvas.Canvas) {
		return func(c canvas.Canvas) {
			c = c.Frame(canvas.Point{}, 0.74)
			p.drawBackdrop(c)
			p.draw(c)
		}
	}
	order := func(s stroke, failed bool, from, to, scale float64) func(canvas.Canvas) {
		return func(c canvas.Canvas) {
			c = c.Frame(canvas.Point{}, scale)
			l := line{stroke: s, failed: failed, path: canvas.Line(from, 0, to, 0)}
			l.drawShaft(c)
			l.drawEnd(c)
		}
	}
	fleet := diplomacy.Unit{Kind: diplomacy.Fleet}
	return []entry{
		{"Army", sample(piece{})},
		{"Supply centre", func(c canvas.Canvas) { drawCentre(c, canvas.Point{}, 0) }},
		{"Move", order(march, false, -26, 30, 1)},
		{"Support move", order(supportToMove, false, -26, 22, 1)},
		{"By convoy", order(voyage, false, -29, 35, 0.9)},
		{"Dislodged", sample(piece{dislodged: true})},
		{"Built", sample(piece{built: true})},

		{"Fleet", sample(piece{Unit: fleet})},
		{"Impassable", func(c canvas.Canvas) {
			swatch := canvas.XYWH(0, 0, 38, 26).Rounded(5).Closed()
			c = c.Frame(canvas.Pt(-19, -13), 1)
			drawImpassable(c, swatch)
			c.Stroke(pen(sepia, 1.4), swatch)
		}},
		{"Failed or cut", order(march, true, -26, 28, 1)},
		{"Support hold", order(supportToHold, false, -42, 20, 0.65)},
		{"Convoying", sample(piece{Unit: fleet, convoying: true})},
		{"Retreat", order(retreat, false, -26, 30, 1)},
		{"Disbanded", sample(piece{struck: true})},
	}
}

func drawLegend(sheet canvas.Canvas) {
	const width = boardWidth / legendColumns
	style := canvas.Style{Size: 21, Ink: black}
	for i, e := range legend() {
		column, row := i%legendColumns, i/legendColumns
		c := sheet.Frame(canvas.Pt(float64(margin+column*(width+1)+30), float64(legendTop+row*legendRow+legendRow/2+2)), 1)
		e.draw(c)
		c.Text(style.Fit(e.meaning, width-78), canvas.Pt(38, 0), e.meaning)
	}
}
