package dipmap

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/internal/canvas"
)

func read(t *testing.T, text []byte) *board.Board {
	t.Helper()
	b, err := board.Read(text)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func public(t *testing.T, name string) *board.Board {
	t.Helper()
	text, err := os.ReadFile("../../../../../shared/variants/boards/" + name + ".json")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped: the public boards are not in ../shared")
	} else if err != nil {
		t.Fatal(err)
	}
	return read(t, text)
}

// lattice is a board of squares, with any more lines at its end. If it wraps, its east edge borders its west.
func lattice(t *testing.T, across, down int, wraps bool, more string) *board.Board {
	t.Helper()
	text := "title = 'Lattice'\nfirst_phase = 'W1900A'\ncentres_to_win = 2\n[powers]\naa = {homes = 'p0x0'}\nbb = {homes = 'p1x1'}\n[provinces]\n"
	for i := range across * down {
		var neighbours []string
		for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}} {
			x, y := i%across+step[0], i/across+step[1]
			if y >= 0 && y < down && (wraps || x >= 0 && x < across) {
				neighbours = append(neighbours, fmt.Sprintf("p%dx%d", (x+across)%across, y))
			}
		}
		text += fmt.Sprintf("p%dx%d = {name = 'Square %d', army = '%s'}\n", i%across, i/across, i, strings.Join(neighbours, " "))
	}
	return read(t, []byte(text+more))
}

// checkTrue holds a map to the board, and returns the number of borders that are not shown by touching.
func checkTrue(t *testing.T, s *sheet) (apart int) {
	t.Helper()
	touching := s.board.Touching()
	shared := map[[2]int]float64{}
	for _, b := range s.borders {
		right, left := s.province(b.Right), s.province(b.Left)
		if right == nil || left == nil {
			continue
		}
		pair := [2]int{min(right.Index(), left.Index()), max(right.Index(), left.Index())}
		shared[pair] = max(shared[pair], b.Path.Length())
		walled := slices.ContainsFunc(s.walls, func(wall canvas.Path) bool { return slices.Equal(wall, b.Path) })
		if !slices.Contains(touching[right.Index()], left) && !walled && b.Path.Length() >= leastWall {
			t.Errorf("%s and %s look like neighbours", right, left)
		}
	}
	for _, p := range s.board.Provinces {
		for _, next := range touching[p.Index()] {
			if shared[[2]int{min(p.Index(), next.Index()), max(p.Index(), next.Index())}] >= visibleBorder {
				continue
			}
			apart++
			signed := slices.ContainsFunc(s.signposts, func(post signpost) bool { return post.in == p && strings.Contains(post.text, next.String()) })
			crossed := slices.ContainsFunc(s.crossings, func(way canvas.Path) bool {
				return slices.ContainsFunc(way, func(end canvas.Point) bool { return encloses(s.outlines[regionOf(p)], end, 1) }) &&
					slices.ContainsFunc(way, func(end canvas.Point) bool { return encloses(s.outlines[regionOf(next)], end, 1) })
			})
			if !signed && !crossed {
				t.Errorf("nothing shows that %s borders %s", p, next)
			}
		}
	}
	return apart / 2
}

// checkClear finds any label, centre or unit that lies over another, or a unit outside its province.
func checkClear(t *testing.T, s *sheet) {
	t.Helper()
	type mark struct {
		claim
		what string
	}
	var marks []mark
	for _, p := range s.board.Places {
		at := s.stations[p.Index()]
		marks = append(marks, mark{claim{Rect: moved(textBox(labelStyle(p), labelText(p)), at.label)}, "the label of " + p.String()},
			mark{claim{Rect: moved(unitBox(p), at.unit), unitOf: p.Province()}, "the unit in " + p.String()})
		if p.Centre() {
			marks = append(marks, mark{claim{Rect: canvas.Around(at.centre, s.colours.centreWidth(), 2*centreRadius)}, "the centre of " + p.String()})
		}
		if !encloses(s.outlines[regionOf(p)], at.unit, 0.01) {
			t.Errorf("the unit in %s stands outside it", p)
		}
	}
	for _, post := range s.signposts {
		marks = append(marks, mark{claim{Rect: moved(textBox(signpostStyle, post.text), post.at)}, "a signpost in " + post.in.String()})
	}
	for i, a := range marks {
		for _, b := range marks[:i] {
			if overlap(a.Inset(1), b.Inset(1)) > 0 && (a.unitOf == nil || a.unitOf != b.unitOf) {
				t.Errorf("%s lies over %s", a.what, b.what)
			}
		}
	}
}

