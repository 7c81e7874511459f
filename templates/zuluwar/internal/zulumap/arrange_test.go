package zulumap

import (
	"slices"
	"testing"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

// checkArrangement wants every piece in its square, clear of the number and of
// other pieces, and every unit and point accounted for.
func checkArrangement(t *testing.T, v *zuluwar.View) {
	t.Helper()
	l := newLayout(v.Scenario.Board)
	s := newSituation(v)
	for sq, here := range s.squares {
		if sq == 0 {
			continue
		}
		taken := []canvas.Rect{l.numberBox(sq)}
		counters, badges := s.arrange(l, sq)
		for _, p := range slices.Concat(counters, badges) {
			overlaps := func(r canvas.Rect) bool { return inPixels(l, r).Overlaps(inPixels(l, p.box)) }
			if !inPixels(l, p.box).In(inPixels(l, l.cell(sq))) || slices.ContainsFunc(taken, overlaps) {
				t.Errorf("square %d has a piece at %v, after %v", sq, p.box, taken)
			}
			taken = append(taken, p.box)
		}
		units := here.faceDown
		points := 0
		for _, c := range slices.Concat(here.british, here.zulu) {
			units++
			points += c.strength
		}
		for _, row := range here.rows() {
			units -= max(row.stack, 1)
			points -= row.strength
		}
		if units != 0 || points != 0 || len(here.rows()) > maxRows {
			t.Errorf("the %d counters in square %d leave out %d units and %d points", len(here.rows()), sq, units, points)
		}
	}
}

func TestCrowdsStayInTheirSquare(t *testing.T) {
	state := skirmish(t, 3, 3, "", 60, 1).Start()
	crowd := func(columns, markers int) *zuluwar.View {
		v := viewOf(state, zuluwar.British)
		v.Columns = v.Columns[:columns]
		v.Markers = slices.Repeat(squares{5}, markers)
		for i := range v.Columns {
			v.Columns[i].Square = 5
		}
		return v
	}
	l := newLayout(crowd(0, 0).Scenario.Board)
	empty := drawn(t, crowd(0, 0))
	for _, n := range [][2]int{{1, 0}, {2, 0}, {3, 0}, {0, 3}, {0, 60}, {8, 6}, {60, 60}} {
		v := crowd(n[0], n[1])
		checkArrangement(t, v)
		img := drawn(t, v)
		if got := changedSquares(l, empty, img); !slices.Equal(got, squares{5}) {
			t.Errorf("%d columns and %d markers changed squares %v", n[0], n[1], got)
		}
		if differ(empty, img, inPixels(l, l.numberBox(5))) {
			t.Errorf("%d columns and %d markers touch the square's number", n[0], n[1])
		}
	}
}

func TestAStackShowsARedoubtsNumberOnlyIfAllShareIt(t *testing.T) {
	for _, c := range [][3]int{{0, 0, 0}, {2, 2, 2}, {3, 0, mixedRedoubts}, {0, 1, mixedRedoubts}} {
		if got := stacked([]counter{{redoubt: c[0]}, {redoubt: c[1]}}, 1)[0].redoubt; got != c[2] {
			t.Errorf("redoubts %d and %d stack as %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestShortNamesStayDistinct(t *testing.T) {
	var names unitNames
	cases := [][2]string{
		{"Glyn", "Glyn"},
		{"Mavumengwana", "Mavumen."},
		{"Natal Native Contingent 1", "Natal Nat.1"},
		{"Natal Native Contingent 2", "Natal Nat.2"},
		{"Wöód", "Wöód"},
		{"第二縦隊", "#6"},
		{"Ẩn", "#7"},
		{"Ẫn", "#8"},
		{"Frontier Horse A Troop", "#9"},
		{"Frontier Horse B Troop", "#10"},
	}
	for _, c := range cases {
		names = append(names, canvas.Printable(c[0]))
	}
	for i, c := range cases {
		if got := names.label(i, bold(black, 22, canvas.Left), 80); got != c[1] {
			t.Errorf("%s is labelled %q, want %q", c[0], got, c[1])
		}
	}
}
