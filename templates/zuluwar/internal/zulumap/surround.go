package zulumap

import (
	"fmt"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

// turnWidth is kept at the right of the title for the turn.
const turnWidth = 290.0

// drawSurround trims whatever ran off the board, and adds the frame and title.
func drawSurround(sheet canvas.Canvas, l layout, title string) {
	whole := canvas.XYWH(0, 0, float64(l.width), float64(l.height))
	board := canvas.XYWH(l.corner.X, l.corner.Y, l.square*float64(l.Columns), l.square*float64(l.Rows))
	sheet.Border(paper, whole, board)
	sheet.Border(sepia, board.Inset(-2*l.zoom), board)
	sheet.Border(sepia, board.Inset(-9*l.zoom), board.Inset(-5*l.zoom))
	// The paper needs an edge on a white page.
	sheet.Border(gridLine, whole, whole.Inset(2*l.zoom))

	title = canvas.Printable(title)
	if illegible(title) {
		title = "Zulu War"
	}
	const room = sheetWidth - 2*margin - turnWidth
	style := canvas.Style{Face: canvas.SmallCaps, Size: 40, Ink: black}
	write(sheet.Frame(canvas.Point{}, l.zoom), style, canvas.Pt(margin, 40), room, clipped(title, style, 1.4*room))
}

// heading names the turn whose moves and battles are drawn.
func heading(v *zuluwar.View) string {
	if v.Last == nil || v.Last.IsSetUp() {
		return fmt.Sprintf("Turn %d of %d", v.Turn, v.Scenario.Turns)
	}
	return fmt.Sprintf("%s turn %d of %d", spelling.Capitalise(string(v.Last.Side)), v.Last.Turn, v.Scenario.Turns)
}

// caption says whose map it is, and who must write next.
func caption(v *zuluwar.View) string {
	reader := "Public"
	state := "game over"
	task := "move"
	switch v.Role {
	case zuluwar.Zulu:
		reader = "Zulu"
	case zuluwar.British:
		reader = "British"
	case engine.Umpire:
		reader = "Umpire's"
	}
	if v.Question != nil {
		task = "decide"
	}
	switch v.ToMove {
	case zuluwar.Zulu:
		state = "Zulus to " + task
	case zuluwar.British:
		state = "British to " + task
	}
	return reader + " map, " + state
}

func drawTurn(c canvas.Canvas, v *zuluwar.View) {
	const (
		right = sheetWidth - margin
		room  = turnWidth - 14
	)
	write(c, bold(black, 32, canvas.Right), canvas.Pt(right, 25), room, heading(v))
	write(c, canvas.Style{Face: canvas.Italic, Size: 22, Ink: sepia, Align: canvas.Right}, canvas.Pt(right, 56), room, caption(v))
}
