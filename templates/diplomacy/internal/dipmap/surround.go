package dipmap

import (
	"strconv"

	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/internal/canvas"
)

const (
	margin   = 20
	boardTop = 80
	keyRow   = 48
)

func boardFrame(whole canvas.Canvas) canvas.Canvas {
	return whole.Frame(canvas.Pt(margin, boardTop), 1)
}

func (s *sheet) keyTop() float64 { return boardTop + s.height + 12 }

// keyShape sets the powers in rows of equal length, with more room for each if their names are long.
func (s *sheet) keyShape() (columns, rows int) {
	const longName = 15
	columns = 7
	for _, p := range s.board.Powers {
		if len(p.String()) > longName {
			columns = 4
		}
	}
	n := len(s.board.Powers)
	rows = (n + columns - 1) / columns
	return max(4, (n+rows-1)/rows), rows
}

func (s *sheet) legendTop() float64 {
	_, rows := s.keyShape()
	return s.keyTop() + 6 + keyRow*float64(rows)
}

func (s *sheet) whole() canvas.Rect {
	rows := float64(2 + min(1, len(s.rareMarks())))
	return canvas.XYWH(0, 0, s.width+2*margin, s.legendTop()+rows*legendRow+14)
}

// drawSurround trims whatever ran off the board, and adds the frame and title.
func (s *sheet) drawSurround(c canvas.Canvas, chart Chart) {
	frame := canvas.XYWH(margin, boardTop, s.width, s.height)
	c.Border(paper, frame.Inset(-margin), frame)
	c.Border(sepia, frame.Inset(-2), frame)
	c.Border(sepia, frame.Inset(-9), frame.Inset(-5))
	// The paper needs an edge on a white page.
	c.Border(landLine, s.whole(), s.whole().Inset(2))

	const captionWidth = 480
	title := canvas.Printable(chart.Title)
	caption := canvas.Printable(chart.Caption)
	heading := canvas.Style{Face: canvas.SmallCaps, Size: 44, Ink: black}
	c.Text(heading.Fit(title, s.width-captionWidth-margin), canvas.Pt(margin, 38), title)
	note := canvas.Style{Face: canvas.Italic, Size: 28, Ink: sepia, Align: canvas.Right}
	c.Text(note.Fit(caption, captionWidth), canvas.Pt(margin+s.width, 43), caption)
}

// drawKey shows each power's colours and how many centres it has.
func (s *sheet) drawKey(whole canvas.Canvas, chart Chart) {
	const gap, height = 8, 40
	columns, _ := s.keyShape()
	width := (s.width + gap) / float64(columns)
	counts := map[int]int{}
	for _, p := range s.board.Centres {
		counts[chart.holder(p).Index()]++
	}
	for i, power := range s.board.Powers {
		c := whole.Frame(canvas.Pt(margin+float64(i%columns)*width, s.keyTop()+8+height/2+float64(i/columns*keyRow)), 1)
		c.Shape(tintOf(power), pen(sepia, 1.4), canvas.XYWH(0, -height/2, width-gap, height).Rounded(6))
		mark := 1.25 * s.colours.centreWidth()
		s.colours.drawCentre(c.Frame(canvas.Pt(7+mark/2, 0), 1.25), canvas.Point{}, power)
		count := strconv.Itoa(counts[power.Index()])
		if chart.OwnersUnknown || chart.Unseen != (board.Set{}) && power.Index() != chart.Reader.Index() {
			count = "?"
		}
		figures := bold(black, 27, canvas.Right)
		c.Text(figures, canvas.Pt(width-gap-8, 0), count)
		name := canvas.Printable(power.String())
		room := width - gap - mark - figures.Width(count) - 26
		c.Text(canvas.Style{Size: 23, Ink: black}.Fit(name, room), canvas.Pt(13+mark, 0), name)
	}
}
