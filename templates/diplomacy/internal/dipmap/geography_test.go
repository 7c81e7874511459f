package dipmap

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/diplomacy/internal/mosaic"
	"github.com/induna/induna/templates/internal/canvas"
)

// visible is the shortest border, in pixels, that a player is expected to see.
const visible = 14

// offset makes every region a colour other than 0.
const offset = 3

// plan is the region that each pixel of the board is in.
type plan struct{ *image.Paletted }

func (p plan) at(q canvas.Point) region {
	if !image.Pt(int(math.Floor(q.X)), int(math.Floor(q.Y))).In(p.Rect) {
		return mosaic.Edge
	}
	return region(p.ColorIndexAt(int(q.X), int(q.Y))) - offset
}

// painted fills each region's outline alone, as the map does, and gives it the pixels that it mostly covers.
func painted(t *testing.T) plan {
	t.Helper()
	all := plan{image.NewPaletted(image.Rect(0, 0, europeWidth, europeHeight), nil)}
	palette := canvas.NewPalette(color.RGBA{A: 255}, color.RGBA{R: 255, A: 255})
	most := make([]uint8, len(all.Pix))
	for _, r := range slices.Sorted(maps.Keys(europe().outlines)) {
		if r == mosaic.Edge {
			continue
		}
		var box image.Rectangle
		for _, p := range slices.Concat(europe().outlines[r]...) {
			box = box.Union(image.Rect(int(p.X), int(p.Y), int(p.X)+1, int(p.Y)+1))
		}
		box = box.Intersect(all.Rect)
		c := canvas.New(box.Dx(), box.Dy(), palette)
		c.Frame(canvas.Pt(-float64(box.Min.X), -float64(box.Min.Y)), 1).Fill(1, europe().outlines[r]...)
		img := decoded(t, c.PNG())
		for i, index := range img.Pix {
			cover, _, _, _ := img.Palette[index].RGBA()
			at := all.PixOffset(box.Min.X+i%img.Stride, box.Min.Y+i/img.Stride)
			if cover == 0xffff && most[at] == 0xff {
				t.Fatalf("%s lies over %s", name(r), name(region(all.Pix[at])-offset))
			}
			if uint8(cover>>8) > most[at] {
				all.Pix[at] = uint8(r + offset)
				most[at] = uint8(cover >> 8)
			}
		}
	}
	if i := slices.Index(all.Pix, 0); i >= 0 {
		t.Fatalf("no region covers %d,%d", i%europeWidth, i/europeWidth)
	}
	return all
}

func name(r region) string {
	if p := europe().province(r); p != nil {
		return p.String()
	}
	return "impassable ground"
}

// reaches reports whether the table lets a kind of unit move between two provinces, by any coast.
func reaches(kind diplomacy.Kind, a, b *diplomacy.Place) bool {
	return slices.ContainsFunc(append(a.Coasts(), a), func(from *diplomacy.Place) bool {
		return slices.ContainsFunc(from.Neighbours(kind), func(to *diplomacy.Place) bool { return to.Province() == b })
	})
}

// Denmark and Sweden share a border too, with the Sound drawn along it as a waterway.
func TestProvincesTouchExactlyWhenTheyAreAdjacent(t *testing.T) {
	plan := painted(t)
	contact := new([256][256]int)
	for i, here := range plan.Pix[:len(plan.Pix)-europeWidth] {
		contact[here][plan.Pix[i+europeWidth]]++
		if (i+1)%europeWidth != 0 {
			contact[here][plan.Pix[i+1]]++
		}
	}
	for _, a := range standard.Provinces {
		for _, b := range standard.Provinces[a.Index():] {
			adjacent := reaches(diplomacy.Army, a, b) || reaches(diplomacy.Fleet, a, b)
			shared := contact[a.Index()+offset][b.Index()+offset] + contact[b.Index()+offset][a.Index()+offset]
			if adjacent && shared < visible || !adjacent && shared > 0 {
				t.Errorf("%s and %s share %d pixels of border, and adjacent is %t", a, b, shared, adjacent)
			}
		}
	}
}

func TestEveryOutlineCloses(t *testing.T) {
	for r, outlines := range europe().outlines {
		if europe().province(r) != nil && len(slices.DeleteFunc(slices.Clone(outlines), isHole)) != 1 {
			t.Errorf("%s is not in one piece", name(r))
		}
		for _, path := range outlines {
			if path[0] != path[len(path)-1] {
				t.Errorf("%s is open at %v", name(r), path[0])
			}
		}
	}
}

func isHole(outline canvas.Path) bool {
	area := 0.0
	for i, p := range outline[1:] {
		area += outline[i].X*p.Y - p.X*outline[i].Y
	}
	return area < 0
}

