package zulumap

import (
	"cmp"
	"math"
	"slices"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

// piece is something to draw, and the box that it keeps within.
type piece struct {
	box  canvas.Rect
	draw func(canvas.Canvas, canvas.Rect)
	// counter is set if that is what it is.
	counter *counter
}

// maxRows is how many counters a square can hold at a size that a phone can show.
const maxRows = 3

// arrange lays out a square: counters in its body, and badges in its head.
func (s *situation) arrange(l layout, sq zuluwar.Square) (counters, badges []piece) {
	here := *s.squares[sq]
	body := l.body(sq)
	rows := here.rows()
	switch {
	case len(rows) == 1 && here.faceDown > 0:
		counters = shields(body, here.faceDown, drawShield)
	case len(rows) == 0 && len(here.due) == 0 && here.ghosts > 0:
		counters = shields(body, here.ghosts, drawGhost)
		here.ghosts = 0
	default:
		if room := maxRows - len(rows); room > 0 {
			rows = append(rows, stacked(here.due, room)...)
			here.due = nil
		}
		counters = s.pile(body, rows)
	}
	head := canvas.Rect{Min: l.numberBox(sq).Max, Max: canvas.Pt(l.cell(sq).Max.X-4, body.Min.Y-2)}
	head.Min.Y = l.cell(sq).Min.Y + 3
	return counters, lineUp(head, here.badges())
}

// rows shares the square between the sides, so that neither hides the other.
func (c contents) rows() []counter {
	zulu := c.zulu
	if c.faceDown > 0 {
		zulu = []counter{{kind: faceDown, stack: c.faceDown}}
	}
	british := stacked(c.british, maxRows-min(len(zulu), 1))
	return append(british, stacked(zulu, maxRows-len(british))...)
}

// stacked fits counters into some rows, by adding up the weakest in the last.
func stacked(counters []counter, rows int) []counter {
	counters = slices.Clone(counters)
	if len(counters) <= rows {
		return counters
	}
	slices.SortStableFunc(counters, func(a, b counter) int { return cmp.Or(b.strength-a.strength, a.arrives-b.arrives) })
	rest := counters[rows-1:]
	sum := rest[0]
	sum.stack = len(rest)
	sum.more = rows > 1
	for _, c := range rest[1:] {
		sum.strength += c.strength
		sum.full += c.full
		sum.artillery += c.artillery
		sum.gatlings += c.gatlings
		sum.ibuthos += c.ibuthos
		if c.redoubt != sum.redoubt {
			sum.redoubt = mixedRedoubts
		}
	}
	return append(counters[:rows-1], sum)
}

// pile puts counters one above another, each as large as the rest allow.
func (s *situation) pile(body canvas.Rect, rows []counter) []piece {
	const gap = 3
	if len(rows) == 0 {
		return nil
	}
	n := float64(len(rows))
	hints := 0.0
	for _, row := range rows {
		if row.kind == reinforcement {
			hints++
		}
	}
	room := body.Height() - gap*(n-1)
	hint := math.Floor(min(room/n, 27))
	height := math.Floor(min((room-hints*hint)/max(n-hints, 1), 70))
	total := gap*(n-1) + hints*hint + (n-hints)*height
	pieces := make([]piece, len(rows))
	y := math.Floor(body.Centre().Y - total/2)
	for i, row := range rows {
		row.names = s.columns
		if row.zulu() {
			row.names = s.impis
		}
		box := canvas.XYWH(body.Min.X, y, body.Width(), height)
		if row.kind == reinforcement {
			box.Max.Y = y + hint
		} else if height >= tallCounter && !row.zulu() {
			box = canvas.Around(box.Centre(), box.Width()-8, height)
		}
		pieces[i] = piece{box: box, draw: row.draw, counter: &row}
		y = box.Max.Y + gap
	}
	return pieces
}

// shields stands up to three side by side, or else one with a count.
func shields(body canvas.Rect, count int, draw func(canvas.Canvas)) []piece {
	across := float64(count)
	if count > 3 {
		across = 2.6
	}
	scale := min(min(body.Height(), 84)/shieldHeight, body.Width()/(across*shieldWidth))
	box := canvas.Around(body.Centre(), across*shieldWidth*scale, shieldHeight*scale)
	return []piece{{box: box, draw: func(c canvas.Canvas, box canvas.Rect) {
		c = c.Frame(canvas.Pt(box.Min.X, box.Centre().Y), scale)
		if count > 3 {
			draw(c.Frame(canvas.Pt(shieldWidth/2, 0), 1))
			style := bold(black, 40, canvas.Left)
			style.Halo = 3
			style.HaloInk = white
			write(c, style, canvas.Pt(shieldWidth+3, 0), 1.45*shieldWidth, times(count))
			return
		}
		for i := range count {
			draw(c.Frame(canvas.Pt(shieldWidth*(float64(i)+0.5), 0), 1))
		}
	}}}
}

// lineUp sets badges from the right, shrinking them all if they would not fit.
func lineUp(head canvas.Rect, badges []badge) []piece {
	const gap = 2
	total := 0.0
	for _, b := range badges {
		total += b.width + gap
	}
	var pieces []piece
	x := head.Max.X
	for _, b := range badges {
		scale := min(head.Height()/badgeHeight, head.Width()/total)
		box := canvas.Around(canvas.Pt(x-b.width*scale/2, head.Centre().Y), b.width*scale, badgeHeight*scale)
		pieces = append(pieces, piece{box: box, draw: func(c canvas.Canvas, box canvas.Rect) { b.draw(c.Frame(box.Centre(), scale)) }})
		x -= (b.width + gap) * scale
	}
	return pieces
}
