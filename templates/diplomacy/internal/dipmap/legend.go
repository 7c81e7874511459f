package dipmap

import (
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

const (
	legendColumns = 7
	legendRow     = 48
)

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
		{"Move", order(march, false, -20, 26, 1)},
		{"Support move", order(supportToMove, false, -20, 18, 1)},
		{"By convoy", order(voyage, false, -26, 32, 0.85)},
		{"Dislodged", sample(piece{dislodged: true})},
		{"Built", sample(piece{built: true})},

		{"Fleet", sample(piece{Unit: fleet})},
		{"Impassable", func(c canvas.Canvas) {
			swatch := canvas.XYWH(0, 0, 38, 26).Rounded(5).Closed()
			c = c.Frame(canvas.Pt(-19, -13), 1)
			drawImpassable(c, swatch)
			c.Stroke(pen(sepia, 1.4), swatch)
		}},
		{"Failed or cut", order(march, true, -20, 24, 1)},
		{"Support hold", order(supportToHold, false, -38, 18, 0.6)},
		{"Convoying", sample(piece{Unit: fleet, convoying: true})},
		{"Retreat", order(retreat, false, -20, 26, 1)},
		{"Disbanded", sample(piece{struck: true})},
	}
}

// drawLegend sets the entries in two rows, in columns as wide as their words need.
func drawLegend(sheet canvas.Canvas) {
	const sampleWidth = 58
	style := canvas.Style{Size: 20, Ink: black}
	entries := legend()
	var widths [legendColumns]float64
	spare := float64(boardWidth)
	for i := range widths {
		widths[i] = sampleWidth + max(style.Width(entries[i].meaning), style.Width(entries[i+legendColumns].meaning))
		spare -= widths[i]
	}
	x := float64(margin)
	for i, width := range widths {
		for row, e := range []entry{entries[i], entries[i+legendColumns]} {
			c := sheet.Frame(canvas.Pt(x+24, legendTop+(float64(row)+0.55)*legendRow), 1)
			e.draw(c)
			c.Text(style, canvas.Pt(sampleWidth-24, 0), e.meaning)
		}
		x += width + spare/(legendColumns-1)
	}
}
