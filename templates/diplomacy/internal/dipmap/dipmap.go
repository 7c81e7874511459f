// Package dipmap draws the standard Diplomacy board as a PNG.
//
// It is sized to be read 624 points wide, and tells nothing by hue alone: units
// and centres bear their power's initial, and each sort of order has its own shape.
package dipmap

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

// Chart is everything that a map shows. It must hold no pointers, since Draw knows a chart by its printed form.
type Chart struct {
	// Title names the phase, and Caption, which may be empty, says what the arrows are.
	Title, Caption string
	// Owners has the supply centres that are not neutral.
	Owners map[diplomacy.Province]diplomacy.Power
	// Units are where they stand now.
	Units []diplomacy.Unit
	// Dislodged units wait to retreat from a province where another stands.
	Dislodged []diplomacy.Unit
	// Orders are those of up to three phases in a row: moves, retreats and builds.
	Orders []diplomacy.Result
	// Planned is true if the orders are not yet played, so that units stand at their origins.
	// They are one power's, so the board is cut to the latitudes that they concern.
	Planned bool
	// Retreats is true if every move among the orders is one.
	Retreats bool
}

// Draw returns the chart as a PNG, leaving out whatever names no place on the
// board. The same chart always gives the same bytes. It is safe for concurrent use.
func Draw(c Chart) []byte {
	// The key spells out the whole chart, so that no field can be forgotten in it.
	key := fmt.Sprintf("%#v", c)
	return slices.Clone(drawn.Get(key, func() []byte { return picture(c) }))
}

// drawn saves drawing the same picture, of about 60 KB, for every player of a game.
var drawn = canvas.NewCache[string, []byte](8)

// A map is nearly all of a letter, and these keep one under 100 KB as it is sent. The picture
// has 1.6 pixels to each point that it is shown at, so a single shade between two inks smooths an edge.
const pixelsPerUnit = 0.7

var smoothing = canvas.Smoothing{Shades: 2, Colours: 48}

// blank is the part of the sheet that lies under the owners' tints.
var blank = sync.OnceValue(func() *canvas.Blank {
	sheet := canvas.New(pixels(sheetWidth), pixels(sheetHeight), smoothing.Palette(colours()...))
	sheet = sheet.Frame(canvas.Point{}, pixelsPerUnit)
	drawGround(boardFrame(sheet), europe())
	drawLegend(sheet)
	return sheet.Blank()
})

func pixels(units float64) int { return int(math.Round(units * pixelsPerUnit)) }

func picture(chart Chart) []byte {
	return blank().RenderSmall(func(sheet canvas.Canvas) { drawChart(sheet, chart) }, farFromOrders(europe(), chart)...)
}

func drawChart(sheet canvas.Canvas, chart Chart) {
	g := europe()
	c := boardFrame(sheet)
	s := newScene(g, chart)
	drawProvinces(c, g, chart.Owners)
	for _, p := range s.pieces {
		p.drawBackdrop(c)
	}
	for _, l := range s.lines {
		l.drawShaft(c)
	}
	drawLabels(c, g, chart.Owners)
	for _, p := range s.pieces {
		p.draw(c)
	}
	for _, l := range s.lines {
		l.drawEnd(c)
	}
	drawSurround(sheet, chart)
	drawKey(sheet, chart.Owners)
}
