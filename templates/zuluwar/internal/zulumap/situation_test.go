package zulumap

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

type squares = []zuluwar.Square

// inPixels converts a rectangle on the board.
func inPixels(l layout, r canvas.Rect) image.Rectangle {
	from := l.corner.Add(r.Min.Mul(l.square / side))
	to := l.corner.Add(r.Max.Mul(l.square / side))
	return image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))
}

func differ(a, b *image.Paletted, r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if at := a.PixOffset(r.Min.X, y); !bytes.Equal(a.Pix[at:][:r.Dx()], b.Pix[at:][:r.Dx()]) {
			return true
		}
	}
	return false
}

func changedSquares(l layout, a, b *image.Paletted) (changed squares) {
	for _, t := range l.Squares() {
		if differ(a, b, inPixels(l, l.cell(t.Square))) {
			changed = append(changed, t.Square)
		}
	}
	return changed
}

// On a board of 3 by 2, the objective is in square 1, a marker in 2 and a column in 6.
func TestEachFactChangesItsOwnSquares(t *testing.T) {
	type view = *zuluwar.View
	last := func(c zuluwar.Chronicle) func(view) { return func(v view) { v.Last = &c } }
	marched := func(m zuluwar.March) func(view) { return last(zuluwar.Chronicle{Marches: []zuluwar.March{m}}) }
	probed := func(p zuluwar.Probe) func(view) { return last(zuluwar.Chronicle{Probes: []zuluwar.Probe{p}}) }
	fought := func(b zuluwar.Battle) func(view) { return last(zuluwar.Chronicle{Battles: []zuluwar.Battle{b}}) }
	trail := func(dummy bool) func(view) {
		return func(v view) { v.Trails = []zuluwar.Trail{{From: 4, Path: squares{5}, Dummy: dummy}} }
	}
	once := make([]zuluwar.Segment, 1)
	facts := []struct {
		name   string
		change func(view)
		want   squares
	}{
		{"name", func(v view) { v.Columns[0].Name = "Wood" }, squares{6}},
		{"strength", func(v view) { v.Columns[0].Strength, v.Columns[0].Full = 6, 6 }, squares{6}},
		{"losses", func(v view) { v.Columns[0].Full = 9 }, squares{6}},
		{"artillery", func(v view) { v.Columns[0].Artillery = 1 }, squares{6}},
		{"Gatlings", func(v view) { v.Columns[0].Gatlings = 1 }, squares{6}},
		{"new redoubt", func(v view) { v.Columns[0].Redoubt = 3 }, squares{6}},
		{"old redoubt", func(v view) { v.Columns[0].Redoubt = 1 }, squares{6}},
		{"destroyed", func(v view) { v.Columns[0].Square = 0 }, squares{6}},
		{"reinforcement", func(v view) { v.Columns = append(v.Columns, zuluwar.Column{Name: "Late", Arrives: 2, Entry: 4}) }, squares{4}},
		{"second marker", func(v view) { v.Markers = squares{2, 2} }, squares{2}},
		{"marker with a column", func(v view) { v.Markers = squares{2, 6} }, squares{6}},
		{"British objective", func(v view) { v.Objectives[0].Holder = zuluwar.British }, squares{1}},
		{"Zulu objective", func(v view) { v.Objectives[0].Holder = zuluwar.Zulu }, squares{1}},
		{"points", func(v view) { v.Objectives[0].Points = 4 }, squares{1}},
		{"ghost", last(zuluwar.Chronicle{Before: squares{3}}), squares{3}},
		{"ghost by a marker", last(zuluwar.Chronicle{Before: squares{2, 2}}), squares{2}},
		{"marker that stayed", last(zuluwar.Chronicle{Before: squares{2}}), nil},
		{"march", marched(zuluwar.March{From: 4, Path: squares{5}}), squares{4, 5}},
		{"long march", marched(zuluwar.March{From: 4, Path: squares{5, 6}}), squares{4, 5, 6}},
		{"arrival", marched(zuluwar.March{From: 6, Arrived: true}), squares{6}},
		{"dummy found", marched(zuluwar.March{From: 6, Dummies: squares{6}}), squares{6}},
		{"impi's move", trail(false), squares{4, 5}},
		{"dummy's move", trail(true), squares{4, 5}},
		{"probe", probed(zuluwar.Probe{Square: 5, Reports: []int{2}}), squares{5}},
		{"probe of two", probed(zuluwar.Probe{Square: 5, Reports: []int{2, 3}}), squares{5}},
		{"probe and withdrawal", probed(zuluwar.Probe{Square: 5, Reports: []int{2}, To: 4}), squares{4, 5}},
		{"battle", fought(zuluwar.Battle{Square: 5, Segments: once}), squares{5}},
		{"attack declined", fought(zuluwar.Battle{Square: 5, End: "declined"}), nil},
		{"Zulus withdrew", fought(zuluwar.Battle{Square: 5, Segments: once, End: "zulus withdrew", To: 4}), squares{4, 5}},
		{"some British withdrew", fought(zuluwar.Battle{Square: 5, Segments: []zuluwar.Segment{{To: 4}}}), squares{4, 5}},
		{"earlier", func(v view) { v.Earlier = []zuluwar.Chronicle{{Before: squares{4}}} }, squares{4}},
	}
	state := skirmish(t, 3, 2, "", 1, 2).Start()
	base := func() view {
		v := viewOf(state, zuluwar.British)
		v.Columns[0] = zuluwar.Column{Name: "Glyn", Square: 6, Strength: 7, Full: 7}
		v.Objectives[0].Holder = engine.Public
		return v
	}
	l := newLayout(base().Scenario.Board)
	plain := drawn(t, base())
	seen := map[string]string{}
	for _, fact := range facts {
		v := base()
		fact.change(v)
		img := drawn(t, v)
		if got := changedSquares(l, plain, img); !slices.Equal(got, fact.want) {
			t.Errorf("%s changed squares %v, want %v", fact.name, got, fact.want)
		}
		if other := seen[string(img.Pix)]; other != "" && fact.want != nil {
			t.Errorf("%s looks the same as %s", fact.name, other)
		}
		seen[string(img.Pix)] = fact.name
	}
	v := base()
	v.Turn++
	if !differ(plain, drawn(t, v), image.Rect(0, 0, l.width, titleHeight)) {
		t.Error("the title does not give the turn")
	}
}

