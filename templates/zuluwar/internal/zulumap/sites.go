package zulumap

import (
	"math"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/guide"
	"github.com/induna/induna/templates/internal/canvas"
)

// Sites says where things are in the picture that Draw makes of a view.
type Sites struct {
	layout    layout
	situation *situation
}

// SitesOf lays a view out as Draw does.
func SitesOf(v *zuluwar.View) Sites {
	return Sites{layout: newLayout(v.Scenario.Board), situation: newSituation(v)}
}

func (s Sites) pixel(p canvas.Point) guide.Point {
	p = p.Mul(s.layout.square / side).Add(s.layout.corner)
	return guide.Point{int(math.Round(p.X)), int(math.Round(p.Y))}
}

// Square returns a square's outline.
func (s Sites) Square(sq zuluwar.Square) guide.Place {
	cell := s.layout.cell(sq)
	first := s.pixel(cell.Min)
	last := s.pixel(cell.Max)
	return guide.Place{Middle: s.pixel(cell.Centre()), Outlines: [][]guide.Point{{first, {last[0], first[1]}, last, {first[0], last[1]}}}}
}

// Counter returns the corners of a unit's counter, or nil if it is summed in a stack.
// The unit is given by its place among its side's columns or impis.
func (s Sites) Counter(side engine.Role, unit int, sq zuluwar.Square) []guide.Point {
	pieces, _ := s.situation.arrange(s.layout, sq)
	for _, p := range pieces {
		if k := p.counter; k != nil && k.stack == 0 && k.unit == unit && k.zulu() == (side == zuluwar.Zulu) {
			return []guide.Point{s.pixel(p.box.Min), s.pixel(p.box.Max)}
		}
	}
	return nil
}
