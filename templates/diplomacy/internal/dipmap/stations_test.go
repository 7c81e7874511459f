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
func drawnShapes(t *testing.T, palette *canvas.Palette, p *diplomacy.Place) map[string][]canvas.Point {
	t.Helper()
	s := europe().stations[p.Index()]
	all := map[string][]canvas.Point{
		"label": footprint(t, palette, s.label, func(c canvas.Canvas) { c.Text(labelStyle(p), canvas.Point{}, labelText(p)) }),
		"unit": footprint(t, palette, s.unit, func(c canvas.Canvas) {
			for _, kind := range []diplomacy.Kind{diplomacy.Army, diplomacy.Fleet} {
				if p.Neighbours(kind) != nil {
					c.Fill(black, silhouette(kind))
				}
				if kind == diplomacy.Fleet && p.Admits(kind) {
					c.Fill(black, sails...)
				}
			}
		}),
	}
	if p.Province().Centre() && p == p.Province() {
		all["centre"] = footprint(t, palette, s.centre, func(c canvas.Canvas) { drawNeutralCentre(c, canvas.Point{}) })
	}
	return all
}

func TestEverythingStandsClearInItsOwnProvince(t *testing.T) {
	plan := painted(t)
	palette := canvas.NewPalette(usual().colours.inks...)
	taken := map[canvas.Point]string{}
	for _, p := range standard.Places {
		for what, pixels := range drawnShapes(t, palette, p) {
			what = fmt.Sprint("the ", what, " of ", p)
			if i := slices.IndexFunc(pixels, func(q canvas.Point) bool { return plan.at(q) != regionOf(p) }); i >= 0 {
				t.Errorf("%s strays into %s", what, name(plan.at(pixels[i])))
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
	plan := painted(t)
	for _, p := range standard.Places {
		s := europe().stations[p.Index()]
		if plan.at(s.aside) != regionOf(p) {
			t.Errorf("a unit dislodged from %s stands in %s", p, name(plan.at(s.aside)))
		}
		for _, other := range standard.Places {
			o := europe().stations[other.Index()]
			if distance(s.aside, o.unit) < 26 {
				t.Errorf("a unit dislodged from %s hides the one in %s", p, other)
			}
			if distance(s.aside, o.label) < 18 || other.Centre() && distance(s.aside, o.centre) < 18 {
				t.Errorf("a unit dislodged from %s hides the label or centre of %s", p, other)
			}
		}
	}
}
