package dipmap

import (
	_ "embed"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/diplomacy/internal/mosaic"
	"github.com/induna/induna/templates/internal/canvas"
)

var (
	//go:embed borders.txt
	bordersFile string
	//go:embed stations.txt
	stationsFile string
)

const europeWidth, europeHeight = 1400, 1240

// europe is the standard board.
var europe = sync.OnceValue(func() *geography { return europeFor(board.Standard(), likenessOf(board.Standard(), board.Standard())) })

// europeFor gives the standard board's map to another with the same provinces.
func europeFor(b *board.Board, like likeness) *geography {
	g, err := readGeography(b, like, bordersFile, stationsFile)
	if err != nil {
		panic(err) // The files are compiled in.
	}
	return g
}

func readGeography(b *board.Board, like likeness, borders, stations string) (*geography, error) {
	g := &geography{board: b, width: europeWidth, height: europeHeight, stations: make([]station, len(b.Places)+1), lanes: map[[2]int]canvas.Path{}}
	r := reader{like: like}
	for _, words := range records(borders) {
		switch words[0] {
		case "waterway":
			g.waterways = append(g.waterways, waterway{r.number(words[1]), r.path(words[2:])})
		case "bridge":
			g.bridges = append(g.bridges, r.path(words[1:]))
		default:
			g.borders = append(g.borders, mosaic.Border{Right: r.region(words[1]), Left: r.region(words[2]), Path: r.path(words[3:])})
		}
	}
	for _, words := range records(stations) {
		if words[0] == "lane" {
			from := r.place(words[1])
			to := r.place(words[2])
			path := r.path(words[3:])
			g.lanes[[2]int{from, to}] = path
			g.lanes[[2]int{to, from}] = reversed(path)
			continue
		}
		// If another board makes a centre of the province, its mark has the only room that is left.
		at := r.path(words[1:])
		at = append(at, at[1])
		g.stations[r.place(words[0])] = station{unit: at[0], aside: at[1], label: at[2], centre: at[3]}
	}
	g.traceOutlines()
	return g, r.err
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
type reader struct {
	like likeness
	err  error
}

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

// place reads a code of the standard board, and returns the Index of its like.
func (r *reader) place(word string) int {
	p := r.like[board.Standard().Place(word)]
	if p == nil {
		r.err = errors.Join(r.err, fmt.Errorf("no place has the code %q", word))
	}
	return p.Index()
}

func (r *reader) region(word string) region {
	if named, is := map[string]region{"shut": mosaic.Shut, "lake": mosaic.Lake, "edge": mosaic.Edge}[word]; is {
		return named
	}
	return region(r.place(word))
}

// makeRoom moves each centre away from a label that stands beside it, if its mark is wider than the round one that the stations allow for.
func (g *geography) makeRoom(centreWidth float64) {
	for _, p := range g.board.Centres {
		s := &g.stations[p.Index()]
		label := moved(textBox(labelStyle(p), labelText(p)), s.label).Inset(1.5)
		mark := canvas.Around(s.centre, centreWidth, 2*centreRadius-3)
		if overlap(label, mark) > 0 && centreWidth > 2*centreRadius+1 {
			s.centre.X = s.label.X + math.Copysign((label.Width()+centreWidth)/2+1.5, s.centre.X-s.label.X)
		}
	}
}