func TestEveryMapIsTrueAndClear(t *testing.T) {
	// The numbers are the most borders that may need a crossing or a signpost.
	for name, most := range map[string]int{
		"hundred": 1, "ancient-mediterranean": 7, "modern": 4, "flat": 0, "wrapped": 16, "points": 0,
		"empiresandcoalitions": 4, "westernworld901": 6, "youngstownredux": 25, "twentytwenty": 50,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := board.BuiltIn(name)
			switch {
			case name == "points":
				b = lattice(t, 3, 2, false, "[points]\np0x0 = [9, 9]\np1x0 = [5, 9]\np2x0 = [1, 9]\np0x1 = [10, 5]\np2x1 = [2, 5]\n")
			case name == "flat" || name == "wrapped":
				b = lattice(t, 11, 5, name == "wrapped", "")
			case b == nil:
				b = public(t, name)
			}
			s := sheetOf(b)
			checkClear(t, s)
			if apart := checkTrue(t, s); apart > most {
				t.Errorf("%d borders are not shown by touching", apart)
			}
			first, last := s.stations[1].unit, s.stations[len(b.Provinces)].unit
			if name == "points" && (first.X < last.X || first.Y < last.Y) {
				t.Errorf("the points were not followed: %v and %v", first, last)
			}
		})
	}
}

func TestABoardWithTheSameProvincesHasTheSameMap(t *testing.T) {
	renamed := read(t, []byte(strings.NewReplacer("nwy", "nor", "Gulf of Lyon", "Lions", "lyo", "gol").Replace(string(standard.Text()))))
	s := sheetOf(renamed)
	if s.stations[renamed.Place("gol").Index()] != europe().stations[place("lyo").Index()] || s.waterways == nil {
		t.Error("it was not given the map of Europe")
	}
	if likenessOf(standard, read(t, []byte(strings.NewReplacer("'bre bur gas pic'", "'bre bur pic'", "'bre bur mar par spa'", "'bre bur mar spa'").Replace(string(standard.Text()))))) != nil {
		t.Error("a board that lacks a border was taken for the same")
	}
}

func TestOneWayBordersAreMarked(t *testing.T) {
	text := strings.Replace(string(lattice(t, 3, 2, false, "").Text()), "'Square 0', army = 'p1x0 p0x1 p1x1'", "'Square 0', army = 'p0x1 p1x1'", 1)
	b := read(t, []byte(strings.Replace(text, "'Square 1',", "'Square 1', one_way = 'p0x0',", 1)))
	s := sheetOf(b)
	if len(s.oneWays) != 1 || !encloses(s.outlines[regionOf(b.Place("p0x0"))], s.oneWays[0][1], 1) {
		t.Errorf("the signs are %v", s.oneWays)
	}
}

func TestEveryPowerHasLettersAndColoursOfItsOwn(t *testing.T) {
	for _, b := range []*board.Board{standard, board.BuiltIn("chaos"), board.BuiltIn("modern"), board.BuiltIn("crowded")} {
		c := coloursOf(b)
		for i, p := range b.Powers {
			if len(c.tag(p)) < 2 || contrast(colourVisions["full colour"], c.inks[c.lettering(p)], c.inks[liveryOf(p)]) < 3.5 {
				t.Errorf("the letters of %s, %q, cannot be read or could be taken for a kind of unit", p, c.tag(p))
			}
			for _, other := range b.Powers[:i] {
				if gap := gapInLab(c.inks[liveryOf(p)], c.inks[liveryOf(other)]); c.tag(p) == c.tag(other) || gap < 10 {
					t.Errorf("%s and %s are %q and %q, in colours %.1f apart", p, other, c.tag(p), c.tag(other), gap)
				}
			}
		}
	}
}

func TestFogAndLandChangeThePicture(t *testing.T) {
	plain := Chart{Board: standard}
	foggy := plain
	foggy.Unseen.Add(place("nth"))
	held := plain
	held.Holders = make([]*diplomacy.Power, 76)
	held.Holders[place("bur").Index()] = france
	if bytes.Equal(Draw(plain), Draw(foggy)) || bytes.Equal(Draw(plain), Draw(held)) {
		t.Error("a picture is the same as the plain one")
	}
}
