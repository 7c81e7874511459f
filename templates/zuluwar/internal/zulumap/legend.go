package zulumap

import (
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

// legendEntry is a line of the legend. Its sign is drawn around the origin.
type legendEntry struct {
	meaning string
	sign    func(canvas.Canvas)
}

func drawLegend(c canvas.Canvas, faceUp bool) {
	const (
		signWidth  = 54
		lineHeight = 41
	)
	style := canvas.Style{Size: 23, Ink: black}
	x := margin
	for i, keys := range [][]legendEntry{britishKeys(), zuluKeys(faceUp), moveKeys(faceUp), placeKeys(), groundKeys(faceUp)} {
		width := [...]float64{218, 222, 214, 208, 158}[i]
		for line, k := range keys {
			at := canvas.Pt(x, 38+lineHeight*float64(line))
			k.sign(c.Frame(at.Add(canvas.Pt(signWidth/2-4, 0)), 1))
			write(c, style, at.Add(canvas.Pt(signWidth, 0)), width-signWidth-16, k.meaning)
		}
		x += width
	}
}

func britishKeys() []legendEntry {
	return []legendEntry{
		{"British column", sampleCounter(counter{kind: column, strength: 7})},
		{"Due on turn 3", dueBadge(3).draw},
		{"Redoubt", func(c canvas.Canvas) { drawTower(c, canvas.Around(canvas.Point{}, 22, 30), 3) }},
		{"Gun, Gatling", func(c canvas.Canvas) {
			drawCannon(c.Frame(canvas.Pt(-12, 0), 1), black)
			drawGatling(c.Frame(canvas.Pt(14, 0), 1), black)
		}},
	}
}

func zuluKeys(faceUp bool) []legendEntry {
	keys := []legendEntry{
		{"Impi or dummy", func(c canvas.Canvas) { drawShield(c.Frame(canvas.Point{}, 0.42)) }},
		{"Marker has left", func(c canvas.Canvas) { ghostBadge().draw(c.Frame(canvas.Point{}, 1.25)) }},
		{"Dummy found", foundBadge().draw},
		{"Ibuthos probed", probeBadge(4).draw},
	}
	if faceUp {
		keys[0] = legendEntry{"Impi", sampleCounter(counter{kind: impi, strength: 50})}
		keys[1] = legendEntry{"Dummy", sampleCounter(counter{kind: dummy})}
	}
	return keys
}

func moveKeys(faceUp bool) []legendEntry {
	keys := []legendEntry{{"British march", sampleArrow(march)}}
	if faceUp {
		keys = append(keys, legendEntry{"Impi, dummy", sampleArrows(impiMove, dummyMove)})
	}
	return append(keys,
		legendEntry{"Withdrawal", sampleArrows(britishWithdrawal, zuluWithdrawal)},
		legendEntry{"Battle", func(c canvas.Canvas) {
			c.Shape(flame, pen(maroon, 1.2), canvas.Star(canvas.Point{}, 19, 14, 12))
			battleBadge().draw(c.Frame(canvas.Point{}, 0.85))
		}})
}

func placeKeys() []legendEntry {
	return []legendEntry{
		{"British points", sampleObjective(zuluwar.British)},
		{"Zulu points", sampleObjective(zuluwar.Zulu)},
		{"Not held", sampleObjective(engine.Public)},
		{"Just arrived", arrivalBadge().draw},
	}
}

func groundKeys(faceUp bool) []legendEntry {
	keys := []legendEntry{
		{"Drift", func(c canvas.Canvas) { drawDrift(c.Frame(canvas.Point{}, 1.6)) }},
		{"Natal", func(c canvas.Canvas) {
			c.Box(natal, canvas.XYWH(-22, -12, 44, 28))
			c.Box(borderWash, canvas.XYWH(-22, -12, 44, 9))
			c.Box(natalHatch, canvas.XYWH(-22, 2, 44, 2))
			c.Box(natalHatch, canvas.XYWH(-22, 10, 44, 2))
			c.Frame(canvas.Pt(0, -12), 0.8).Stroke(borderPen(), canvas.Line(-26, 0, 26, 0))
		}},
		{"Capital", func(c canvas.Canvas) { drawCapital(c.Frame(canvas.Point{}, 1.3)) }},
	}
	if faceUp {
		return append(keys, legendEntry{"Ibuthos", func(c canvas.Canvas) {
			c.Fill(black, canvas.Around(canvas.Point{}, 44, 30).Rounded(3))
			counter{kind: impi, ibuthos: 2}.drawMakeUp(c, canvas.Around(canvas.Point{}, 32, 30), white)
		}})
	}
	return append(keys, legendEntry{"River", func(c canvas.Canvas) {
		drawRivers(c, []reach{{canvas.Line(-19, 4, -8, -4, 7, 4, 19, -4).Smooth(), 5, 7}})
	}})
}

func sampleCounter(k counter) func(canvas.Canvas) {
	return func(c canvas.Canvas) {
		_, ink := k.drawPlate(c, canvas.Around(canvas.Point{}, 46, 29))
		c.Text(bold(ink, 22, canvas.Centre), canvas.Point{}, k.figure())
	}
}

func sampleArrow(kind moveKind) func(canvas.Canvas) {
	return func(c canvas.Canvas) {
		a := newArrow(kind, canvas.Line(-30, 0, 34, 0))
		c = c.Frame(canvas.Point{}, 0.75)
		a.drawShaft(c)
		a.drawHead(c)
	}
}

func sampleArrows(upper, lower moveKind) func(canvas.Canvas) {
	return func(c canvas.Canvas) {
		sampleArrow(upper)(c.Frame(canvas.Pt(0, -9), 0.8))
		sampleArrow(lower)(c.Frame(canvas.Pt(0, 9), 0.8))
	}
}

func sampleObjective(holder engine.Role) func(canvas.Canvas) {
	const fivePoints = 10
	return objectiveBadge(zuluwar.Objective{Points: fivePoints, Holder: holder}).draw
}
