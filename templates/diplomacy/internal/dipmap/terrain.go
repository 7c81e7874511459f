package dipmap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

// drawGround paints the seas and the bare land.
func drawGround(c canvas.Canvas, g *geography) {
	c.Box(sea, canvas.XYWH(0, 0, boardWidth, boardHeight))
	for _, b := range g.borders {
		if b.right.wet() && b.left.wet() {
			c.Stroke(pen(seaLine, 2), b.path)
		}
	}
	for _, p := range diplomacy.Provinces() {
		if !p.Sea() {
			c.Fill(land, g.outlines[region(p)]...)
		}
	}
	for _, outline := range g.outlines[shut] {
		drawImpassable(c, outline)
	}
	for _, outline := range g.outlines[lake] {
		c.Stroke(pen(seaLine, 1.2), hatch(outline)...)
	}
}

func drawImpassable(c canvas.Canvas, outline canvas.Path) {
	c.Fill(stone, outline)
	c.Stroke(pen(hatching, 1.2), hatch(outline)...)
}

// hatch returns diagonal lines across a closed path.
func hatch(outline canvas.Path) (lines []canvas.Path) {
	const spacing = 14
	// The quarter keeps a line from passing exactly through a corner.
	for sum := 0.25; sum < sheetWidth+sheetHeight; sum += spacing {
		var crossings canvas.Path
		for i, b := range outline[1:] {
			a := outline[i]
			if from, to := a.X+a.Y-sum, b.X+b.Y-sum; from*to < 0 {
				crossings = append(crossings, a.Towards(b, from/(from-to)))
			}
		}
		slices.SortFunc(crossings, func(a, b canvas.Point) int { return cmp.Compare(a.X, b.X) })
		lines = slices.AppendSeq(lines, slices.Chunk(crossings, 2))
	}
	return lines
}

// drawProvinces tints those that are owned, and draws the lines that go over the tints.
func drawProvinces(c canvas.Canvas, g *geography, owners map[diplomacy.Province]diplomacy.Power) {
	for _, p := range diplomacy.Provinces() {
		if p.Centre() && isPower(owners[p]) {
			c.Fill(tint(owners[p]), g.outlines[region(p)]...)
		}
	}
	for _, b := range g.borders {
		switch {
		case b.left == edge || b.right.wet() || b.left.wet():
		case b.left == shut || homeland(b.right) != homeland(b.left):
			c.Stroke(pen(sepia, 2.5), b.path)
		default:
			c.Stroke(pen(landLine, 1.6), b.path)
		}
	}
	for _, b := range g.borders {
		if b.coast() {
			c.Stroke(pen(deepWater, 1.6), b.path)
		}
	}
	drawWaterways(c, g.waterways)
	for _, span := range g.bridges {
		drawBridge(c, span[0], span[1])
	}
}

// homeland is the power whose country a region is part of at the start, if any.
func homeland(r region) diplomacy.Power {
	p, ok := r.province()
	if !ok {
		return 0
	}
	switch p.String() {
	case "Boh", "Gal", "Tyr":
		return diplomacy.Austria
	case "Cly", "Wal", "Yor":
		return diplomacy.England
	case "Bur", "Gas", "Pic":
		return diplomacy.France
	case "Pru", "Ruh", "Sil":
		return diplomacy.Germany
	case "Apu", "Pie", "Tus":
		return diplomacy.Italy
	case "Fin", "Lvn", "Ukr":
		return diplomacy.Russia
	case "Arm", "Syr":
		return diplomacy.Turkey
	}
	return p.Home()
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

func labelStyle(p diplomacy.Place) canvas.Style {
	switch {
	case p != p.Province().Place():
		return canvas.Style{Face: canvas.Italic, Size: 18, Ink: deepWater, Align: canvas.Centre}
	case p.Province().Sea():
		return canvas.Style{Face: canvas.Italic, Size: 21, Ink: deepWater, Align: canvas.Centre}
	}
	return bold(black, 21, canvas.Centre)
}

// labelText is a province's abbreviation, or the two letters of a coast.
func labelText(p diplomacy.Place) string {
	text := p.String()
	return text[strings.Index(text, "/")+1:]
}

// drawLabels names every place and marks the centres. A rim of the ground's
// colour keeps a name clear of any arrow under it.
func drawLabels(c canvas.Canvas, g *geography, owners map[diplomacy.Province]diplomacy.Power) {
	for _, p := range diplomacy.Provinces() {
		ground := land
		if p.Sea() {
			ground = sea
		} else if p.Centre() {
			ground = tint(owners[p])
			drawCentre(c, g.stations[p.Place()].centre, owners[p])
		}
		for _, place := range append(p.Coasts(), p.Place()) {
			style := labelStyle(place)
			style.Halo = 1.5
			style.HaloInk = ground
			c.Text(style, g.stations[place].label, labelText(place))
		}
	}
}
