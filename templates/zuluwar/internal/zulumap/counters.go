package zulumap

import (
	"strconv"

	"github.com/induna/induna/templates/internal/canvas"
)

type counterKind int

const (
	column counterKind = iota
	reinforcement
	impi
	dummy
	faceDown
)

// mixedRedoubts is the redoubt of a stack whose columns differ.
const mixedRedoubts = -1

// A counter has a second line from twoLineCounter high, and large figures from tallCounter.
const (
	twoLineCounter = 41
	tallCounter    = 58
)

// counter is one unit, or the sum of a stack of them.
type counter struct {
	kind  counterKind
	names unitNames
	unit  int
	// stack is how many units are summed, and more says that others are shown above.
	stack int
	more  bool

	strength, full      int
	artillery, gatlings int
	redoubt             int
	ibuthos             int
	arrives             int
}

func (k counter) zulu() bool { return k.kind >= impi }

func (k counter) draw(c canvas.Canvas, box canvas.Rect) {
	face, ink := k.drawPlate(c, box)
	if k.redoubt != 0 {
		tower := face
		tower.Max.X = tower.Min.X + min(0.62*face.Height(), 22)
		if face.Height() >= tallCounter {
			tower.Min.Y = face.Min.Y + 0.45*face.Height()
			tower.Max.Y -= 4
		}
		drawTower(c, tower, k.redoubt)
		if face.Height() < tallCounter {
			face.Min.X = tower.Max.X + 2
		}
	}
	if box.Height() < twoLineCounter || k.kind == faceDown {
		k.drawOneLine(c, face, ink)
	} else {
		k.drawTwoLines(c, face, ink)
	}
}

// drawPlate returns the part of the counter that can be written on, and the ink for it.
func (k counter) drawPlate(c canvas.Canvas, box canvas.Rect) (face canvas.Rect, ink canvas.Ink) {
	fill := scarlet
	edge := pen(maroon, 2)
	ink = white
	switch k.kind {
	case reinforcement:
		fill = paper
		edge = pen(maroon, 2, 5, 5)
		ink = maroon
	case impi, faceDown:
		fill = black
		edge = pen(black, 2)
	case dummy:
		fill = white
		edge = pen(black, 2, 5, 5)
		ink = black
	case column:
	}
	outline := func(r canvas.Rect) canvas.Path {
		if k.zulu() {
			return pointed(r)
		}
		return r.Rounded(3)
	}
	box = box.Inset(1)
	switch {
	case k.stack > 1:
		under := box
		under.Min = under.Min.Add(canvas.Pt(4, 4))
		c.Shape(white, pen(edge.Ink, 1.5), outline(under))
		box.Max = box.Max.Sub(canvas.Pt(4, 4))
	case edge.Dashes == nil:
		c.Fill(shadow, outline(box).Placed(canvas.Pt(2.5, 2.5), canvas.Pt(1, 0)))
	}
	c.Shape(fill, edge, outline(box))
	pad := 4.0
	if k.zulu() {
		pad = 7
	}
	box.Min.X += pad
	box.Max.X -= pad
	if k.redoubt != 0 && box.Height() < tallCounter {
		box.Min.X -= pad
	}
	return box, ink
}

func (k counter) figure() string {
	switch k.kind {
	case reinforcement:
		return "T" + strconv.Itoa(k.arrives)
	case dummy:
		return "0"
	case faceDown:
		return "?"
	default:
		return strconv.Itoa(k.strength)
	}
}

func (k counter) drawName(c canvas.Canvas, s canvas.Style, at canvas.Point, width float64) {
	var name string
	count := strconv.Itoa(k.stack)
	switch {
	case k.kind == faceDown && k.stack == 1:
		name = "Impi"
	case k.more:
		name = "+" + count + " more"
		if !fits(name, s, width) {
			name = "+" + count
		}
	case k.stack > 0 && k.zulu():
		name = count + " impis"
	case k.stack > 0:
		name = count + " cols"
	default:
		name = k.names.label(k.unit, s, width)
	}
	write(c, s, at, width, name)
}

