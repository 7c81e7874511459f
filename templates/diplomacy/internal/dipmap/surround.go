package dipmap

import (
	"strconv"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

const (
	boardWidth, boardHeight = 1400, 1240

	margin      = 20
	boardTop    = 80
	keyTop      = boardTop + boardHeight + 12
	legendTop   = keyTop + 54
	sheetWidth  = boardWidth + 2*margin
	sheetHeight = legendTop + 2*legendRow + 14
)

func boardFrame(sheet canvas.Canvas) canvas.Canvas {
	return sheet.Frame(canvas.Pt(margin, boardTop), 1)
}

// drawSurround trims whatever ran off the board, and adds the frame and title.
func drawSurround(sheet canvas.Canvas, chart Chart) {
	board := canvas.XYWH(margin, boardTop, boardWidth, boardHeight)
	whole := canvas.XYWH(0, 0, sheetWidth, sheetHeight)
	sheet.Border(paper, board.Inset(-margin), board)
	sheet.Border(sepia, board.Inset(-2), board)
	sheet.Border(sepia, board.Inset(-9), board.Inset(-5))
	// The paper needs an edge on a white page.
	sheet.Border(landLine, whole, whole.Inset(2))

	const captionWidth = 560
	title := canvas.Printable(chart.Title)
	caption := canvas.Printable(chart.Caption)
	heading := canvas.Style{Face: canvas.SmallCaps, Size: 44, Ink: black}
	sheet.Text(heading.Fit(title, boardWidth-captionWidth-margin), canvas.Pt(margin, 38), title)
	note := canvas.Style{Face: canvas.Italic, Size: 28, Ink: sepia, Align: canvas.Right}
	sheet.Text(note.Fit(caption, captionWidth), canvas.Pt(margin+boardWidth, 43), caption)
}

// drawKey shows each power's colours and how many centres it has.
func drawKey(sheet canvas.Canvas, owners map[diplomacy.Province]diplomacy.Power) {
	const (
		gap    = 8
		height = 40
	)
	const width = (boardWidth + gap) / float64(powerCount)
	counts := map[diplomacy.Power]int{}
	for _, p := range diplomacy.Provinces() {
		if p.Centre() {
			counts[owners[p]]++
		}
	}
	for i, power := range diplomacy.Powers() {
		c := sheet.Frame(canvas.Pt(margin+float64(i)*width, keyTop+8+height/2), 1)
		c.Shape(tint(power), pen(sepia, 1.4), canvas.XYWH(0, -height/2, width-gap, height).Rounded(6))
		drawCentre(c.Frame(canvas.Pt(22, 0), 1.25), canvas.Point{}, power)
		c.Text(canvas.Style{Size: 23, Ink: black}, canvas.Pt(43, 0), power.String())
		c.Text(bold(black, 27, canvas.Right), canvas.Pt(width-gap-10, 0), strconv.Itoa(counts[power]))
	}
}
