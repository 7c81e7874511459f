package board

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/engine/tomlfile"
)

// Point is a position on a board's map, in any unit. Y grows downwards.
type Point struct{ X, Y float64 }

// Outline is the corners of a shape, in order.
type Outline []Point

func onSheet(coordinate float64) bool { return math.Abs(coordinate) <= 1e6 }

// addDrawing reads the points and outlines, which only the maps use.
func (b *builder) addDrawing(f file) {
	for _, code := range slices.Sorted(maps.Keys(f.Points)) {
		xy := f.Points[code]
		if len(xy) != 2 || !onSheet(xy[0]) || !onSheet(xy[1]) {
			b.fault(tomlfile.Path{"points", code}, "a point is two numbers, across and down, such as [120, 45]")
			continue
		}
		for _, p := range b.provinces(code, "points", code) {
			p.point = &Point{X: xy[0], Y: xy[1]}
		}
	}
	for _, code := range slices.Sorted(maps.Keys(f.Outlines)) {
		for _, p := range b.provinces(code, "outlines", code) {
			p.outlines = b.outlines(f.Outlines[code], "outlines", code)
		}
	}
	if f.Impassable != "" {
		b.Impassable = b.outlines(f.Impassable, "impassable")
	}
	if f.Lakes != "" {
		b.Lakes = b.outlines(f.Lakes, "lakes")
	}
	lacking := slices.DeleteFunc(slices.Clone(b.Provinces), func(p *Place) bool { return p.outlines != nil })
	if len(f.Outlines) > 0 && len(lacking) > 0 && b.mistakes == 0 {
		b.fault(tomlfile.Path{"outlines"}, "if any province has an outline, all must; these have none: %.200s", codesOf(lacking))
	}
}

// outlines reads some with semicolons between, such as "0,0 9,0 9,9; 20,0 29,0 29,9".
func (b *builder) outlines(text string, at ...string) (all []Outline) {
	for part := range strings.SplitSeq(text, ";") {
		var outline Outline
		for corner := range strings.FieldsSeq(part) {
			across, down, _ := strings.Cut(corner, ",")
			x, errX := strconv.ParseFloat(across, 64)
			y, errY := strconv.ParseFloat(down, 64)
			if errX != nil || errY != nil || !onSheet(x) || !onSheet(y) {
				b.fault(at, "%.20q is not a corner of an outline, such as 120,45", corner)
				return nil
			}
			outline = append(outline, Point{X: x, Y: y})
		}
		if len(outline) < 3 {
			b.fault(at, "an outline needs at least three corners")
			return nil
		}
		all = append(all, outline)
	}
	return all
}
