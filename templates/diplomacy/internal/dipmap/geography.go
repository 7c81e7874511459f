package dipmap

import (
	"slices"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates/diplomacy/internal/mosaic"
	"github.com/induna/induna/templates/internal/canvas"
)

// region is a province, or one of the parts of the picture where no unit can go.
type region = mosaic.Region

func regionOf(p *diplomacy.Place) region { return region(p.Province().Index()) }

// waterway is a channel that fleets pass by way of the province that it is in.
type waterway struct {
	width float64
	path  canvas.Path
}

// station is where things stand in a place. A dislodged unit stands aside.
type station struct{ unit, aside, label, centre canvas.Point }

// signpost names some neighbours of a province that are far from it on the map.
type signpost struct {
	in   *diplomacy.Place
	at   canvas.Point
	text string
}

// geography is the shape of a board, measured from its top left corner.
type geography struct {
	board         *board.Board
	width, height float64
	borders       []mosaic.Border
	outlines      map[region][]canvas.Path
	// stations are by the Index of each place.
	stations  []station
	waterways []waterway
	bridges   []canvas.Path
	// lanes has the points that an arrow passes between two places, where a plain curve would go badly astray.
	lanes map[[2]int]canvas.Path

	// These make up for whatever the shapes get wrong, or cannot show.
	walls, crossings, oneWays []canvas.Path
	signposts                 []signpost
}

// province is nil for a region that is none.
func (g *geography) province(r region) *diplomacy.Place {
	if r <= mosaic.Shut {
		return nil
	}
	return g.board.Province(int(r))
}

func (g *geography) wet(r region) bool { return r == mosaic.Lake || g.province(r).Sea() }

func (g *geography) isShore(b mosaic.Border) bool {
	return b.Left != mosaic.Edge && g.wet(b.Right) != g.wet(b.Left)
}

// geographyOf uses a board's own drawing, or else that of a built-in board with the same provinces, or else makes one.
func geographyOf(b *board.Board, centreWidth float64) *geography {
	drawn := slices.ContainsFunc(b.Provinces, func(p *diplomacy.Place) bool { return p.Outlines() != nil || p.Point() != nil })
	if like := likenessOf(board.Standard(), b); like != nil && !drawn {
		g := europeFor(b, like)
		g.makeRoom(centreWidth)
		return g
	}
	source := b
	like := likenessOf(b, b)
	for _, name := range []string{"ancient-mediterranean", "hundred", "modern"} {
		if same := likenessOf(board.BuiltIn(name), b); same != nil && !drawn {
			source = board.BuiltIn(name)
			like = same
		}
	}
	if source.Provinces[0].Outlines() == nil {
		return geographyFrom(b, mosaic.Grow(b, landmarks()), centreWidth)
	}
	shapes := mosaic.Shapes{Provinces: make([][]board.Outline, len(b.Provinces)+1), Impassable: source.Impassable, Lakes: source.Lakes}
	for _, p := range source.Provinces {
		shapes.Provinces[like[p].Index()] = p.Outlines()
	}
	return geographyFrom(b, mosaic.Paint(b, shapes), centreWidth)
}

func geographyFrom(b *board.Board, m *mosaic.Mosaic, centreWidth float64) *geography {
	g := &geography{board: b, borders: m.Borders(), stations: make([]station, len(b.Places)+1)}
	g.width, g.height = m.Size()
	g.traceOutlines()
	g.placeStations(m, centreWidth, g.mend())
	return g
}

// landmarks are the provinces of the built-in boards that cover most of the real world.
func landmarks() []mosaic.Landmarks {
	standard := mosaic.Landmarks{}
	for _, p := range board.Standard().Provinces {
		standard[spelling.Fold(p.Name())] = europe().stations[p.Index()].label
	}
	modern := mosaic.Landmarks{}
	for _, p := range board.BuiltIn("modern").Provinces {
		for _, outline := range p.Outlines() {
			modern[spelling.Fold(p.Name())] = canvas.Point(outline[0])
		}
	}
	return []mosaic.Landmarks{standard, modern}
}

// traceOutlines joins the borders of each region.
func (g *geography) traceOutlines() {
	sides := map[region][]canvas.Path{}
	for _, b := range g.borders {
		sides[b.Right] = append(sides[b.Right], b.Path)
		sides[b.Left] = append(sides[b.Left], reversed(b.Path))
	}
	g.outlines = map[region][]canvas.Path{}
	for part, paths := range sides {
		g.outlines[part] = joined(paths)
	}
}

func reversed(path canvas.Path) canvas.Path {
	path = slices.Clone(path)
	slices.Reverse(path)
	return path
}

// joined runs each path on into any that starts where it ends.
func joined(paths []canvas.Path) (chains []canvas.Path) {
	for len(paths) > 0 {
		var chain canvas.Path
		for next := 0; next >= 0; {
			chain = append(chain, paths[next]...)
			paths = slices.Delete(paths, next, next+1)
			next = slices.IndexFunc(paths, func(p canvas.Path) bool { return p[0] == chain[len(chain)-1] })
		}
		chains = append(chains, slices.Compact(chain))
	}
	return chains
}
