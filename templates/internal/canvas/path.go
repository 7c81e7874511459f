package canvas

import "math"

// Point is a position or a displacement. Y grows downwards.
type Point struct{ X, Y float64 }

// Pt is shorthand for a Point.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Towards returns the point that is the fraction t of the way to q.
func (p Point) Towards(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Right returns p turned a quarter clockwise.
func (p Point) Right() Point { return Point{-p.Y, p.X} }

// Unit returns p at a length of one, or zero if it has no length.
func (p Point) Unit() Point {
	if p == (Point{}) {
		return p
	}
	return p.Mul(1 / p.length())
}

func (p Point) length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Polar returns the point at a radius and a number of clockwise turns from east.
func Polar(radius, turns float64) Point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return Point{radius * cos, radius * sin}
}

// Rect is an upright rectangle.
type Rect struct{ Min, Max Point }

// XYWH returns a rectangle from its top left corner and its size.
func XYWH(x, y, width, height float64) Rect { return Rect{Point{x, y}, Point{x + width, y + height}} }

// Around returns a rectangle from its centre and its size.
func Around(centre Point, width, height float64) Rect {
	return XYWH(centre.X-width/2, centre.Y-height/2, width, height)
}

// Width is the rectangle's size across.
func (r Rect) Width() float64 { return r.Max.X - r.Min.X }

// Height is the rectangle's size down.
func (r Rect) Height() float64 { return r.Max.Y - r.Min.Y }

// Centre is the rectangle's middle.
func (r Rect) Centre() Point { return r.Min.Towards(r.Max, 0.5) }

// Inset moves every edge inwards by d.
func (r Rect) Inset(d float64) Rect { return Rect{r.Min.Add(Point{d, d}), r.Max.Sub(Point{d, d})} }

// Contains reports whether p is inside the rectangle.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Rounded returns the rectangle's outline, with corners of the given radius.
func (r Rect) Rounded(radius float64) Path {
	in := r.Inset(radius)
	steps := 2 + int(radius/4)
	path := make(Path, 0, 4*(steps+1))
	for quarter, centre := range [...]Point{in.Max, {in.Min.X, in.Max.Y}, in.Min, {in.Max.X, in.Min.Y}} {
		for i := range steps + 1 {
			path = append(path, centre.Add(Polar(radius, (float64(quarter)+float64(i)/float64(steps))/4)))
		}
	}
	return path
}

// Path is points joined by straight lines.
type Path []Point

// Line makes a path from pairs of coordinates.
func Line(xy ...float64) Path {
	path := make(Path, len(xy)/2)
	for i := range path {
		path[i] = Point{xy[2*i], xy[2*i+1]}
	}
	return path
}

// Circle returns a circle's outline.
func Circle(centre Point, radius float64) Path {
	return Star(centre, radius, radius, 6+int(radius/2))
}

// Star returns the outline of a star with one point upwards.
func Star(centre Point, outer, inner float64, points int) Path {
	path := make(Path, 2*points)
	for i := range path {
		path[i] = centre.Add(Polar([...]float64{outer, inner}[i%2], float64(i)/float64(len(path))-0.25))
	}
	return path
}

// Closed returns the path with its first point repeated at the end.
func (p Path) Closed() Path { return append(p[:len(p):len(p)], p[0]) }

// Placed returns the path with its origin at a point and its x axis along a
// direction, whose length is the scale.
func (p Path) Placed(at, along Point) Path {
	placed := make(Path, len(p))
	for i, q := range p {
		placed[i] = at.Add(along.Mul(q.X)).Add(along.Right().Mul(q.Y))
	}
	return placed
}

// Smooth returns a Catmull-Rom curve through the path's points.
func (p Path) Smooth() Path {
	const steps = 8
	if len(p) < 3 {
		return p
	}
	curve := Path{p[0]}
	for i := range len(p) - 1 {
		before := p[max(i-1, 0)]
		after := p[min(i+2, len(p)-1)]
		leave := p[i].Add(p[i+1].Sub(before).Mul(1.0 / 6))
		reach := p[i+1].Sub(after.Sub(p[i]).Mul(1.0 / 6))
		curve = curve.bezier(steps, p[i], leave, reach, p[i+1])
	}
	return curve
}

// bezier extends the path along a curve of up to four control points.
func (p Path) bezier(steps int, controls ...Point) Path {
	for step := 1; step <= steps; step++ {
		var work [4]Point
		for n := copy(work[:], controls) - 1; n > 0; n-- {
			for i := range n {
				work[i] = work[i].Towards(work[i+1], float64(step)/float64(steps))
			}
		}
		p = append(p, work[0])
	}
	return p
}

// Length is the distance along the path.
func (p Path) Length() float64 {
	total := 0.0
	for i := 1; i < len(p); i++ {
		total += p[i].Sub(p[i-1]).length()
	}
	return total
}

// Split cuts the path at a distance along it. The rest is empty if the path is
// no longer than that.
func (p Path) Split(distance float64) (first, rest Path) {
	for i := 1; i < len(p); i++ {
		step := p[i].Sub(p[i-1]).length()
		if step > 0 && distance < step {
			cut := p[i-1].Towards(p[i], max(distance, 0)/step)
			return append(p[:i:i], cut), append(Path{cut}, p[i:]...)
		}
		distance -= step
	}
	return p, nil
}
