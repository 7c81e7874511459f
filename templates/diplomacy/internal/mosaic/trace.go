package mosaic

import (
	"math"
	"slices"

	"github.com/induna/induna/templates/internal/canvas"
)

// Border is a line between two regions. The Edge is only ever on its left.
type Border struct {
	Right, Left Region
	Path        canvas.Path
}

// corner is one of a cell's, and heading an index of sides.
type (
	corner  struct{ col, row int }
	heading int
)

// flanks are the regions on the right and the left of one step from a corner.
func (m *Mosaic) flanks(from corner, h heading) (right, left Region) {
	// These are the four cells round a corner, clockwise from the south-east.
	round := [4][2]int{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}
	r := round[h]
	l := round[(h+3)%4]
	return m.region(from.col+r[0], from.row+r[1]), m.region(from.col+l[0], from.row+l[1])
}

// ways lists the headings in which a border leaves a corner.
func (m *Mosaic) ways(from corner, into []heading) []heading {
	for h := range heading(4) {
		if right, left := m.flanks(from, h); right != left {
			into = append(into, h)
		}
	}
	return into
}

// Borders traces them all. Each runs from one meeting of three regions to the next, or else round to its own start.
func (m *Mosaic) Borders() (borders []Border) {
	traced := map[corner][4]bool{}
	var room [4]heading
	for _, leastWays := range []int{3, 2} {
		for i := range (m.cols + 1) * (m.rows + 1) {
			from := corner{i % (m.cols + 1), i / (m.cols + 1)}
			ways := m.ways(from, room[:0])
			for _, h := range ways {
				if len(ways) >= leastWays && !traced[from][h] {
					borders = append(borders, m.follow(from, h, traced))
				}
			}
		}
	}
	return borders
}

func (m *Mosaic) follow(start corner, h heading, traced map[corner][4]bool) Border {
	mark := func(at corner, h heading) {
		marks := traced[at]
		marks[h] = true
		traced[at] = marks
	}
	point := func(at corner) canvas.Point { return canvas.Pt(float64(at.col), float64(at.row)).Mul(m.Cell) }
	var b Border
	b.Right, b.Left = m.flanks(start, h)
	b.Path = canvas.Path{point(start)}
	for at := start; ; {
		mark(at, h)
		at = corner{at.col + sides[h][0], at.row + sides[h][1]}
		back := (h + 2) % 4
		mark(at, back)
		b.Path = append(b.Path, point(at))
		ways := m.ways(at, nil)
		if len(ways) != 2 || at == start {
			break
		}
		h = ways[1-slices.Index(ways, back)]
	}
	if b.Right == Edge {
		b.Right, b.Left = b.Left, b.Right
		slices.Reverse(b.Path)
	}
	if b.Left != Edge {
		b.Path = m.natural(b.Path)
	}
	b.Path = simplified(b.Path, 0.3)
	return b
}

// natural takes the steps out of a path. In a grown mosaic it then puts bends in, as a river or a shore would have.
func (m *Mosaic) natural(path canvas.Path) canvas.Path {
	passes := 2
	if m.grown {
		passes = 8
	}
	for range passes {
		before := slices.Clone(path)
		for i := 1; i < len(path)-1; i++ {
			path[i] = before[i].Towards(before[i-1].Towards(before[i+1], 0.5), 0.5)
		}
	}
	for i := 1; m.grown && i < len(path)-1; i++ {
		p := path[i]
		swing := min(1, float64(min(i, len(path)-1-i))/2)
		bend := canvas.Pt(math.Sin(p.Y/9+2*math.Sin(p.X/31)), math.Sin(p.X/10+2*math.Sin(p.Y/27)))
		path[i] = p.Add(bend.Mul(2.2 * swing))
	}
	return path
}

// simplified leaves out the points that stray from a path by less than some distance, by the method of Douglas and Peucker.
func simplified(path canvas.Path, tolerance float64) canvas.Path {
	last := len(path) - 1
	farthest := 0
	most := tolerance * tolerance
	for i := 1; i < last; i++ {
		if gap := squaredGap(path[i], path[0], path[last]); gap > most {
			farthest = i
			most = gap
		}
	}
	if farthest == 0 {
		return canvas.Path{path[0], path[last]}
	}
	return append(simplified(path[:farthest+1], tolerance), simplified(path[farthest:], tolerance)[1:]...)
}
