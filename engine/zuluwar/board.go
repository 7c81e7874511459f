package zuluwar

import "strconv"

// Square is a square's number, counted in rows from 1 at the north-west corner.
type Square int

const offMap Square = 0

// String is the square's number.
func (sq Square) String() string { return strconv.Itoa(int(sq)) }

// Terrain is what the map shows in one square.
type Terrain struct {
	Square Square
	Place  string
	Natal  bool
	Drift  bool
	// rivers has a bit for each river here, since two may meet.
	rivers uint64
}

// River reports whether a river runs through the square.
func (t Terrain) River() bool { return t.rivers != 0 }

// River is a river's name and its squares, as the scenario lists them.
type River struct {
	Name   string
	Course []Square
}

// Board is the map.
type Board struct {
	Columns, Rows int
	Rivers        []River
	squares       []Terrain
}

// At returns the terrain of a square on the map.
func (b *Board) At(sq Square) Terrain { return b.squares[sq-1] }

// Name returns a square's number, with its place name if it has one.
func (b *Board) Name(sq Square) string {
	if place := b.At(sq).Place; place != "" {
		return place + " (" + sq.String() + ")"
	}
	return sq.String()
}

// Squares returns the whole map in order of number.
func (b *Board) Squares() []Terrain { return b.squares }

func (b *Board) has(sq Square) bool { return sq >= 1 && int(sq) <= len(b.squares) }

// heading is one step, as so many squares east and south.
type heading struct{ east, south int }

var (
	north     = heading{south: -1}
	east      = heading{east: 1}
	south     = heading{south: 1}
	west      = heading{east: -1}
	northEast = heading{east: 1, south: -1}
	northWest = heading{east: -1, south: -1}
	southEast = heading{east: 1, south: 1}
	southWest = heading{east: -1, south: 1}

	// compass is in the order of the neighbouring squares' numbers.
	compass = []heading{northWest, north, northEast, west, east, southWest, south, southEast}
)

// cost is that of a step over clear ground.
func (h heading) cost() int { return h.east*h.east + h.south*h.south }

// place gives a square's column and row, from 0, and square is the reverse.
func (b *Board) place(sq Square) (x, y int) { return int(sq-1) % b.Columns, int(sq-1) / b.Columns }

func (b *Board) square(x, y int) Square { return Square(y*b.Columns + x + 1) }

func (b *Board) holds(x, y int) bool { return x >= 0 && x < b.Columns && y >= 0 && y < b.Rows }

func (b *Board) unforded(sq Square) bool {
	return b.squares[sq-1].rivers != 0 && !b.squares[sq-1].Drift
}

// beside returns the neighbouring square, or offMap at an edge.
func (b *Board) beside(sq Square, h heading) Square {
	if x, y := b.place(sq); b.holds(x+h.east, y+h.south) {
		return b.square(x+h.east, y+h.south)
	}
	return offMap
}

func (b *Board) gap(from, to Square) (across, down int) {
	fromX, fromY := b.place(from)
	toX, toY := b.place(to)
	return max(fromX-toX, toX-fromX), max(fromY-toY, toY-fromY)
}

func (b *Board) touches(from, to Square) bool {
	across, down := b.gap(from, to)
	return max(across, down) == 1
}

// distance is in movement points over clear ground: a diagonal costs two. Rule 6.
func (b *Board) distance(from, to Square) int {
	across, down := b.gap(from, to)
	return across + down
}
