package zulumap

import (
	"strconv"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

const badgeHeight = 28.0

// badge is a small sign in the head of a square, drawn around the origin.
type badge struct {
	width float64
	draw  func(canvas.Canvas)
}

func (c contents) badges() []badge {
	var all []badge
	if c.objective != nil {
		all = append(all, objectiveBadge(*c.objective))
	}
	if c.battle {
		all = append(all, battleBadge())
	}
	if c.reported > 0 {
		all = append(all, probeBadge(c.reported))
	}
	if c.dummies > 0 {
		all = append(all, counted(foundBadge(), c.dummies))
	}
	if c.ghosts > 0 {
		all = append(all, counted(ghostBadge(), c.ghosts))
	}
	if c.arrival {
		all = append(all, arrivalBadge())
	}
	if len(c.due) > 0 {
		all = append(all, dueBadge(stacked(c.due, 1)[0].arrives))
	}
	return all
}

// objectiveBadge takes the shape and shade of its holder's counters.
func objectiveBadge(o zuluwar.Objective) badge {
	text := o.Points.String()
	style := bold(white, 22, canvas.Left).Fit(text, 48)
	width := style.Width(text) + 31
	return badge{width, func(c canvas.Canvas) {
		box := canvas.Around(canvas.Point{}, width-2, badgeHeight-3)
		switch o.Holder {
		case zuluwar.British:
			c.Shape(scarlet, pen(maroon, 2), box.Rounded(1))
		case zuluwar.Zulu:
			c.Shape(black, pen(black, 2), pointed(box))
		default:
			c.Shape(white, pen(sepia, 2), box.Rounded(box.Height()/2))
			style.Ink = black
		}
		c.Fill(style.Ink, canvas.Star(canvas.Pt(box.Min.X+13, 0.5), 9, 3.8, 5))
		c.Text(style, canvas.Pt(box.Min.X+22.5, 0), text)
	}}
}

func battleBadge() badge {
	return badge{badgeHeight, func(c canvas.Canvas) {
		c.Shape(white, pen(maroon, 1.6), canvas.Circle(canvas.Point{}, 13))
		for _, along := range []canvas.Point{canvas.Polar(1, -0.125), canvas.Polar(1, -0.375)} {
			c.Fill(black, canvas.Line(-11, -1.3, -5, -1.8, 8, -1.8, 12, 0, 8, 1.8, -5, 1.8, -11, 1.3).Placed(canvas.Point{}, along))
			c.Stroke(pen(black, 2), canvas.Line(-6, -3.8, -6, 3.8).Placed(canvas.Point{}, along))
		}
	}}
}

// probeBadge has a question mark because the Zulus may bluff.
func probeBadge(reported int) badge {
	text := strconv.Itoa(reported) + "?"
	style := bold(black, 21, canvas.Centre)
	width := style.Width(text) + 10
	return badge{width, func(c canvas.Canvas) {
		c.Shape(white, pen(deepWater, 2), canvas.Around(canvas.Point{}, width-2, badgeHeight-3).Rounded(6))
		c.Text(style, canvas.Point{}, text)
	}}
}

func foundBadge() badge {
	return badge{badgeHeight - 2, func(c canvas.Canvas) {
		c.Frame(canvas.Point{}, 0.34).Shape(white, pen(black, 5), shieldOutline())
		c.Stroke(pen(scarlet, 3.4), canvas.Line(-10, -9, 10, 9), canvas.Line(10, -9, -10, 9))
	}}
}

func ghostBadge() badge {
	return badge{18, func(c canvas.Canvas) {
		c.Frame(canvas.Point{}, 0.33).Shape(paper, pen(sepia, 5.5, 9, 13), shieldOutline())
	}}
}

func arrivalBadge() badge {
	return badge{24, func(c canvas.Canvas) {
		c.Shape(scarlet, pen(maroon, 1.5), canvas.Line(-9, -11, 11, -11, 5, -4, 11, 3, -9, 3))
		c.Stroke(pen(black, 2.5), canvas.Line(-9, -12, -9, 12))
	}}
}

func dueBadge(turn int) badge {
	return badge{40, func(c canvas.Canvas) {
		c.Shape(paper, pen(maroon, 2, 5, 5), canvas.Around(canvas.Point{}, 38, badgeHeight-3).Rounded(3))
		write(c, bold(maroon, 20, canvas.Centre), canvas.Point{}, 32, "T"+strconv.Itoa(turn))
	}}
}

// counted adds a count to a badge that stands for more than one.
func counted(b badge, count int) badge {
	if count == 1 {
		return b
	}
	text := strconv.Itoa(count)
	style := bold(black, 20, canvas.Left)
	style.Halo = 2
	style.HaloInk = white
	extra := style.Width(text) + 2
	return badge{b.width + extra, func(c canvas.Canvas) {
		b.draw(c.Frame(canvas.Pt(-extra/2, 0), 1))
		c.Text(style, canvas.Pt((b.width-extra)/2, 0), text)
	}}
}
