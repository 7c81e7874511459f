package dipmap

import (
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

const (
	centreRadius = 10
	// unitRadius is about how far a unit reaches from its station.
	unitRadius = 21
	// asideScale is the size of a unit that has lost its place.
	asideScale = 0.82
)

// tagSize is that of the letters on a unit.
const tagSize = 18

// centreWidth is that of the mark on a supply centre, which is round unless it must hold several letters.
func (c *colours) centreWidth() float64 {
	if c.initialsDiffer {
		return 2*centreRadius + 1
	}
	return 33
}

// drawCentre marks a supply centre.
func (c *colours) drawCentre(on canvas.Canvas, at canvas.Point, owner *diplomacy.Power) {
	if owner == nil {
		drawNeutralCentre(on, at)
		return
	}
	style := bold(c.lettering(owner), 15, canvas.Centre)
	mark := canvas.Circle(at, centreRadius-0.2)
	letters := string([]rune(c.tag(owner))[:1])
	if !c.initialsDiffer {
		letters = c.tag(owner)
		mark = canvas.Around(at, c.centreWidth()-1, 18).Rounded(8)
	}
	on.Shape(liveryOf(owner), pen(sepia, 1.4), mark)
	on.Text(style.Fit(letters, c.centreWidth()-6), at, letters)
}

func drawNeutralCentre(on canvas.Canvas, at canvas.Point) {
	on.Fill(sepia, canvas.Circle(at, centreRadius+0.6))
	on.Fill(paper, canvas.Circle(at, centreRadius-1.4))
	on.Fill(sepia, canvas.Circle(at, 4))
}

// drawHiddenCentre marks one whose owner is out of sight.
func drawHiddenCentre(on canvas.Canvas, at canvas.Point) {
	on.Shape(stone, pen(sepia, 1.4), canvas.Circle(at, centreRadius-0.2))
	on.Text(bold(sepia, 15, canvas.Centre), at, "?")
}

// silhouette is a shield for an army and a hull for a fleet. Neither ever bears a letter alone, which could be taken for A or F.
func silhouette(kind diplomacy.Kind) canvas.Path {
	if kind == diplomacy.Fleet {
		return canvas.Line(-22, -3.5, 22, -3.5, 19, 7, 14, 13.5, -14, 13.5, -19, 7)
	}
	return canvas.Line(-14.5, -14, -7, -14.3, 0, -16.5, 7, -14.3, 14.5, -14, 14.5, 1, 13, 6.5, 9.5, 11.5, 5, 15, 0, 17.5,
		-5, 15, -9.5, 11.5, -13, 6.5, -14.5, 1)
}

// sails stand on a fleet's hull.
var sails = []canvas.Path{canvas.Line(-1.5, -20, -1.5, -5.5, -12, -5.5), canvas.Line(1.5, -18, 10.5, -5.5, 1.5, -5.5)}

// piece is a unit as it is shown.
type piece struct {
	diplomacy.Unit
	at canvas.Point
	// aside is true of one that stands beside its place.
	aside bool
	// A piece is struck if it is, or is to be, taken off the board.
	dislodged, built, struck bool
	// convoying is true of a fleet ordered to convoy, and failed if that came to nothing.
	convoying, failed bool
}

// layer puts a unit that has gone under the others, and one that must retreat over them.
func (p piece) layer() int {
	switch {
	case p.struck:
		return -1
	case p.dislodged:
		return 1
	}
	return 0
}

// drawBackdrop draws the marks that lie under arrows and labels.
func (p piece) drawBackdrop(c canvas.Canvas) {
	if p.built {
		c.Shape(flame, pen(sepia, 1.4), canvas.Star(p.at, 31, 22, 12))
	}
	if p.convoying {
		var ring canvas.Path
		for i := range 73 {
			turns := float64(i) / 72
			ring = append(ring, p.at.Add(canvas.Polar(27+canvas.Polar(2, 9*turns).X, turns)))
		}
		c.Fill(foam, ring)
		c.Stroke(pen(deepWater, 2.6), ring)
	}
}

func (p piece) draw(c canvas.Canvas, inks *colours) {
	scale := 1.0
	if p.aside {
		scale = asideScale
	}
	c = c.Frame(p.at, scale)
	outline := silhouette(p.Kind)
	fill := liveryOf(p.Power)
	edge := black
	letter := inks.lettering(p.Power)
	if p.struck {
		fill = tintOf(p.Power)
		edge = sepia
		letter = black
	}
	if p.dislodged && !p.struck {
		c.Stroke(pen(warningRed, 12), outline.Closed())
	}
	c.Stroke(pen(white, 5), outline.Closed())
	at := canvas.Pt(0, -2)
	room := 26.0
	if p.Kind == diplomacy.Fleet {
		at.Y = 5
		room = 31
		for _, sail := range sails {
			c.Shape(white, pen(edge, 1.8), sail)
		}
	}
	c.Shape(fill, pen(edge, 1.8), outline)
	c.Text(bold(letter, tagSize, canvas.Centre).Fit(inks.tag(p.Power), room), at, inks.tag(p.Power))
	switch {
	case p.struck:
		c.Stroke(pen(warningRed, 2.8), cross(canvas.Point{}, 17)...)
	case p.dislodged:
		badge := canvas.Pt(17, -16)
		c.Shape(warningRed, pen(white, 1.6), canvas.Circle(badge, 10.5))
		c.Text(bold(white, 19, canvas.Centre), badge, "!")
	case p.failed:
		drawCross(c, canvas.Pt(20, -19), 5)
	}
}

func cross(at canvas.Point, reach float64) []canvas.Path {
	rise := canvas.Pt(reach, -reach)
	fall := canvas.Pt(reach, reach)
	return []canvas.Path{{at.Sub(rise), at.Add(rise)}, {at.Sub(fall), at.Add(fall)}}
}

// drawCross marks an order that failed.
func drawCross(c canvas.Canvas, at canvas.Point, reach float64) {
	c.Stroke(pen(white, 0.55*reach+3.6), cross(at, reach)...)
	c.Stroke(pen(warningRed, 0.55*reach+0.6), cross(at, reach)...)
}