// shore is an unbroken stretch of a province's coast, and the provinces that a
// fleet on it could sail to: the seas along it and the land at its ends.
type shore struct {
	path canvas.Path
	next []*diplomacy.Place
}

func shores(p *diplomacy.Place) (all []shore) {
	var stretches []canvas.Path
	for _, b := range europe().borders {
		switch {
		case !europe().isShore(b) || b.Left == mosaic.Lake:
		case b.Right == regionOf(p):
			stretches = append(stretches, b.Path)
		case b.Left == regionOf(p):
			stretches = append(stretches, reversed(b.Path))
		}
	}
	// A chain must be started from its head, which no other stretch leads to.
	for len(stretches) > 0 {
		head := slices.IndexFunc(stretches, func(a canvas.Path) bool {
			return !slices.ContainsFunc(stretches, func(b canvas.Path) bool { return b[len(b)-1] == a[0] })
		})
		stretches[0], stretches[head] = stretches[head], stretches[0]
		chains := joined(stretches)
		all = append(all, shore{chains[0], met(p, chains[0])})
		stretches = chains[1:]
	}
	return all
}

func met(p *diplomacy.Place, coast canvas.Path) (next []*diplomacy.Place) {
	for _, b := range europe().borders {
		if !slices.Contains(coast, b.Path[0]) && !slices.Contains(coast, b.Path[len(b.Path)-1]) {
			continue
		}
		for _, side := range []region{b.Right, b.Left} {
			if q := europe().province(side); q != nil && q != p {
				next = append(next, q)
			}
		}
	}
	return set(next)
}

func set(all []*diplomacy.Place) []*diplomacy.Place {
	slices.SortFunc(all, board.Compare)
	return slices.Compact(all)
}

func sailsTo(p *diplomacy.Place) (next []*diplomacy.Place) {
	for _, to := range p.Neighbours(diplomacy.Fleet) {
		next = append(next, to.Province())
	}
	return set(next)
}

func gap(p canvas.Point, path canvas.Path) float64 {
	least := math.Inf(1)
	for ; len(path) > 0; _, path = path.Split(1) {
		least = min(least, distance(p, path[0]))
	}
	return least
}

func TestFleetsSailExactlyWhereCoastsMeet(t *testing.T) {
	for _, p := range standard.Provinces {
		if p.Sea() || p.Coasts() != nil {
			continue
		}
		var next []*diplomacy.Place
		for _, s := range shores(p) {
			next = append(next, s.next...)
		}
		if got, want := set(next), sailsTo(p); !slices.Equal(got, want) {
			t.Errorf("the coast of %s meets %v, want %v", p, got, want)
		}
	}
}

func TestEachNamedCoastIsOnItsOwnShore(t *testing.T) {
	for _, p := range standard.Provinces {
		for _, coast := range p.Coasts() {
			s := europe().stations[coast.Index()]
			for what, at := range map[string]canvas.Point{"fleet": s.unit, "label": s.label} {
				nearest := slices.MinFunc(shores(p), func(a, b shore) int { return cmp.Compare(gap(at, a.path), gap(at, b.path)) })
				if want := sailsTo(coast); !slices.Equal(nearest.next, want) {
					t.Errorf("the %s of %s is by a shore that meets %v, want %v", what, coast, nearest.next, want)
				}
			}
		}
	}
}

func TestOnlyAWaterwayJoinsTwoShoresIntoOneCoast(t *testing.T) {
	var divided []string
	for _, p := range standard.Provinces {
		if p.Sea() || p.Coasts() != nil || len(shores(p)) < 2 {
			continue
		}
		divided = append(divided, p.String())
		first := shores(p)[0].path
		second := shores(p)[1].path
		// Sweden's shores are joined by the Sound, which is on its border.
		if !slices.ContainsFunc(europe().waterways, func(w waterway) bool {
			a, b := w.path[0], w.path[len(w.path)-1]
			return min(max(gap(a, first), gap(b, second)), max(gap(b, first), gap(a, second))) < 2
		}) {
			t.Errorf("no waterway joins the shores of %s", p)
		}
	}
	if want := []string{"Con", "Den", "Kie", "Swe"}; !slices.Equal(divided, want) {
		t.Errorf("%v have two shores and one coast, want %v", divided, want)
	}
}

func TestAMistypedBorderIsRefused(t *testing.T) {
	for _, line := range []string{"border par xyz 1,2 3,4", "border par bur 1,2 3;4"} {
		if _, err := readGeography(standard, likenessOf(standard, standard), line, ""); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}
