package dipmap

import (
	_ "embed"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

var (
	//go:embed borders.txt
	bordersFile string
	//go:embed stations.txt
	stationsFile string
)

// region is a province, or one of the parts of the picture where no unit can go.
type region uint8

const (
	shut region = 253 + iota
	lake
	edge
)

// province is the one that the region is, if it is one.
func (r region) province() (diplomacy.Province, bool) { return diplomacy.Province(r), r < shut }

func (r region) wet() bool {
	p, ok := r.province()
	return r == lake || ok && p.Sea()
}

// border is a line between two regions. The edge is only ever on its left.
type border struct {
	right, left region
	path        canvas.Path
}

func (b border) coast() bool { return b.left != edge && b.right.wet() != b.left.wet() }

// waterway is a channel that fleets pass by way of the province that it is in.
type waterway struct {
	width float64
	path  canvas.Path
}

// station is where things stand in a place. A dislodged unit stands aside.
type station struct{ unit, aside, label, centre canvas.Point }

// geography is the shape of the board, in pixels from its top left corner.
type geography struct {
	borders   []border
	waterways []waterway
	bridges   []canvas.Path
	outlines  map[region][]canvas.Path
	stations  map[diplomacy.Place]station
	// lanes has the points that an arrow passes, where a plain curve would go badly astray.
	lanes map[[2]diplomacy.Place]canvas.Path
}

var europe = sync.OnceValue(func() *geography {
	g, err := readGeography(bordersFile, stationsFile)
	if err != nil {
		panic(err) // The files are compiled in.
	}
	return g
})

func readGeography(borders, stations string) (*geography, error) {
	g := &geography{
		outlines: map[region][]canvas.Path{}, stations: map[diplomacy.Place]station{}, lanes: map[[2]diplomacy.Place]canvas.Path{},
	}
	var r reader
	for _, words := range records(borders) {
		switch words[0] {
		case "waterway":
			g.waterways = append(g.waterways, waterway{r.number(words[1]), r.path(words[2:])})
		case "bridge":
			g.bridges = append(g.bridges, r.path(words[1:]))
		default:
			g.borders = append(g.borders, border{right: r.region(words[1]), left: r.region(words[2]), path: r.path(words[3:])})
		}
	}
	for _, words := range records(stations) {
		if words[0] == "lane" {
			a := r.place(words[1])
			b := r.place(words[2])
			path := r.path(words[3:])
			g.lanes[[2]diplomacy.Place{a, b}] = path
			g.lanes[[2]diplomacy.Place{b, a}] = reversed(path)
			continue
		}
		var at [4]canvas.Point
		copy(at[:], r.path(words[1:]))
		g.stations[r.place(words[0])] = station{unit: at[0], aside: at[1], label: at[2], centre: at[3]}
	}
	sides := map[region][]canvas.Path{}
	for _, b := range g.borders {
		sides[b.right] = append(sides[b.right], b.path)
		sides[b.left] = append(sides[b.left], reversed(b.path))
	}
	for part, paths := range sides {
		g.outlines[part] = joined(paths)
	}
	return g, r.err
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

// records gives the words of each line that is not blank or a comment.
func records(file string) (all [][]string) {
	for line := range strings.Lines(strings.ReplaceAll(file, "\n\t", " ")) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			all = append(all, words)
		}
	}
	return all
}

// reader reads words, and gathers what was wrong with them.
type reader struct{ err error }

func (r *reader) number(word string) float64 {
	n, err := strconv.ParseFloat(word, 64)
	r.err = errors.Join(r.err, err)
	return n
}

func (r *reader) path(words []string) (path canvas.Path) {
	for _, word := range words {
		x, y, _ := strings.Cut(word, ",")
		path = append(path, canvas.Pt(r.number(x), r.number(y)))
	}
	return path
}

func (r *reader) place(word string) (p diplomacy.Place) {
	r.err = errors.Join(r.err, p.UnmarshalText([]byte(word)))
	return p
}

func (r *reader) region(word string) region {
	if i := slices.Index([]string{"shut", "lake", "edge"}, word); i >= 0 {
		return shut + region(i)
	}
	return region(r.place(word))
}
