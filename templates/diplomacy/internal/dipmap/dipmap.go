// Package dipmap draws a Diplomacy board as a PNG.
//
// A map is sized to be read 624 points wide, and tells nothing by hue alone: units and centres bear their power's letters,
// and each sort of order has its own shape. It is always true to the board. Two provinces that touch are neighbours unless
// a wall stands between them, and neighbours that do not touch are joined by a crossing or named on signposts.
package dipmap

import (
	"encoding/json"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/internal/canvas"
)

// Chart is everything that a map shows.
type Chart struct {
	Board *board.Board `json:"-"`
	// Title names the phase whose orders are drawn, and Caption, which may be empty, says more.
	Title, Caption string
	// Holders has the power that holds each province, by its Index. It may be short.
	Holders []*diplomacy.Power
	// Unseen has the provinces that fog hides. Nobody's centres but the Reader's are then counted.
	Unseen board.Set
	Reader *diplomacy.Power
	// OwnersUnknown is true if nobody's centres can be counted, as in an old game with gaps.
	OwnersUnknown bool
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

func (c Chart) holder(p *diplomacy.Place) *diplomacy.Power {
	if p.Index() >= len(c.Holders) {
		return nil
	}
	return c.Holders[p.Index()]
}

// Draw returns the chart as a PNG, leaving out whatever names no place.
// The same chart always gives the same bytes. It is safe for concurrent use.
func Draw(c Chart) []byte {
	// The key spells out the whole chart, so that no field can be forgotten in it.
	spelt, _ := json.Marshal(c) // It holds nothing that cannot be.
	s := sheetOf(c.Board)
	return slices.Clone(drawn.Get(chartKey{sheet: s, chart: string(spelt)}, func() []byte { return s.picture(c) }))
}

// Pixels is Draw for a caller that wants the picture itself. It is never cut to the orders.
func Pixels(c Chart) *image.Paletted {
	s := sheetOf(c.Board)
	return s.blank().Pixels(func(on canvas.Canvas) { s.drawChart(on, c) })
}

type chartKey struct {
	sheet *sheet
	chart string
}

var (
	// drawn saves drawing the same picture, of about 60 KB, for every player of a game.
	drawn = canvas.NewCache[chartKey, []byte](8)
	// sheets are by the digest of a board's file. One can take a second or two to lay out.
	sheets = canvas.NewCache[engine.Digest, *sheet](16)
)

// sheet is all of a board's map that no game changes. It serves every copy of the board, so it knows places and powers by their Index.
type sheet struct {
	*geography
	colours *colours
	// blank is the part that lies under the holders' tints.
	blank func() *canvas.Blank
}

func sheetOf(b *board.Board) *sheet {
	return sheets.Get(b.Digest(), func() *sheet {
		s := &sheet{colours: coloursOf(b)}
		s.geography = geographyOf(b, s.colours.centreWidth())
		s.blank = sync.OnceValue(s.drawBlank)
		return s
	})
}

// A map is nearly all of a letter, and these keep the standard one under 100 KB as it is sent. The picture
// has 1.6 pixels to each point that it is shown at, so a single shade between two inks smooths an edge.
const pixelsPerUnit, shades, mixtures = 0.7, 2, 15

func (s *sheet) drawBlank() *canvas.Blank {
	palette := canvas.Smoothing{Shades: shades, Colours: len(s.colours.inks) + mixtures}.Palette(s.colours.inks...)
	whole := s.whole()
	c := canvas.New(pixels(whole.Width()), pixels(whole.Height()), palette).Frame(canvas.Point{}, pixelsPerUnit)
	s.drawGround(boardFrame(c))
	s.drawLegend(c)
	return c.Blank()
}

func pixels(units float64) int { return int(math.Round(units * pixelsPerUnit)) }

func (s *sheet) picture(chart Chart) []byte {
	return s.blank().RenderSmall(func(c canvas.Canvas) { s.drawChart(c, chart) }, farFromOrders(s.geography, chart)...)
}

func (s *sheet) drawChart(whole canvas.Canvas, chart Chart) {
	c := boardFrame(whole)
	shown := newScene(s.geography, chart)
	s.drawProvinces(c, chart)
	for _, p := range shown.pieces {
		p.drawBackdrop(c)
	}
	for _, l := range shown.lines {
		l.drawShaft(c)
	}
	s.drawLabels(c, chart)
	for _, p := range shown.pieces {
		p.draw(c, s.colours)
	}
	for _, l := range shown.lines {
		l.drawEnd(c)
	}
	s.drawSurround(whole, chart)
	s.drawKey(whole, chart)
}
