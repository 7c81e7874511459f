package dipmap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/diplomacy/internal/mosaic"
	"github.com/induna/induna/templates/internal/canvas"
)

// drawGround paints the seas and the bare land.
func (g *geography) drawGround(c canvas.Canvas) {
	c.Box(sea, canvas.XYWH(0, 0, g.width, g.height))
	g.drawSeaLines(c)
	for _, p := range g.board.Provinces {
		if !p.Sea() {
			c.Fill(land, g.outlines[regionOf(p)]...)
		}
	}
	drawImpassable(c, g.outlines[mosaic.Shut]...)
	for _, line := range hatch(g.outlines[mosaic.Lake]) {
		c.Stroke(pen(seaLine, 1.2), line)
	}
}

func (g *geography) drawSeaLines(c canvas.Canvas) {
	for _, b := range g.borders {
		if g.wet(b.Right) && g.wet(b.Left) {
			c.Stroke(pen(seaLine, 2), b.Path)
		}
	}
}

func drawImpassable(c canvas.Canvas, outlines ...canvas.Path) {
	c.Fill(stone, outlines...)
	for _, line := range hatch(outlines) {
		c.Stroke(pen(hatching, 1.2), line)
	}
}

// hatch returns diagonal lines across the inside of some closed paths.
func hatch(outlines []canvas.Path) (lines []canvas.Path) {
	const spacing = 14
	farthest := 0.0
	for _, p := range slices.Concat(outlines...) {
		farthest = max(farthest, p.X+p.Y)
	}
	// The odd fraction keeps a line from passing exactly through a corner.
	for sum := 0.2537; sum < farthest; sum += spacing {
		var crossings canvas.Path
		for _, outline := range outlines {
			for i, b := range outline[1:] {
				a := outline[i]
				if from, to := a.X+a.Y-sum, b.X+b.Y-sum; from*to < 0 {
					crossings = append(crossings, a.Towards(b, from/(from-to)))
				}
			}
		}
		slices.SortFunc(crossings, func(a, b canvas.Point) int { return cmp.Compare(a.X, b.X) })
		lines = slices.AppendSeq(lines, slices.Chunk(crossings, 2))
	}
	return lines
}

// groundOf is the colour of a province on a chart.
func (c Chart) groundOf(p *diplomacy.Place) canvas.Ink {
	switch unseen := c.Unseen.Has(p); {
	case unseen && p.Sea():
		return seaMist
	case unseen:
		return mist
	case p.Sea():
		return sea
	}
	return tintOf(c.holder(p))
}

// drawProvinces tints those that are held or unseen, and draws the lines that go over the tints.
func (g *geography) drawProvinces(c canvas.Canvas, chart Chart) {
	for _, p := range g.board.Provinces {
		if ground := chart.groundOf(p); ground != land && ground != sea {
			c.Fill(ground, g.outlines[regionOf(p)]...)
		}
	}
	if chart.Unseen != (board.Set{}) {
		g.drawSeaLines(c)
	}
	for _, b := range g.borders {
		switch {
		case b.Left == mosaic.Edge || g.wet(b.Right) || g.wet(b.Left):
		case b.Left == mosaic.Shut || b.Right == mosaic.Shut || chart.holder(g.province(b.Right)) != chart.holder(g.province(b.Left)):
			c.Stroke(pen(sepia, 2.5), b.Path)
		case chart.Unseen.Has(g.province(b.Right)):
			c.Stroke(pen(sepia, 1.6), b.Path)
		default:
			c.Stroke(pen(landLine, 1.6), b.Path)
		}
	}
	for _, b := range g.borders {
		if g.isShore(b) {
			c.Stroke(pen(deepWater, 1.6), b.Path)
		}
	}
	drawWaterways(c, g.waterways)
	for _, span := range g.bridges {
		drawBridge(c, span[0], span[1])
	}
	drawWalls(c, g.walls)
	for _, path := range g.crossings {
		drawCrossing(c, path)
	}
	for _, path := range g.oneWays {
		drawOneWay(c, path)
	}
}

