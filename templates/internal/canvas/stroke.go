package canvas

import "slices"

// Pen is a way to draw a line. Its ends are round.
type Pen struct {
	Ink   Ink
	Width float64
	// Dashes are positive lengths, drawn and left out by turns. Without any the
	// line is solid.
	Dashes []float64
}

// Stroke draws along paths.
func (c Canvas) Stroke(pen Pen, paths ...Path) {
	var outlines []Path
	for _, path := range paths {
		for _, dash := range dashed(path, pen.Dashes) {
			outlines = append(outlines, Ribbon(dash, pen.Width, pen.Width))
		}
	}
	c.Fill(pen.Ink, outlines...)
}

// Shape fills a path and draws its edge.
func (c Canvas) Shape(fill Ink, edge Pen, path Path) {
	c.Fill(fill, path)
	c.Stroke(edge, path.Closed())
}

func dashed(path Path, pattern []float64) []Path {
	if len(pattern) == 0 {
		return []Path{path}
	}
	var dashes []Path
	for i := 0; len(path) > 0; i++ {
		var piece Path
		piece, path = path.Split(pattern[i%len(pattern)])
		if i%2 == 0 {
			dashes = append(dashes, piece)
		}
	}
	return dashes
}

// Ribbon returns the outline of a line whose width changes from end to end.
func Ribbon(path Path, first, last float64) Path {
	path = slices.CompactFunc(slices.Clone(path), func(a, b Point) bool { return a.Sub(b).length() < 1e-6 })
	if len(path) < 2 {
		return nil
	}
	outline := make(Path, 0, 2*len(path)+12)
	outline = appendSide(outline, path, first/2, last/2)
	slices.Reverse(path)
	return appendSide(outline, path, last/2, first/2)
}

// appendSide adds the left side of a line, and the cap at its end.
func appendSide(outline, path Path, first, last float64) Path {
	end := len(path) - 1
	var heading Point
	for i, p := range path {
		before := heading
		if i < end {
			heading = path[i+1].Sub(p).Unit()
		}
		if i == 0 {
			before = heading
		}
		reach := first + (last-first)*float64(i)/float64(end)
		// A mitre on a sharp corner would be a long spike.
		if bend := 1 + before.X*heading.X + before.Y*heading.Y; bend > 0.7 {
			outline = append(outline, p.Sub(before.Add(heading).Right().Mul(reach/bend)))
		} else {
			outline = append(outline, p.Sub(before.Right().Mul(reach)), p.Sub(heading.Right().Mul(reach)))
		}
	}
	for i := 1; i < 6; i++ {
		turn := Polar(last, float64(i)/12-0.25)
		outline = append(outline, path[end].Add(heading.Mul(turn.X)).Add(heading.Right().Mul(turn.Y)))
	}
	return outline
}

// Arrow divides a path into a shaft and a head that ends where the path does.
// The shape of the head points east, with its tip at the origin, and the shaft
// stops neck short of the tip.
func Arrow(path, shape Path, neck float64) (shaft, head Path) {
	shaft, _ = path.Split(path.Length() - neck)
	tip := path[len(path)-1]
	return shaft, shape.Placed(tip, tip.Sub(shaft[len(shaft)-1]).Unit())
}
