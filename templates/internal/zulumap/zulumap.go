// Package zulumap draws the map of a Zulu War game as one reader knows it.
//
// It is sized to be read 360 points wide, and tells nothing by hue alone:
// British things are square and Zulu things pointed, and whatever is not really
// there is pale with a broken edge.
package zulumap

import (
	"slices"
	"sync"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

// Draw returns the view's map as a PNG. The same view always gives the same
// bytes. It is safe for concurrent use.
func Draw(v *zuluwar.View) ([]byte, error) { return picture(v).PNG() }

func picture(v *zuluwar.View) canvas.Canvas {
	l := newLayout(v.Scenario.Board)
	sheet := blanks.get(edition{v.Scenario, v.FaceUp()}).Clone()
	drawTurn(sheet.Frame(canvas.Point{}, l.zoom), v)

	c, s := l.boardFrame(sheet), survey(v)
	counters, badges := map[zuluwar.Square][]piece{}, map[zuluwar.Square][]piece{}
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
		drawPlace(c, l, t, t.Square == v.Scenario.Capital)
		for _, p := range slices.Concat(counters[t.Square], badges[t.Square]) {
			p.draw(c, p.box)
		}
	}
	for _, a := range arrows {
		a.drawHead(c)
	}
	// Numbers go on last, so that nothing can hide one.
	for _, t := range l.Squares() {
		c.Text(l.numberStyle(t.Square), l.cell(t.Square).Min.Add(canvas.Pt(6, l.head()/2+1)), t.Square.String())
	}
	return sheet
}

// edition is all that decides the parts of a sheet that never change in a game.
type edition struct {
	scenario *zuluwar.Scenario
	faceUp   bool
}

func (e edition) print() canvas.Canvas {
	l := newLayout(e.scenario.Board)
	sheet := canvas.New(l.width, l.height, palette())
	drawTerrain(l.boardFrame(sheet), l, e.scenario.Capital)
	drawSurround(sheet, l, e.scenario.Name)
	drawLegend(sheet.Frame(canvas.Pt(0, float64(l.height)-legendHeight*l.zoom), l.zoom), e.faceUp)
	return sheet
}

// maxBlanks bounds the cache: a blank takes 1.3 MB for the 1879 map, and 5 MB at most.
const maxBlanks = 12

type blank struct {
	edition edition
	sheet   func() canvas.Canvas
}

// blankCache keeps the sheets used most lately, newest last.
type blankCache struct {
	mu     sync.Mutex
	recent []blank
}

var blanks blankCache

func (c *blankCache) get(e edition) canvas.Canvas {
	c.mu.Lock()
	var found blank
	if i := slices.IndexFunc(c.recent, func(b blank) bool { return b.edition == e }); i >= 0 {
		found = c.recent[i]
		c.recent = slices.Delete(c.recent, i, i+1)
	} else {
		found = blank{e, sync.OnceValue(e.print)}
	}
	if c.recent = append(c.recent, found); len(c.recent) > maxBlanks {
		c.recent = slices.Delete(c.recent, 0, 1)
	}
	c.mu.Unlock()
	return found.sheet()
}
