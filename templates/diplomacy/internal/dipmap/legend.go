package dipmap

import (
	"slices"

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
func (s *sheet) legend() []entry {
	sample := func(p piece) func(canvas.Canvas) {
		return func(c canvas.Canvas) {
			c = c.Frame(canvas.Point{}, 0.74)
			p.drawBackdrop(c)
			p.draw(c, s.colours)
		}
	}
	order := func(kind stroke, failed bool, from, to, scale float64) func(canvas.Canvas) {
		return func(c canvas.Canvas) {
			c = c.Frame(canvas.Point{}, scale)
			l := line{stroke: kind, ink: stone, failed: failed, path: canvas.Line(from, 0, to, 0)}
			l.drawShaft(c)
			l.drawEnd(c)
		}
	}
	fleet := diplomacy.Unit{Kind: diplomacy.Fleet}
	return []entry{
		{"Army", sample(piece{})},
		{"Supply centre", func(c canvas.Canvas) { drawNeutralCentre(c, canvas.Point{}) }},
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
func (s *sheet) drawLegend(on canvas.Canvas) {
	const sampleWidth = 58
	style := canvas.Style{Size: 20, Ink: black}
	entries := s.legend()
	var widths [legendColumns]float64
	spare := s.width
	for i := range widths {
		widths[i] = sampleWidth + max(style.Width(entries[i].meaning), style.Width(entries[i+legendColumns].meaning))
		spare -= widths[i]
	}
	x := float64(margin)
	for i, width := range widths {
		for row, e := range []entry{entries[i], entries[i+legendColumns]} {
			c := on.Frame(canvas.Pt(x+24, s.legendTop()+(float64(row)+0.55)*legendRow), 1)
			e.draw(c)
			c.Text(style, canvas.Pt(sampleWidth-24, 0), e.meaning)
		}
		x += width + spare/(legendColumns-1)
	}
	x = margin
	for _, e := range s.rareMarks() {
		c := on.Frame(canvas.Pt(x+24, s.legendTop()+2.55*legendRow), 1)
		e.draw(c)
		c.Text(style, canvas.Pt(sampleWidth-24, 0), e.meaning)
		x += sampleWidth + style.Width(e.meaning) + 28
	}
}

// rareMarks are those that only some boards have. They make a third row.
func (s *sheet) rareMarks() (entries []entry) {
	sample := canvas.Line(-20, 0, 22, 0)
	add := func(needed bool, meaning string, draw func(canvas.Canvas)) {
		if needed {
			entries = append(entries, entry{meaning, draw})
		}
	}
	add(s.walls != nil, "No way across", func(c canvas.Canvas) { drawWalls(c, []canvas.Path{sample}) })
	add(s.crossings != nil, "Neighbours", func(c canvas.Canvas) { drawCrossing(c, sample) })
	add(s.signposts != nil, "A far neighbour", func(c canvas.Canvas) { c.Text(signpostStyle, canvas.Point{}, signpostMark+"Abc") })
	add(s.oneWays != nil, "One way", func(c canvas.Canvas) { drawOneWay(c, canvas.Line(-12, 0, 14, 0)) })
	add(slices.ContainsFunc(s.board.Provinces, convoysAshore), "Fleets can convoy here", func(c canvas.Canvas) {
		c.Text(bold(black, 21, canvas.Centre), canvas.Point{}, convoyMark)
	})
	return entries
}
