package traders

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

const (
	startingCredits = 1000
	holdSize        = 40
	shipPrice       = 900
	upkeep          = 20
	// jumpRange is how far a ship goes in a turn.
	jumpRange = 5
	// piracy is the chance, as one in so many, that a laden ship loses half its cargo in a turn's flight.
	piracy = 12
	// depth is how many tons must be dumped at a star to halve a price.
	depth = 400
)

// good is one of the four that are traded.
type good int

var (
	goodNames  = []string{"ore", "grain", "machines", "spice"}
	basePrices = []int{10, 14, 22, 30}
	starNames  = strings.Fields("Altair Bellatrix Capella Deneb Electra Fomalhaut Gienah Hadar Izar Kochab Lesath Mirach Naos Pollux Rigel Spica")
)

func (g good) String() string { return goodNames[g] }

// world is all that lasts from turn to turn.
type world struct {
	Turn     int      `json:"turn"`
	Stars    []star   `json:"stars"`
	Houses   []*house `json:"houses"`
	LastShip int      `json:"last_ship"`
	// news is for this turn's gazette.
	news []string
}

type star struct {
	Name string `json:"name"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
	// It sells one good cheaply, and pays well for another.
	Makes good `json:"makes"`
	Wants good `json:"wants"`
	// Glut is how many tons of each more have lately been sold than bought.
	Glut [4]int `json:"glut"`
}

type house struct {
	Seat    string  `json:"seat"`
	Name    string  `json:"name"`
	Credits int     `json:"credits"`
	Ships   []*ship `json:"ships"`
	// events are for this turn's report.
	events []string
}

type ship struct {
	Number int `json:"number"`
	// Star is where it is, or will be after Flying more turns.
	Star   int    `json:"star"`
	Flying int    `json:"flying,omitempty"`
	Cargo  [4]int `json:"cargo"`
}

// newWorld scatters the stars, one to each square of a four by four grid.
func newWorld(chance *rand.Rand) *world {
	w := &world{}
	for i, name := range starNames {
		makes := good((i + i/4) % len(goodNames))
		wants := (makes + 1 + good(chance.IntN(len(goodNames)-1))) % good(len(goodNames))
		w.Stars = append(w.Stars, star{Name: name, X: i%4*3 + chance.IntN(3), Y: i/4*3 + chance.IntN(3), Makes: makes, Wants: wants})
	}
	return w
}

// found starts a house with one ship.
func (w *world) found(seat string, chance *rand.Rand) {
	h := &house{Seat: seat, Name: "House " + strings.ToUpper(seat[:1]) + seat[1:], Credits: startingCredits}
	w.launch(h, chance.IntN(len(w.Stars)))
	w.Houses = append(w.Houses, h)
	if w.Turn > 0 {
		w.news = append(w.news, h.Name+" has opened for business.")
	}
}

func (w *world) launch(h *house, at int) {
	w.LastShip++
	h.Ships = append(h.Ships, &ship{Number: w.LastShip, Star: at})
	h.tell("Ship %d is launched at %s.", w.LastShip, w.Stars[at].Name)
}

func (h *house) tell(format string, args ...any) {
	h.events = append(h.events, fmt.Sprintf(format, args...))
}

// isBankrupt is true once not even its cargo would pay its debts.
func (h *house) isBankrupt() bool { return h.worth() < len(h.Ships)*shipPrice/2 }

// worth counts ships at half their price, and cargo at its base price.
func (h *house) worth() int {
	worth := h.Credits
	for _, s := range h.Ships {
		worth += shipPrice / 2
		for g, tons := range s.Cargo {
			worth += tons * basePrices[g]
		}
	}
	return worth
}

func (s *ship) room() int { return holdSize - s.Cargo[0] - s.Cargo[1] - s.Cargo[2] - s.Cargo[3] }

// price is that of a ton, once so many more have been dumped on the market.
func (s star) price(g good, dumped int) int {
	percent := 100
	switch g {
	case s.Makes:
		percent = 60
	case s.Wants:
		percent = 160
	}
	return max(1, basePrices[g]*percent*depth/(100*(depth+max(-depth/2, s.Glut[g]+dumped))))
}

// turnsBetween is at least 1.
func turnsBetween(a, b star) int {
	return max(1, int(math.Ceil(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y))/jumpRange)))
}