// drawOneLine gives the name and strength, and a sign for each kind of gun.
func (k counter) drawOneLine(c canvas.Canvas, face canvas.Rect, ink canvas.Ink) {
	size := min(0.86*face.Height(), 24)
	y := face.Centre().Y
	figure := bold(ink, size*1.1, canvas.Right)
	if k.kind == reinforcement {
		figure.Size = size * 0.9
	}
	figure = figure.Fit(k.figure(), 0.3*face.Width())
	c.Text(figure, canvas.Pt(face.Max.X, y), k.figure())
	face.Max.X -= figure.Width(k.figure()) + 4
	if k.kind == faceDown {
		scale := min(face.Height(), 36) / shieldHeight
		drawSmallShield(c.Frame(canvas.Pt(face.Min.X+2+shieldWidth*scale/2, y), scale))
		face.Min.X += shieldWidth*scale + 6
	}
	if guns := k.guns(); len(guns) > 0 {
		const scale = 0.58
		for i, g := range guns {
			down := face.Height() * (float64(i) + 0.5) / float64(len(guns))
			g.draw(c.Frame(canvas.Pt(face.Max.X+1-gunWidth*scale/2, face.Min.Y+down), scale), ink)
		}
		face.Max.X -= gunWidth*scale + 1
	}
	k.drawName(c, bold(ink, size*0.95, canvas.Left), canvas.Pt(face.Min.X, y), face.Width())
}

// drawTwoLines gives the name a line of its own, over the guns or ibuthos and the strength.
func (k counter) drawTwoLines(c canvas.Canvas, face canvas.Rect, ink canvas.Ink) {
	h := face.Height()
	k.drawName(c, bold(ink, min(0.53*h, 26), canvas.Centre), canvas.Pt(face.Centre().X, face.Min.Y+0.26*h), face.Width())
	y := face.Min.Y + 0.73*h
	size := min(0.58*h, 36)
	left := face.Min.X + 1
	right := face.Max.X - 1
	if k.redoubt != 0 && h >= tallCounter {
		left += 24
	}
	if k.kind == dummy {
		write(c, canvas.Style{Face: canvas.Italic, Size: min(0.46*h, 25), Ink: ink, Align: canvas.Centre},
			canvas.Pt(face.Centre().X, y-2), face.Width()-8, "dummy")
		return
	}
	if k.zulu() {
		left += 4
		right -= 3
	}
	room := right - left
	// The full strength is the first thing to go when a counter is busy.
	if k.strength < k.full && room-gunWidth*float64(len(k.guns())) > 52 {
		full := "/" + strconv.Itoa(k.full)
		small := bold(ink, max(0.55*size, 16), canvas.Right).Fit(full, 0.24*room)
		c.Text(small, canvas.Pt(right, y+0.36*(size-small.Size)), full)
		right -= small.Width(full)
	}
	figure := bold(ink, size, canvas.Right).Fit(k.figure(), 0.52*room)
	c.Text(figure, canvas.Pt(right, y), k.figure())
	right -= figure.Width(k.figure()) + 4
	k.drawMakeUp(c, canvas.XYWH(left, y-size/2, right-left, size), ink)
}

// drawMakeUp counts an impi's ibuthos or a column's guns.
func (k counter) drawMakeUp(c canvas.Canvas, r canvas.Rect, ink canvas.Ink) {
	y := r.Centre().Y
	if k.kind == impi {
		scale := 0.75 * r.Height() / shieldHeight
		drawSmallShield(c.Frame(canvas.Pt(r.Min.X+shieldWidth*scale/2, y), scale))
		x := r.Min.X + shieldWidth*scale + 2
		write(c, bold(stone, 21, canvas.Left), canvas.Pt(x, y+1), r.Max.X-x-2, strconv.Itoa(k.ibuthos))
		return
	}
	style := bold(ink, 19, canvas.Left)
	total := 0.0
	for _, g := range k.guns() {
		total += gunWidth + 2 + style.Width(g.tally())
	}
	c = c.Frame(canvas.Pt(r.Min.X, y+1), min(r.Width()/max(total, 1), r.Height()/26, 1.15))
	x := 0.0
	for _, g := range k.guns() {
		g.draw(c.Frame(canvas.Pt(x+gunWidth/2, 0), 1), ink)
		c.Text(style, canvas.Pt(x+gunWidth, 2), g.tally())
		x += gunWidth + 2 + style.Width(g.tally())
	}
}

type battery struct {
	count int
	draw  func(canvas.Canvas, canvas.Ink)
}

func (b battery) tally() string {
	if b.count == 1 {
		return ""
	}
	return strconv.Itoa(b.count)
}

func (k counter) guns() []battery {
	var guns []battery
	if k.artillery > 0 {
		guns = append(guns, battery{k.artillery, drawCannon})
	}
	if k.gatlings > 0 {
		guns = append(guns, battery{k.gatlings, drawGatling})
	}
	return guns
}
