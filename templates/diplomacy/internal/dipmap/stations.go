package dipmap

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/diplomacy/internal/mosaic"
	"github.com/induna/induna/templates/internal/canvas"
)

// surveyor finds room in each province for its unit, labels and centre, clear of everything that has been placed already.
type surveyor struct {
	*geography
	mosaic *mosaic.Mosaic
	// ground has some points in each province, by its Index.
	ground [][]canvas.Point
	taken  []claim
}

// claim is the room that something takes up. A unit of one province may take the room of another of the same, since only one stands there.
type claim struct {
	canvas.Rect
	unitOf *diplomacy.Place
	// isLine is true of a piece of a wall or a crossing, which can be covered if need be.
	isLine bool
}

// surveyStep is how far apart the points are that are tried.
const surveyStep = 4

func (g *geography) placeStations(m *mosaic.Mosaic, centreWidth float64, far [][]*diplomacy.Place) {
	sv := &surveyor{geography: g, mosaic: m, ground: make([][]canvas.Point, len(g.board.Provinces)+1)}
	for y := surveyStep / 2.0; y < g.height; y += surveyStep {
		for x := surveyStep / 2.0; x < g.width; x += surveyStep {
			if r := m.At(canvas.Pt(x, y)); r > mosaic.Shut && isInland(m, canvas.Pt(x, y)) {
				sv.ground[r] = append(sv.ground[r], canvas.Pt(x, y))
			}
		}
	}
	for _, path := range slices.Concat(g.crossings, g.oneWays, g.walls) {
		for ; len(path) > 0; _, path = path.Split(14) {
			sv.taken = append(sv.taken, claim{Rect: canvas.Around(path[0], 8, 8), isLine: true})
		}
	}
	// The smallest provinces have least choice, so they choose first.
	provinces := slices.SortedStableFunc(slices.Values(g.board.Provinces), func(a, b *diplomacy.Place) int {
		return cmp.Compare(len(sv.ground[a.Index()]), len(sv.ground[b.Index()]))
	})
	for _, p := range provinces {
		sv.placeProvince(p, centreWidth)
	}
	for _, p := range provinces {
		for _, coast := range p.Coasts() {
			sv.placeCoast(coast)
		}
		sv.placeSignposts(p, far[p.Index()])
	}
	for _, p := range g.board.Places {
		sv.placeAside(p)
	}
}

// isInland reports whether a point is a step or more from any border.
func isInland(m *mosaic.Mosaic, p canvas.Point) bool {
	for _, step := range canvas.Line(1, 0, 0, 1, -1, 0, 0, -1) {
		if m.At(p.Add(step.Mul(surveyStep))) != m.At(p) {
			return false
		}
	}
	return true
}

func unitBox(p *diplomacy.Place) canvas.Rect {
	if p.Admits(diplomacy.Fleet) {
		return canvas.Around(canvas.Pt(0, -1), 46, 40)
	}
	return canvas.Around(canvas.Point{}, 33, 38)
}

func textBox(style canvas.Style, text string) canvas.Rect {
	return canvas.Around(canvas.Pt(0, 0.06*style.Size), style.Width(text)+3, style.Size+1)
}

func moved(r canvas.Rect, by canvas.Point) canvas.Rect {
	return canvas.Rect{Min: r.Min.Add(by), Max: r.Max.Add(by)}
}

// part is one of a group of things that are placed together, with where it stands in the group.
type part struct {
	claim
	offset canvas.Point
}