// drawWalls shows where two provinces touch on the map, and are not neighbours.
func drawWalls(c canvas.Canvas, walls []canvas.Path) {
	for _, wall := range walls {
		c.Stroke(pen(sepia, 10), wall)
	}
	for _, wall := range walls {
		c.Stroke(pen(stone, 6.5), wall)
		c.Stroke(pen(sepia, 2.6, 0.1, 7), wall)
	}
}

// drawCrossing joins two neighbours that do not touch.
func drawCrossing(c canvas.Canvas, path canvas.Path) {
	c.Stroke(pen(white, 6), path)
	c.Stroke(pen(black, 2.4, 3, 5), path)
	for _, end := range []canvas.Point{path[0], path[len(path)-1]} {
		c.Shape(black, pen(white, 1.2), canvas.Circle(end, 4.6))
	}
}

func drawOneWay(c canvas.Canvas, path canvas.Path) {
	shaft, head := canvas.Arrow(path, canvas.Line(0, 0, -11, 7, -11, -7), 8)
	c.Stroke(pen(sepia, 4), shaft)
	c.Fill(sepia, head)
}

// drawWaterways draws every bank before any water, so that channels run together.
func drawWaterways(c canvas.Canvas, all []waterway) {
	for _, w := range all {
		// A bank's round end would close the channel's mouth.
		c.Stroke(pen(deepWater, w.width+3), trimmed(w.path, 2, 2))
	}
	for _, w := range all {
		c.Stroke(pen(sea, w.width), w.path)
	}
}

// drawBridge shows that armies can cross a waterway.
func drawBridge(c canvas.Canvas, from, to canvas.Point) {
	half := to.Sub(from).Mul(0.5)
	middle := from.Add(half)
	c.Fill(paper, canvas.Line(-1, -0.4, 1, -0.4, 1, 0.4, -1, 0.4).Placed(middle, half))
	parapet := canvas.Line(-1.2, 0.7, -0.8, 0.4, 0.8, 0.4, 1.2, 0.7)
	c.Stroke(pen(black, 1.6), parapet.Placed(middle, half), parapet.Placed(middle, half.Mul(-1)))
}

func labelStyle(p *diplomacy.Place) canvas.Style {
	switch {
	case p.IsCoast():
		return canvas.Style{Face: canvas.Italic, Size: 18, Ink: deepWater, Align: canvas.Centre}
	case p.Province().Sea():
		return canvas.Style{Face: canvas.Italic, Size: 21, Ink: deepWater, Align: canvas.Centre}
	}
	return bold(black, 21, canvas.Centre)
}

// convoyMark follows the label of a coast where a fleet can convoy, and signpostMark comes before the names of far neighbours.
const convoyMark, signpostMark = "≈", "↔"

var signpostStyle = canvas.Style{Face: canvas.Plain, Size: 17, Ink: black, Align: canvas.Centre}

func convoysAshore(p *diplomacy.Place) bool { return p.Convoys() && !p.Sea() }

// labelText is a province's abbreviation, or the letters of a coast.
func labelText(p *diplomacy.Place) string {
	text := p.String()
	if convoysAshore(p) {
		return text + convoyMark
	}
	return text[strings.Index(text, "/")+1:]
}

// drawLabels names every place and marks the centres. A rim of the ground's
// colour keeps a name clear of any arrow under it.
func (s *sheet) drawLabels(c canvas.Canvas, chart Chart) {
	write := func(style canvas.Style, in *diplomacy.Place, at canvas.Point, text string) {
		style.Halo = 1.5
		style.HaloInk = chart.groundOf(in.Province())
		c.Text(style, at, text)
	}
	for _, p := range s.board.Centres {
		if at := s.stations[p.Index()].centre; chart.Unseen.Has(p) {
			drawHiddenCentre(c, at)
		} else {
			s.colours.drawCentre(c, at, chart.holder(p))
		}
	}
	for _, p := range s.board.Places {
		write(labelStyle(p), p, s.stations[p.Index()].label, labelText(p))
	}
	for _, post := range s.signposts {
		write(signpostStyle, post.in, post.at, post.text)
	}
}
