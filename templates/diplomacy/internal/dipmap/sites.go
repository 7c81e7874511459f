package dipmap

import (
	"image"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/guide"
	"github.com/induna/induna/templates/internal/canvas"
)

// Sites says where things are in a picture of a board.
type Sites struct {
	sheet *sheet
	// corner is the first pixel of the whole map that the picture shows.
	corner image.Point
}

// SitesOf is for the picture that Draw makes of a chart which is not Planned.
func SitesOf(c Chart) Sites { return Sites{sheet: sheetOf(c.Board)} }

// CloseUpSitesOf is for the picture that DrawCloseUp makes.
func CloseUpSitesOf(c Chart) Sites {
	s := sheetOf(c.Board)
	return Sites{sheet: s, corner: s.closeUp(c).Min}
}

func (s Sites) pixel(p canvas.Point) guide.Point {
	return guide.Point{pixels(p.X+margin) - s.corner.X, pixels(p.Y+boardTop) - s.corner.Y}
}

// Province returns a province's outline, with no more detail than a finger needs.
func (s Sites) Province(p *diplomacy.Place) guide.Place {
	const leastStep = 5
	place := guide.Place{Middle: s.pixel(s.sheet.spot(p, false))}
	for _, path := range s.sheet.outlines[regionOf(p)] {
		var outline []guide.Point
		var last canvas.Point
		for i, point := range path {
			if i == 0 || distance(last, point) >= leastStep {
				outline = append(outline, s.pixel(point))
				last = point
			}
		}
		place.Outlines = append(place.Outlines, outline)
	}
	return place
}

// Counter returns the corners of the symbol for a unit in a place. One that is dislodged stands aside.
func (s Sites) Counter(at *diplomacy.Place, dislodged bool) []guide.Point {
	box := canvas.Around(s.sheet.spot(at, dislodged), 2*unitRadius+6, 2*unitRadius+6)
	return []guide.Point{s.pixel(box.Min), s.pixel(box.Max)}
}