// arrangements lists the ways to set a unit, its label and any centre together, best first.
func arrangements(unit, label, centre claim) (all [][]part) {
	up := -(unit.Height()+label.Height())/2 - 1
	aside := (unit.Width() + label.Width()) / 2
	beside := (unit.Width() + centre.Width()) / 2
	row := (label.Width() + centre.Width()) / 2
	for _, offsets := range [][2]canvas.Point{
		{{X: centre.Width() / 2, Y: up}, {X: centre.Width()/2 - row, Y: up}},
		{{X: centre.Width() / 2, Y: -up}, {X: centre.Width()/2 - row, Y: -up}},
		{{Y: up}, {X: beside}},
		{{Y: -up}, {X: -beside}},
		{{Y: up}, {Y: -up}},
		{{X: aside, Y: -11}, {X: beside, Y: 12}},
		{{X: -aside, Y: -11}, {X: -beside, Y: 12}},
		{{X: 18, Y: up}, {X: -14, Y: -up}},
		{{X: -18, Y: up}, {X: 14, Y: -up}},
	} {
		all = append(all, []part{{claim: unit}, {claim: label, offset: offsets[0]}, {claim: centre, offset: offsets[1]}})
	}
	return all
}

func (sv *surveyor) placeProvince(p *diplomacy.Place, centreWidth float64) {
	var centre claim
	if p.Centre() {
		centre.Rect = canvas.Around(canvas.Point{}, centreWidth+3, 2*centreRadius+2)
	}
	middle := middleOf(sv.ground[p.Index()])
	groups := arrangements(claim{Rect: unitBox(p), unitOf: p}, claim{Rect: textBox(labelStyle(p), labelText(p))}, centre)
	at := sv.place(p, groups, func(unit canvas.Point) float64 { return distance(unit, middle) / 4 })
	sv.stations[p.Index()] = station{unit: at[0], label: at[1], centre: at[2]}
}

func middleOf(points []canvas.Point) (middle canvas.Point) {
	for _, p := range points {
		middle = middle.Add(p.Mul(1 / float64(len(points))))
	}
	return middle
}

// placeCoast puts a coast's fleet and label by the seas that only that coast is on.
func (sv *surveyor) placeCoast(coast *diplomacy.Place) {
	p := coast.Province()
	// The seas' borders come first, and any others are only for a coast that has none.
	var shore, ends []canvas.Point
	for _, b := range sv.borders {
		if b.Right != regionOf(p) && b.Left != regionOf(p) {
			continue
		}
		other := sv.province(b.Right + b.Left - regionOf(p))
		shared := slices.ContainsFunc(p.Coasts(), func(c *diplomacy.Place) bool { return c != coast && c.Reaches(diplomacy.Fleet, other) })
		middle := back(b.Path, b.Path.Length()/2)
		switch {
		case !coast.Reaches(diplomacy.Fleet, other):
		case other.Sea() && !shared:
			shore = append(shore, middle)
		default:
			ends = append(ends, middle)
		}
	}
	if shore == nil {
		shore = slices.Concat(ends, []canvas.Point{sv.stations[p.Index()].unit})
	}
	goal := middleOf(shore)
	fleet := claim{Rect: unitBox(coast), unitOf: p}
	at := sv.place(p, arrangements(fleet, claim{Rect: textBox(labelStyle(coast), labelText(coast))}, claim{}),
		func(unit canvas.Point) float64 { return 3 * distance(unit, goal) })
	sv.stations[coast.Index()] = station{unit: at[0], label: at[1]}
}

func (sv *surveyor) placeSignposts(p *diplomacy.Place, far []*diplomacy.Place) {
	const toALine = 2
	for some := range slices.Chunk(far, toALine) {
		var names []string
		for _, next := range some {
			names = append(names, next.String())
		}
		text := signpostMark + strings.Join(names, " ")
		label := sv.stations[p.Index()].label
		at := sv.place(p, [][]part{{{claim: claim{Rect: textBox(signpostStyle, text)}}}}, func(q canvas.Point) float64 { return distance(q, label) / 4 })
		sv.signposts = append(sv.signposts, signpost{in: p, at: at[0], text: text})
	}
}

