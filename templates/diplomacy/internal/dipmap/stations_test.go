package dipmap

import (
	"fmt"
	"slices"
	"testing"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

// footprint is the pixels of the board that something drawn about a point covers.
func footprint(t *testing.T, palette *canvas.Palette, at canvas.Point, draw func(canvas.Canvas)) (pixels []canvas.Point) {
	t.Helper()
	const size = 64
	c := canvas.New(size, size, palette)
	c.Box(sea, canvas.XYWH(0, 0, size, size))
	draw(c.Frame(canvas.Pt(size/2, size/2), 1))
	for i, index := range decoded(t, c.PNG()).Pix {
		if canvas.Ink(index) != sea {
			pixels = append(pixels, at.Add(canvas.Pt(float64(i%size-size/2), float64(i/size-size/2))))
		}
	}
	return pixels
}

// drawnShapes is what may be drawn in a place, by name. A unit is taken without its white rim.
func drawnShapes(t *testing.T, palette *canvas.Palette, p diplomacy.Place) map[string][]canvas.Point {
	t.Helper()
	s := europe().stations[p]
	all := map[string][]canvas.Point{
		"label": footprint(t, palette, s.label, func(c canvas.Canvas) { c.Text(labelStyle(p), canvas.Point{}, labelText(p)) }),
		"unit": footprint(t, palette, s.unit, func(c canvas.Canvas) {
			for _, kind := range []diplomacy.Kind{diplomacy.Army, diplomacy.Fleet} {
				if p.Neighbours(kind) != nil {
					c.Fill(black, silhouette(kind))
				}
			}
		}),
	}
	if p.Province().Centre() && p == p.Province().Place() {
		all["centre"] = footprint(t, palette, s.centre, func(c canvas.Canvas) { drawCentre(c, canvas.Point{}, 0) })
	}
	return all
}

func TestEverythingStandsClearInItsOwnProvince(t *testing.T) {
	board := painted(t)
	palette := canvas.NewPalette(colours()...)
	taken := map[canvas.Point]string{}
	for _, p := range places() {
		for what, pixels := range drawnShapes(t, palette, p) {
			what = fmt.Sprint("the ", what, " of ", p)
			if i := slices.IndexFunc(pixels, func(q canvas.Point) bool { return board.at(q) != region(p.Province()) }); i >= 0 {
				t.Errorf("%s strays into %s", what, name(board.at(pixels[i])))
			}
			if i := slices.IndexFunc(pixels, func(q canvas.Point) bool { return taken[q] != "" }); i >= 0 {
				t.Errorf("%s overlaps %s", what, taken[pixels[i]])
			}
			for _, q := range pixels {
				taken[q] = what
			}
		}
	}
}

// A small province has no room for two units, so a dislodged one may lean over the border.
func TestADislodgedUnitStandsBesideItsPlace(t *testing.T) {
	board := painted(t)
	for _, p := range places() {
		s := europe().stations[p]
		if board.at(s.aside) != region(p.Province()) {
			t.Errorf("a unit dislodged from %s stands in %s", p, name(board.at(s.aside)))
		}
		for _, other := range places() {
			o := europe().stations[other]
			if distance(s.aside, o.unit) < 26 {
				t.Errorf("a unit dislodged from %s hides the one in %s", p, other)
			}
			if distance(s.aside, o.label) < 18 || distance(s.aside, o.centre) < 18 {
				t.Errorf("a unit dislodged from %s hides the label or centre of %s", p, other)
			}
		}
	}
}
