// Package zulumap draws the map of a Zulu War game as one reader knows it.
//
// It is sized to be read 360 points wide, and tells nothing by hue alone:
// British things are square and Zulu things pointed, and whatever is not really
// there is pale with a broken edge.
package zulumap

import (
	"image"
	"slices"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

// Draw returns the view's map as a PNG. The same view always gives the same
// bytes. It is safe for concurrent use.
func Draw(v *zuluwar.View) []byte {
	key := blankKey{scenario: v.Scenario, faceUp: v.FaceUp()}
	return blanks.Get(key, key.draw).Render(func(sheet canvas.Canvas) { drawPosition(sheet, v) })
}

// Pixels is Draw for a page among many. Edges take most of a map's bytes, so they have one shade here.
func Pixels(v *zuluwar.View) *image.Paletted {
	key := blankKey{scenario: v.Scenario, faceUp: v.FaceUp(), coarse: true}
	return blanks.Get(key, key.draw).Pixels(func(sheet canvas.Canvas) { drawPosition(sheet, v) })
}

func drawPosition(sheet canvas.Canvas, v *zuluwar.View) {
	l := newLayout(v.Scenario.Board)
	drawTurn(sheet.Frame(canvas.Point{}, l.zoom), v)

	c := l.boardFrame(sheet)
	s := newSituation(v)
	counters := map[zuluwar.Square][]piece{}
	badges := map[zuluwar.Square][]piece{}
	for _, t := range l.Squares() {
		if here := s.squares[t.Square]; here != nil {
			counters[t.Square], badges[t.Square] = s.arrange(l, t.Square)
			if here.battle {
				drawBurst(c, l.cell(t.Square))
			}
		}
	}
	var arrows []arrow
	for _, m := range s.moves {
		end := m.squares[len(m.squares)-1]
		arrows = append(arrows, m.route(l, slices.Concat(counters[end], badges[end])))
	}
	for _, a := range arrows {
		a.drawShaft(c)
	}
	for _, t := range l.Squares() {
		if c.Marked(l.foot(t.Square)) {
			drawPlace(c, l, t, t.Square == v.Scenario.Capital)
		}
		for _, p := range slices.Concat(counters[t.Square], badges[t.Square]) {
			p.draw(c, p.box)
		}
	}
	for _, a := range arrows {
		a.drawHead(c)
	}
	// Nothing may hide a number, so one that has been drawn over goes on again.
	for _, t := range l.Squares() {
		if c.Marked(l.numberBox(t.Square)) {
			drawNumber(c, l, t.Square)
		}
	}
}

func drawNumber(c canvas.Canvas, l layout, sq zuluwar.Square) {
	c.Text(l.numberStyle(sq), l.cell(sq).Min.Add(canvas.Pt(6, l.head()/2+1)), sq.String())
}

// blankKey is all that decides the parts of a sheet that never change in a game.
type blankKey struct {
	scenario       *zuluwar.Scenario
	faceUp, coarse bool
}

func (k blankKey) draw() *canvas.Blank {
	l := newLayout(k.scenario.Board)
	inks := palette
	if k.coarse {
		inks = coarsePalette
	}
	sheet := canvas.New(l.width, l.height, inks())
	drawTerrain(l.boardFrame(sheet), l, k.scenario.Capital)
	drawSurround(sheet, l, k.scenario.Name)
	drawLegend(sheet.Frame(canvas.Pt(0, float64(l.height)-legendHeight*l.zoom), l.zoom), k.faceUp)
	for _, t := range l.Squares() {
		drawPlace(l.boardFrame(sheet), l, t, t.Square == k.scenario.Capital)
		drawNumber(l.boardFrame(sheet), l, t.Square)
	}
	return sheet.Blank()
}

// A blank takes 1.3 MB for the 1879 map, and 5 MB at most.
var blanks = canvas.NewCache[blankKey, *canvas.Blank](12)
