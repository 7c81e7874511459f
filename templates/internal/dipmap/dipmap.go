// Package dipmap draws the standard Diplomacy board as a PNG.
package dipmap

import (
	"image/color"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

// Chart is everything that a map shows.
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
	Planned bool
}

// Draw returns the chart as a PNG.
func Draw(c Chart) ([]byte, error) {
	sheet := canvas.New(1400, 100, canvas.NewPalette(color.RGBA{250, 240, 220, 255}, color.RGBA{A: 255}))
	sheet.Text(canvas.Style{Size: 40, Ink: 1}, canvas.Pt(20, 50), canvas.Printable(c.Title))
	return sheet.PNG()
}