func TestTerrainChangesItsOwnSquare(t *testing.T) {
	board := func(terrain string) *zuluwar.View {
		return viewOf(skirmish(t, 3, 2, terrain, 1, 2).Start(), engine.Public)
	}
	before := board("")
	l := newLayout(before.Scenario.Board)
	for _, terrain := range []string{"natal = [4]", "natal = [4]\nrivers = {Pool = [4]}", "natal = [4]\nrivers = {Pool = [4]}\ndrifts = [4]"} {
		after := board(terrain)
		if !differ(drawn(t, before), drawn(t, after), inPixels(l, l.cell(4))) {
			t.Errorf("square 4 does not show the last of %q", terrain)
		}
		before = after
	}
}

func TestRiversJoinOnlySquaresThatTouch(t *testing.T) {
	l := newLayout(&zuluwar.Board{Columns: 7, Rows: 7})
	for _, c := range []struct {
		course squares
		want   []squares
	}{
		{squares{8, 15, 23}, []squares{{8, 15, 23}}},
		{squares{7, 8}, []squares{{7}, {8}}},
		{squares{1, 2, 2, 5, 6}, []squares{{1, 2}, {5, 6}}},
		{squares{1, 3, 2}, []squares{{3, 2}, {1, 2}}},
	} {
		if got := l.runs(c.course); !slices.EqualFunc(got, c.want, slices.Equal) {
			t.Errorf("the course %v runs %v, want %v", c.course, got, c.want)
		}
	}
}