// placeAside claims nothing, since a dislodged unit is seldom there.
func (sv *surveyor) placeAside(p *diplomacy.Place) {
	const apart, bearings = 34, 16
	s := &sv.stations[p.Index()]
	near := sv.claimsNear(canvas.Around(s.unit, 4*apart, 4*apart))
	least := math.Inf(1)
	for i := range bearings {
		at := s.unit.Add(canvas.Polar(apart, float64(i)/bearings))
		if cost := sv.costOf(p.Province(), claim{Rect: canvas.Around(at, 28, 26)}, near, least); cost < least {
			least = cost
			s.aside = at
		}
	}
}

// place finds the best of some groups and the best point in a province for it, claims that, and returns where each of its parts stands.
func (sv *surveyor) place(p *diplomacy.Place, groups [][]part, costAt func(canvas.Point) float64) (at []canvas.Point) {
	const reach, mostPoints = 110, 700
	ground := slices.Clone(sv.ground[p.Index()])
	if ground == nil {
		ground = slices.Concat(sv.outlines[regionOf(p)]...)
	}
	slices.SortStableFunc(ground, func(a, b canvas.Point) int { return cmp.Compare(costAt(a), costAt(b)) })
	var best []part
	least := math.Inf(1)
	for i := 0; i < len(ground) && costAt(ground[i]) < least; i += 1 + i/mostPoints {
		near := sv.claimsNear(canvas.Around(ground[i], 2*reach, 2*reach))
		for rank, group := range groups {
			cost := costAt(ground[i]) + float64(rank)/2
			for _, one := range group {
				one.Rect = moved(one.Rect, ground[i].Add(one.offset))
				cost += sv.costOf(p, one.claim, near, least-cost)
			}
			if cost < least {
				least = cost
				best = group
				at = []canvas.Point{ground[i]}
			}
		}
	}
	origin := cmp.Or(at...)
	at = nil
	if best == nil {
		best = groups[0]
	}
	for _, one := range best {
		at = append(at, origin.Add(one.offset))
		one.Rect = moved(one.Rect, origin.Add(one.offset))
		sv.taken = append(sv.taken, one.claim)
	}
	return at
}

func (sv *surveyor) claimsNear(area canvas.Rect) (near []claim) {
	for _, c := range sv.taken {
		if overlap(c.Rect, area) > 0 {
			near = append(near, c)
		}
	}
	return near
}

// costOf is high for something that lies over another, and less so if it strays from its province. It may stop counting once it has passed a limit.
func (sv *surveyor) costOf(p *diplomacy.Place, c claim, near []claim, limit float64) (cost float64) {
	const ofTouching, ofCovering, ofHidingLine, across, down = 400, 20, 40, 6, 4
	if c.Width() == 0 || limit <= 0 {
		return 0
	}
	for _, other := range near {
		switch area := overlap(c.Rect, other.Rect); {
		case area == 0, c.unitOf != nil && c.unitOf == other.unitOf:
		case other.isLine:
			cost += ofHidingLine
		default:
			cost += ofTouching + ofCovering*area
		}
	}
	for i := 0; i < across*down && cost < limit; i++ {
		sample := c.Min.Add(canvas.Pt(c.Width()*float64(i%across)/(across-1), c.Height()*float64(i/across)/(down-1)))
		switch r := sv.mosaic.At(sample); {
		case r == regionOf(p):
		case r == mosaic.Edge:
			cost += 200
		case sv.wet(r) != p.Sea() && !p.Sea(), r == mosaic.Shut:
			// Something that leans out to sea is still plainly the land's.
			cost += 9
		default:
			cost += 25
		}
	}
	return cost
}

func overlap(a, b canvas.Rect) float64 {
	if a.Min.X >= b.Max.X || b.Min.X >= a.Max.X || a.Min.Y >= b.Max.Y || b.Min.Y >= a.Max.Y {
		return 0
	}
	return (min(a.Max.X, b.Max.X) - max(a.Min.X, b.Min.X)) * (min(a.Max.Y, b.Max.Y) - max(a.Min.Y, b.Min.Y))
}
